"""A recipe's footage. Frames are cached by video content and time, so none is decoded twice."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path

import polars as pl

from resources.cache import Cache
from resources.code_version import code_version
from stepshot.progress import track
from stepshot.video.decode import Frame, read_frames
from stepshot.video.recording import Clip, probe_recording
from stepshot.video.timeline import Moment, locate
from stepshot.vision.thumbnails import thumbnail_size, to_jpeg, to_thumbnail

Render = Callable[[Frame, Clip], bytes]

# Opening a file costs about one key frame, so each thread takes many frames at a time.
MOST_FRAMES_A_TURN = 32
# Each decoder holds several frames, which at 4K adds up.
MOST_DECODERS = 8


@dataclass(frozen=True)
class Footage:
    sources: dict[str, Path]
    digests: dict[Path, str]
    cache: Cache

    def probe(self) -> list[dict]:
        """Rows for `recordings`, which name files in a way that survives moving the corpus."""
        names = {path: name for name, path in self.sources.items()}
        return [
            vars(clip) | {"file": names[clip.path], "digest": self.digests[clip.path]}
            for clip in probe_recording(list(names))
        ]

    def clips(self, recordings: pl.DataFrame) -> list[Clip]:
        columns = [field.name for field in fields(Clip) if field.name != "path"]
        return [
            Clip(self.sources[row["file"]], **{name: row[name] for name in columns})
            for row in recordings.iter_rows(named=True)
        ]

    def thumbnails(self, recordings: pl.DataFrame, moments: Iterable[Moment]) -> dict[Moment, bytes]:
        """Small PNGs for the models. Like `pictures`, it leaves out frames that are damaged."""
        return self._fetch(recordings, moments, _thumbnail)

    def pictures(self, recordings: pl.DataFrame, moments: Iterable[Moment]) -> dict[Moment, bytes]:
        """JPEGs at the source's full size."""
        return self._fetch(recordings, moments, _picture)

    def _fetch(
        self, recordings: pl.DataFrame, moments: Iterable[Moment], render: Render
    ) -> dict[Moment, bytes]:
        clips = self.clips(recordings)
        by_clip: dict[Clip, dict[float, Moment]] = defaultdict(dict)
        for moment in sorted(moments):
            clip, time_s = locate(clips, *moment)
            by_clip[clip][time_s] = moment

        found: dict[Moment, bytes] = {}
        for clip, moment_at in by_clip.items():
            shelf = f"{render.__name__} {code_version(__name__)} {self.digests[clip.path]}"
            frames = self.cache.through(shelf, list(moment_at), partial(_decode, clip, render))
            found |= {moment_at[time_s]: content for time_s, content in frames.items()}
        return found


def _thumbnail(frame: Frame, clip: Clip) -> bytes:
    return to_thumbnail(frame.pixels(*thumbnail_size(clip.width, clip.height)))


def _picture(frame: Frame, clip: Clip) -> bytes:
    return to_jpeg(frame.picture())


def _decode(clip: Clip, render: Render, times_s: list[float]) -> Iterable[tuple[float, bytes]]:
    def decode_turn(turn: list[float]) -> list[tuple[float, bytes]]:
        return [(frame.time_s, render(frame, clip)) for frame in read_frames(clip, turn)]

    def decode_all() -> Iterator[tuple[float, bytes]]:
        decoders = min(os.cpu_count() or 1, MOST_DECODERS)
        size = min(-(-len(times_s) // decoders), MOST_FRAMES_A_TURN)
        with ThreadPoolExecutor(decoders) as pool:
            for frames in pool.map(
                decode_turn, [times_s[at : at + size] for at in range(0, len(times_s), size)]
            ):
                yield from frames

    return track(decode_all(), f"Reading {clip.path.name}", len(times_s))
