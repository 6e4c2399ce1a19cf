"""Decodes chosen packets of a video, in runs that each start afresh from a key frame."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, dropwhile
from pathlib import Path

import av
import numpy as np

from stepshot.video.container import Video, open_video
from stepshot.video.packets import MAX_REORDERING, PacketTable

# MP4 and Matroska seek exactly. MPEG streams have no index and may land late, so aim ever earlier.
SEEK_MARGINS_S = (0, 0.5, 4, 60)
# FFmpeg's field orders for unknown and progressive video.
WHOLE_FRAME_ORDERS = (0, 1)

Decoded = tuple[int, av.VideoFrame]  # A row of the packet table, and its frame.


@dataclass
class Run:
    first_row: int  # A key frame.
    last_row: int
    wanted: list[int]  # In the order of showing.


def decode_rows(video: Video, table: PacketTable, rows: list[int]) -> Iterator[Decoded]:
    """The undamaged frames among `rows`, which are given and returned in the order of showing."""
    from_start = _ReaderFromStart(video.path)
    for run in plan_runs(table, rows):
        packets = _seek(video, table, run.first_row) or from_start.packets_from(run.first_row)
        frames = _decode_run(video.stream.codec_context, packets, table, run)
        yield from _in_order(_undamaged(frames, table, run), run.wanted)


def plan_runs(table: PacketTable, rows: list[int]) -> list[Run]:
    # A frame needs the last key frame *shown* before it: in an open group, the last one stored is too late.
    key_pts = np.maximum.accumulate(table.pts[table.key_rows])
    by_time = np.searchsorted(key_pts, table.pts[rows], side="right")
    by_place = np.searchsorted(table.key_rows, rows, side="right")
    runs: list[Run] = []
    for row, key_row in zip(rows, table.key_rows[np.minimum(by_time, by_place) - 1].tolist(), strict=True):
        if not runs or not runs[-1].first_row <= key_row <= runs[-1].last_row:
            runs.append(Run(key_row, row, []))
        runs[-1].last_row = max(runs[-1].last_row, row)
        runs[-1].wanted.append(row)
    return runs


def _seek(video: Video, table: PacketTable, key_row: int) -> Iterator[av.Packet] | None:
    """The packets from a key frame on, or None if seeking does not find it."""
    key_pts = int(table.pts[key_row])
    for margin_s in SEEK_MARGINS_S if table.can_seek else ():
        with suppress(av.FFmpegError):
            video.container.seek(key_pts - round(margin_s / table.tick_s), stream=video.stream)
            packets = dropwhile(lambda packet: (packet.pts or 0) < key_pts, video.packets())
            first = next(packets, None)
            # Just after a seek, an MPEG stream may give the key frame's time to the end of the frame before.
            if first is not None and first.pts == key_pts and (first.is_keyframe or not video.is_mpeg_stream):
                return chain([first], packets)
    return None


class _ReaderFromStart:
    """Finds packets by counting them, as the table did. It keeps its place, so a file is read once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._rewind()

    def packets_from(self, first_row: int) -> Iterator[av.Packet]:
        if first_row < self._next_row:
            self._rewind()
        for packet in self._packets:
            self._next_row += 1
            if self._next_row > first_row:
                yield packet

    def _rewind(self) -> None:
        self._packets, self._next_row = _all_packets(self._path), 0


def _all_packets(path: Path) -> Iterator[av.Packet]:
    with open_video(path) as video:
        yield from video.packets()


def _decode_run(
    decoder: av.VideoCodecContext, packets: Iterator[av.Packet], table: PacketTable, run: Run
) -> Iterator[tuple[int, av.VideoFrame | None]]:
    """Each frame that comes out, with its row; None for a packet that the decoder rejects."""
    wanted = set(run.wanted)
    # Interlaced H.264 may hold a frame's second field in the next packet.
    if decoder.name == "h264" and decoder.field_order not in WHOLE_FRAME_ORDERS:
        wanted |= {row + 1 for row in wanted if not table.is_key[row + 1 : row + 2].all()}
    can_skip = _can_skip_unreferenced(decoder)
    for row, packet in zip(range(run.first_row, max(wanted) + 1), packets, strict=False):
        packet.pts = packet.dts = row  # The decoder hands it on to the packet's frame.
        decoder.skip_frame = "NONREF" if can_skip and row not in wanted else "DEFAULT"
        if packet.size:  # An empty packet would end the decoding.
            yield from _decode(decoder, packet)
    yield from _decode(decoder, None)
    decoder.flush_buffers()


def _can_skip_unreferenced(decoder: av.VideoCodecContext) -> bool:
    """Whether the decoder can be told, packet by packet, to skip a frame that no other is drawn from."""
    if decoder.name != "hevc":
        return decoder.name in ("h264", "mpeg2video")
    # HEVC calls a frame unreferenced even if a higher temporal layer uses it. Its hvcC record counts them.
    record = decoder.extradata or b""
    return len(record) > 21 and record[0] == 1 and record[21] >> 3 & 0b111 == 1


def _decode(
    decoder: av.VideoCodecContext, packet: av.Packet | None
) -> list[tuple[int, av.VideoFrame | None]]:
    try:
        return [(frame.pts, frame) for frame in decoder.decode(packet) if frame.pts is not None]
    except av.FFmpegError:
        return [] if packet is None or packet.pts is None else [(packet.pts, None)]


def _undamaged(
    frames: Iterable[tuple[int, av.VideoFrame | None]], table: PacketTable, run: Run
) -> Iterator[Decoded]:
    """Leaves out damaged frames, and those that are drawn from one and so inherit its smears."""
    spoiled = range(0)
    for row, frame in frames:
        if frame is not None and not frame.is_corrupt:
            if row not in spoiled:
                yield row, frame
        # Damage to a frame shown before one stored earlier (a B-frame) is gone within a few frames.
        elif row not in spoiled and table.pts[row] >= table.pts[run.first_row : row + 1].max():
            later_keys = table.key_rows[table.key_rows > row]
            spoiled = range(row, later_keys[0] if len(later_keys) else len(table.pts))


def _in_order(frames: Iterable[Decoded], wanted: list[int]) -> Iterator[Decoded]:
    """The wanted frames in the wanted order, which a decoder's differs from where a format guesses times."""
    place_of_row = {row: place for place, row in enumerate(wanted)}
    waiting: list[tuple[int, av.VideoFrame]] = []
    due = 0
    for row, frame in frames:
        if (place := place_of_row.pop(row, -1)) >= due:
            heapq.heappush(waiting, (place, frame))
        while waiting and (waiting[0][0] == due or len(waiting) > MAX_REORDERING):
            place, ready = heapq.heappop(waiting)
            due = place + 1
            yield wanted[place], ready
    yield from ((wanted[place], frame) for place, frame in sorted(waiting))
