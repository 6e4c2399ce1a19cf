"""A recipe's footage as clips of named cameras on one clock."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from stepshot.video.cameras import Camera, arrange
from stepshot.video.probe import Source, probe_source


@dataclass(frozen=True)
class Clip:
    """One video file or folder of stills."""

    path: Path
    camera: str
    part: int  # Its place among its camera's clips, from 1.
    start_s: float  # On the recording's clock, whose zero is the earliest start.
    duration_s: float
    width: int  # As displayed.
    height: int
    warning: str | None = None  # Reads on from the file's name, as in "is cut short: ...".


def probe_recording(sources: list[Path]) -> list[Clip]:
    """The clips by camera and part. Raises BadInput for a source that cannot be used."""
    distinct = {path.resolve(): path for path in sources}.values()
    cameras = arrange([probe_source(path) for path in distinct]) if sources else []
    return [
        Clip(source.path, name, part, start_s, source.duration_s, source.width, source.height, source.warning)
        for name, camera in zip(_camera_names(cameras), cameras, strict=True)
        for part, (start_s, source) in enumerate(_timed_sources(camera), 1)
    ]


def _timed_sources(camera: Camera) -> Iterator[tuple[float, Source]]:
    for start_s, take in camera:
        for source in take.sources:
            yield round(start_s, 6), source
            start_s += source.duration_s


def _camera_names(cameras: list[Camera]) -> list[str]:
    """A camera is named after its first file, with as much of the path as tells it from the others."""
    paths = [camera[0][1].first.path.absolute() for camera in cameras]
    for names in (
        [_short_name(camera) for camera in cameras],
        [path.name for path in paths],
        [f"{path.parent.name}/{path.name}" for path in paths],
    ):
        if len(set(names)) == len(names):
            return names
    return [str(path) for path in paths]


def _short_name(camera: Camera) -> str:
    """The files top_part1.mp4 and top_part2.mp4 are the camera "top"."""
    takes = [take for _, take in camera]
    path = takes[0].first.path.absolute()
    has_parts = sum(len(take.sources) for take in takes) > 1
    if has_parts and takes[0].viewpoint and len({take.viewpoint for take in takes}) == 1:
        return takes[0].viewpoint
    return path.name if path.is_dir() else path.stem
