"""Tells the parts of one camera's recording from other cameras, and puts all on one clock."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from stepshot.video import names
from stepshot.video.files import natural_order
from stepshot.video.probe import Source

# Dates are in whole seconds, so one camera's successive clips can seem to overlap by this much.
CLOCK_SLACK_S = 2.0
# Cameras that are started and stopped by hand differ in length by up to this share.
LENGTH_SLACK = 0.1
# Photos and deleted clips use up a few numbers between one camera's clips.
COUNTER_SLACK = 20

Item = TypeVar("Item")


@dataclass(frozen=True)
class Take:
    """Files that play one straight after another."""

    sources: tuple[Source, ...]

    @property
    def first(self) -> Source:
        return self.sources[0]

    @property
    def duration_s(self) -> float:
        return sum(source.duration_s for source in self.sources)

    @property
    def started_s(self) -> float:
        return self.first.started_s or 0.0

    @property
    def ended_s(self) -> float:
        return self.started_s + self.duration_s

    @property
    def viewpoint(self) -> str:
        return names.viewpoint(self.first.path)

    @property
    def series(self) -> str:
        return names.series(self.first.path)

    @property
    def counter(self) -> int | None:
        return None if self.is_stills else names.counter(self.first.path)

    @property
    def is_stills(self) -> bool:
        return self.first.path.is_dir()


Camera = list[tuple[float, Take]]  # Its takes in order, each with its start on the recording's clock.


def arrange(sources: list[Source]) -> list[Camera]:
    takes = _join_named_parts(sources)
    return _by_clock(takes) if _clocks_are_usable(takes) else _by_name_and_length(takes)


def _join_named_parts(sources: list[Source]) -> list[Take]:
    parts = {source: names.take_and_part(source.path) or (str(source.path), 0) for source in sources}
    groups = _grouped(sources, lambda source: (source.path.parent, parts[source][0]))
    return [Take(tuple(sorted(group, key=lambda source: parts[source][1]))) for group in groups]


def _clocks_are_usable(takes: list[Take]) -> bool:
    if any(take.first.started_s is None for take in takes):
        return False
    if len({take.started_s for take in takes}) == 1:  # Started together, or dated by a batch export.
        return False
    overlapping = [pair for pair in combinations(takes, 2) if _overlap(*pair)]
    if overlapping:
        return not any(_plainly_successive(*pair) for pair in overlapping)
    return not any(_plainly_side_by_side(*pair) for pair in combinations(takes, 2))


def _plainly_successive(one: Take, other: Take) -> bool:
    """If such takes overlap, their dates tell when they were exported, not filmed."""
    if one.counter is None or other.counter is None or _about_as_long([one, other]):
        return False
    return _look_alike(one, other) and 0 < abs(one.counter - other.counter) <= COUNTER_SLACK


def _plainly_side_by_side(one: Take, other: Take) -> bool:
    """If such takes do not overlap, a clock was wrong or in another time zone."""
    if one.is_stills != other.is_stills:
        return True
    differ = one.viewpoint != other.viewpoint or _equipment(one) != _equipment(other)
    return differ and _about_as_long([one, other])


def _by_clock(takes: list[Take]) -> list[Camera]:
    """Takes that overlap are from different cameras. Time when no camera ran is left out."""
    takes = [piece for take in takes for piece in _split_at_pauses(take)]
    takes.sort(key=lambda take: take.started_s)
    alone = not any(_overlap(one, other) for one, other in combinations(takes, 2))
    cameras: list[Camera] = []
    skipped_s = covered_s = 0.0
    for take in takes:
        skipped_s = max(skipped_s, take.started_s - covered_s)
        start_s = take.started_s - skipped_s
        camera = next((camera for camera in cameras if alone or _continues(camera[-1][1], take)), None)
        if camera is None:
            cameras.append([(start_s, take)])
        else:
            start_s = max(start_s, camera[-1][0] + camera[-1][1].duration_s)
            camera.append((start_s, take))
        covered_s = max(covered_s, start_s + take.duration_s)
    return cameras


def _split_at_pauses(take: Take) -> list[Take]:
    """Another camera may have kept running between two parts."""
    pieces = [Take((take.first,))]
    for source in take.sources[1:]:
        following = Take((source,))
        if following.started_s > pieces[-1].ended_s + CLOCK_SLACK_S:
            pieces.append(following)
        else:
            pieces[-1] = _joined([pieces[-1], following])
    return pieces


def _continues(earlier: Take, later: Take) -> bool:
    return _look_alike(earlier, later) and not _overlap(earlier, later)


def _look_alike(one: Take, other: Take) -> bool:
    return one.series == other.series and _equipment(one) == _equipment(other)


def _by_name_and_length(takes: list[Take]) -> list[Camera]:
    """Without clocks, cameras are taken to have started together."""
    groups = _grouped(takes, lambda take: (take.first.path.parent, take.series))
    takes = [take for group in groups for take in _join_series(group)]
    if _about_as_long(takes) or any(take.viewpoint or take.is_stills for take in takes):
        return [[(0.0, take)] for take in takes]
    return [[(0.0, _joined(takes))]]


def _join_series(takes: list[Take]) -> list[Take]:
    """IMG_0041 and IMG_0042 follow each other; video1 and video2 do unless they are about as long."""
    takes = sorted(takes, key=lambda take: (take.counter or 0, natural_order(take.first.path)))
    numbered_by_camera = len({take.counter for take in takes}) > 1
    if takes[0].is_stills or (_about_as_long(takes) and not numbered_by_camera):
        return takes
    return [_joined(takes)]


def _joined(takes: list[Take]) -> Take:
    return Take(tuple(source for take in takes for source in take.sources))


def _overlap(one: Take, other: Take) -> bool:
    shared_s = min(one.ended_s, other.ended_s) - max(one.started_s, other.started_s)
    return shared_s > min(CLOCK_SLACK_S, one.duration_s / 2, other.duration_s / 2)


def _about_as_long(takes: list[Take]) -> bool:
    durations_s = [take.duration_s for take in takes]
    return min(durations_s) >= max(durations_s) * (1 - LENGTH_SLACK)


def _equipment(take: Take) -> tuple[str, list[int]]:
    """A phone is still the same phone when it is turned on its side."""
    return take.first.device, sorted((take.first.width, take.first.height))


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())
