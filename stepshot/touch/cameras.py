"""Merges the events that several cameras saw on one clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stepshot.detection.model import area
from stepshot.touch.events import Kind, TouchEvent

_SAME_MOMENT_S = 0.75  # A hand clears one camera's view sooner than another's.


@dataclass(frozen=True)
class View:
    camera: str
    event: TouchEvent


@dataclass(frozen=True)
class Moment:
    """One taking or putting down, of one thing or of several at once."""

    time_s: float
    kind: Kind
    views: tuple[View, ...]  # the closest look first


def merge_cameras(events_by_camera: Mapping[str, Sequence[TouchEvent]]) -> list[Moment]:
    """Moments in time order. Every event is in exactly one, even if only one camera saw it."""
    views = [View(camera, event) for camera in sorted(events_by_camera) for event in events_by_camera[camera]]
    groups: list[list[View]] = []
    latest: dict[Kind, list[View]] = {}
    for view in sorted(views, key=lambda view: view.event.time_s):
        group = latest.get(view.event.kind)
        if group is None or view.event.time_s - group[0].event.time_s > _SAME_MOMENT_S:
            group = latest[view.event.kind] = []
            groups.append(group)
        group.append(view)
    return list(map(_moment, groups))


def _moment(views: list[View]) -> Moment:
    first = views[0].event
    return Moment(first.time_s, first.kind, tuple(sorted(views, key=lambda view: -area(view.event.box))))
