"""What really happened in a film, as each camera sees it. Boxes are in fractions of the frame."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from stepshot.detection.model import Box
from stepshot.sample.camera import view_matrix
from stepshot.sample.film import HEIGHT, WIDTH, Film, Stack
from stepshot.sample.things import class_name, sprite

_LEAST_SHOWING = 0.3  # A thing that is more hidden than this, by others or the frame's edge, has no box.


@dataclass(frozen=True)
class TrueEvent:
    time_s: float
    kind: Literal["take", "put"]
    names: tuple[str, ...]
    box: Box


@dataclass(frozen=True)
class TrueObject:
    name: str
    box: Box


def true_events(film: Film, camera: str) -> list[TrueEvent]:
    return [
        TrueEvent(
            h.time_s, h.kind, tuple(class_name(item.thing) for item in h.things), _box(h.things, camera)
        )
        for h in film.handlings
    ]


def true_objects(film: Film, camera: str, frame_index: int) -> list[TrueObject]:
    """The vessels, foods, tools and hands that show in a frame, bottom first."""
    scene = film.scenes[frame_index]
    items = scene.things + scene.hands
    uppermost = np.full((HEIGHT, WIDTH), -1, np.int8)
    areas = []
    for number, item in enumerate(items):
        ys, xs = sprite(item.thing).body
        ys, xs = ys + item.y, xs + item.x
        inside = (ys >= 0) & (ys < HEIGHT) & (xs >= 0) & (xs < WIDTH)
        uppermost[ys[inside], xs[inside]] = number
        areas.append(len(ys))
    showing = np.bincount(uppermost.ravel() + 1, minlength=len(items) + 1)[1:]
    return [
        TrueObject(class_name(item.thing), _box((item,), camera))
        for item, seen, area in zip(items, showing, areas, strict=True)
        if seen >= _LEAST_SHOWING * min(area, WIDTH * HEIGHT / 10)
    ]


def _box(stack: Stack, camera: str) -> Box:
    points = np.concatenate([np.add(sprite(item.thing).hull, (item.x, item.y)) for item in stack])
    seen = np.column_stack([points.clip(0, (WIDTH, HEIGHT)), np.ones(len(points))]) @ view_matrix(camera).T
    fractions = (seen[:, :2] / seen[:, 2:] / (WIDTH, HEIGHT)).clip(0, 1)
    (x0, y0), (x1, y1) = fractions.min(axis=0).tolist(), fractions.max(axis=0).tolist()
    return x0, y0, x1, y1
