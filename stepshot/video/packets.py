"""Lists a video's packets without decoding them: from the header where that is exact, else by reading."""

from array import array
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import av
import numpy as np
from av.stream import Discard

from stepshot.errors import BadInput
from stepshot.video import limits, mp4
from stepshot.video.container import Video, open_video

# No H.264 or HEVC frame is stored further than this from its place in the order of showing.
MAX_REORDERING = 16
# Headers round, and count the last frame or not; a larger shortfall than this is lost footage.
HEADER_SLACK_S = 1.0
# As in FFmpeg's own programs, a longer step in an MPEG stream's clock is a splice, not a pause.
MAX_CLOCK_STEP_S = 10


@dataclass(frozen=True)
class PacketTable:
    """One row per packet of the video stream, in decoding order."""

    pts: np.ndarray
    is_key: np.ndarray
    is_trimmed: np.ndarray  # Cut by an edit list: never shown, though shown frames may depend on it.
    tick_s: float
    origin_s: float  # The timestamp that a player calls 0:00.
    promised_s: float | None  # The header's length, where the file holds less.
    can_seek: bool = True  # False where `pts` had to be mended, and so no longer names places in the file.

    @cached_property
    def key_rows(self) -> np.ndarray:
        """Where decoding can start. A stream that marks no key frame is decoded from its beginning."""
        return np.flatnonzero(self.is_key) if self.is_key.any() else np.zeros(1, np.int64)

    @cached_property
    def shown_rows(self) -> np.ndarray:
        """The rows that a player shows, in the order that it shows them."""
        first = self.key_rows[0]
        shown = ~self.is_trimmed & (self.pts >= self.pts[first])
        shown[:first] = False
        rows = np.flatnonzero(shown)
        return rows[np.unique(self.pts[rows], return_index=True)[1]]

    @cached_property
    def times_s(self) -> np.ndarray:
        """When each of `shown_rows` is shown."""
        times_s = np.round(self.pts[self.shown_rows] * self.tick_s - self.origin_s, 6) + 0.0  # Not -0.0.
        times_s.setflags(write=False)
        return times_s


def packet_table(path: Path) -> PacketTable:
    """The file's table, remembered until the file changes."""
    if not path.exists():
        raise BadInput(path, "no such file; check the path")
    status = path.stat()
    return _read_table(path, (status.st_ino, status.st_size, status.st_mtime_ns))


@lru_cache(maxsize=32)
def _read_table(path: Path, _version: tuple[int, ...]) -> PacketTable:
    with open_video(path) as video:
        table = _from_header(video) if _has_sample_table(video) else None
        if table is None:
            _refuse_if_too_long(video)
    if table is None:
        with open_video(path) as video:
            table = _from_reading(video)
    if not len(table.pts) or not len(table.times_s):
        raise BadInput(path, "holds no video frames; copy it from the camera again")
    limits.check_duration(path, table.times_s[-1])
    return table


def _has_sample_table(video: Video) -> bool:
    """A fragmented MP4 has none: it spreads its index through the file."""
    return video.is_mp4 and video.stream.frames > 0


def _from_header(video: Video) -> PacketTable | None:
    """None where FFmpeg's view differs from the header's, as it does once an editor has cut the track."""
    entries = video.stream.index_entries
    limits.check_count(video.path, len(entries), limits.MAX_FRAMES)
    samples = mp4.sample_table(video.path, video.stream.id, len(entries))
    first = next(video.packets(), None)
    if samples is None or first is None:
        return None
    pts = samples.pts - samples.pts[0] + first.pts
    is_trimmed = pts < 0
    spot_checks = {*range(0, len(pts), len(pts) // 8 + 1), *range(len(pts))[-MAX_REORDERING:]}
    first_dts = entries[0].timestamp
    for row in spot_checks:
        entry = entries[row]
        if (entry.timestamp - first_dts, entry.is_discard) != (samples.dts[row], is_trimmed[row]):
            return None
    held = bisect_right(entries, video.path.stat().st_size, key=lambda entry: entry.pos + entry.size)
    tick_s = _tick_s(video.stream)
    promised_s = float(pts.max()) * tick_s if held < len(pts) else None
    return PacketTable(pts[:held], samples.is_key[:held], is_trimmed[:held], tick_s, 0.0, promised_s)


def _from_reading(video: Video) -> PacketTable:
    # The header's length is that of the longest stream, which is often the sound.
    for sound in video.container.streams.audio:
        sound.discard = Discard.default
    fields = array("q")  # Four a packet; a list of tuples would take five times the memory.
    end_s = 0.0
    for packet in video.packets(*video.container.streams.audio):
        pts = packet.pts or 0
        end_s = max(end_s, (pts + (packet.duration or 0)) * _tick_s(packet.stream))
        if packet.stream_index == video.stream.index:
            dts = pts if packet.dts is None else packet.dts
            fields.extend((pts, dts, packet.is_keyframe, packet.is_discard))
            limits.check_count(video.path, len(fields) // 4, limits.MAX_FRAMES)
    all_pts, all_dts, is_key, is_trimmed = np.array(fields).reshape(-1, 4).T
    tick_s, origin_s, header_s = _tick_s(video.stream), _origin_s(video), _header_duration_s(video)
    # Formats differ on whether their length counts from zero or from the first packet.
    promised_s = header_s if header_s > max(end_s, end_s - origin_s) + HEADER_SLACK_S else None
    shifts = _splice_shifts(all_dts, tick_s) if video.is_mpeg_stream else np.zeros_like(all_pts)
    return PacketTable(
        all_pts + shifts, is_key > 0, is_trimmed > 0, tick_s, origin_s, promised_s, not shifts.any()
    )


def _splice_shifts(dts: np.ndarray, tick_s: float) -> np.ndarray:
    """What to add to each timestamp so that recordings joined end to end play one after the other."""
    steps = np.diff(dts, prepend=dts[:1])
    is_splice = (steps < 0) | (steps * tick_s > MAX_CLOCK_STEP_S)
    usual_step = max(1, int(np.median(steps[~is_splice]))) if len(dts) else 0
    return np.cumsum(np.where(is_splice, usual_step - steps, 0))


def _refuse_if_too_long(video: Video) -> None:
    """Looks at the end before everything is read, as the header alone may overstate the length."""
    header_s, origin_s = _header_duration_s(video), _origin_s(video)
    if header_s <= limits.MAX_DURATION_S:
        return
    with suppress(av.FFmpegError):
        video.container.seek(int((origin_s + header_s) / _tick_s(video.stream)), stream=video.stream)
    last = next(video.packets(), None)
    if last is not None:
        limits.check_duration(video.path, (last.pts or 0) * _tick_s(video.stream) - origin_s)


def _origin_s(video: Video) -> float:
    """An MP4's timeline starts at zero even if its first frame comes later; others start anywhere."""
    if _has_sample_table(video):
        return 0.0
    start_s = (video.container.start_time or 0) / av.time_base
    # The file's start is rounded to microseconds, so prefer the video's own where they are the same.
    video_start_s = (video.stream.start_time or 0) * _tick_s(video.stream)
    return video_start_s if abs(video_start_s - start_s) < 1e-6 else start_s


def _header_duration_s(video: Video) -> float:
    if video.is_mpeg_stream:  # FFmpeg's figure for these is a guess.
        return 0.0
    # FFmpeg shortens a cut AVI's length, but keeps its count of ticks.
    if video.container.format.name == "avi":
        return video.stream.frames * _tick_s(video.stream)
    return (video.container.duration or 0) / av.time_base


def _tick_s(stream: av.stream.Stream) -> float:
    return float(stream.time_base or 0)
