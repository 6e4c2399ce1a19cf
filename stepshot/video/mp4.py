"""Reads the frame times in an MP4 or QuickTime header (ISO/IEC 14496-12).

FFmpeg shows a packet's presentation time only once it has read the packet, which for every
packet means reading the whole file.
"""

import mmap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

Span = tuple[int, int]  # Where a box's content starts and ends in the file.


@dataclass(frozen=True)
class SampleTable:
    """A track's samples in decoding order, timed in its ticks, before any edit list."""

    dts: np.ndarray
    pts: np.ndarray
    is_key: np.ndarray


def lacks_index(path: Path) -> bool:
    """Whether the file starts as an MP4 does, but has no whole `moov` box."""
    with _mapped(path) as data:
        has_index = any(end <= len(data) for _, end in _find(data, (0, len(data)), b"moov"))
        return data[4:8] in (b"ftyp", b"wide", b"mdat") and not has_index


def sample_table(path: Path, track_id: int, count: int) -> SampleTable | None:
    """The track's table, or None unless the header describes exactly `count` samples."""
    boxes = _table_boxes(path, track_id)
    durations = _expand_runs(boxes.get(b"stts", b""), count)
    delays = _expand_runs(boxes[b"ctts"], count) if b"ctts" in boxes else np.zeros(count, np.int64)
    if durations is None or delays is None:
        return None
    dts = np.cumsum(durations) - durations
    numbers = np.arange(1, count + 1)
    key_numbers = _entries(boxes[b"stss"], columns=1) if b"stss" in boxes else numbers
    return SampleTable(dts, dts + delays, np.isin(numbers, key_numbers))


def _table_boxes(path: Path, track_id: int) -> dict[bytes, bytes]:
    with _mapped(path) as data:
        return {
            kind: data[start:end]
            for track in _find(data, (0, len(data)), b"moov", b"trak")
            if _track_id(data, track) == track_id
            for kind in (b"stts", b"ctts", b"stss")
            for start, end in _find(data, track, b"mdia", b"minf", b"stbl", kind)
        }


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _find(data: mmap.mmap, within: Span, kind: bytes, *inner_kinds: bytes) -> Iterator[Span]:
    """Every box reached by a path of kinds, such as moov, trak."""
    position, end = within[0], min(within[1], len(data))
    while position + 8 <= end:
        size, header = int.from_bytes(data[position : position + 4]), 8
        if size == 1:
            size, header = int.from_bytes(data[position + 8 : position + 16]), 16
        if size < header:  # Zero means "to the end"; anything else this small is damage.
            size = end - position
        if data[position + 4 : position + 8] == kind:
            content = (position + header, position + size)
            yield from _find(data, content, *inner_kinds) if inner_kinds else [content]
        position += size


def _track_id(data: mmap.mmap, track: Span) -> int | None:
    for start, _ in _find(data, track, b"tkhd"):
        offset = start + (20 if data[start : start + 1] == b"\x01" else 12)  # Version 1 has 64-bit dates.
        return int.from_bytes(data[offset : offset + 4])
    return None


def _entries(box: bytes, columns: int) -> np.ndarray:
    rows = min(int.from_bytes(box[4:8]), len(box[8:]) // (4 * columns))
    return np.frombuffer(box[8:], ">i4", rows * columns).reshape(rows, columns).astype(np.int64)


def _expand_runs(box: bytes, count: int) -> np.ndarray | None:
    lengths, values = _entries(box, columns=2).T
    return np.repeat(values, lengths) if lengths.sum() == count and (lengths >= 0).all() else None
