"""Touch and release events, cached by video content, so that no footage is watched twice."""

import json
from collections.abc import Iterator

import polars as pl

from resources.code_version import code_version
from resources.digests import digest
from resources.footage import Footage
from stepshot.paper.watching import watch
from stepshot.touch.events import TouchEvent


def camera_events(footage: Footage, recordings: pl.DataFrame, camera: str) -> list[TouchEvent]:
    key = digest(recordings.filter(camera=camera).select("digest", "start_s").rows())

    def find(_: list[str]) -> Iterator[tuple[str, bytes]]:
        yield key, json.dumps([vars(event) for event in watch(footage.clips(recordings), camera)]).encode()

    found = footage.cache.through(f"touches {code_version(__name__)}", [key], find)
    return [TouchEvent(**event) for event in json.loads(found[key])]
