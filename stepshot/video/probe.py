"""What one video file or folder of stills says about itself."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import av
import numpy as np

from stepshot.errors import BadInput
from stepshot.video import limits
from stepshot.video.container import Video, open_video
from stepshot.video.frames import Geometry
from stepshot.video.packets import PacketTable, packet_table
from stepshot.video.runs import decode_rows
from stepshot.video.stills import list_stills, load_still

# A clock that was never set starts from 1904, 1970 or 2000.
EARLIEST_REAL_DATE = datetime(2001, 1, 1, tzinfo=UTC)
# Apple's tag comes first: it survives sharing and export, which rewrite creation_time.
DATE_TAGS = ("com.apple.quicktime.creationdate", "creation_time")
DEVICE_TAGS = ("com.apple.quicktime.model", "com.android.model", "model", "firmware")
# A file in which none of this many key frames, spread over its length, decodes is refused.
KEY_FRAMES_TRIED = 50


@dataclass(frozen=True)
class Source:
    path: Path
    duration_s: float
    width: int
    height: int
    started_s: float | None = None  # Unix time, by the camera's own clock.
    device: str = ""
    warning: str | None = None


def probe_source(path: Path) -> Source:
    return _probe_stills(path) if path.is_dir() else _probe_video(path)


def _probe_video(path: Path) -> Source:
    table = packet_table(path)
    with open_video(path) as video:
        tags = {name.lower(): value for name, value in video.container.metadata.items()}
        header_s = (video.container.duration or 0) / av.time_base
        frame = _first_undamaged_frame(video, table)
        width, height = Geometry.of(frame, video.stream.sample_aspect_ratio).shown_size(frame)
    limits.check_pixels(path, width, height, limits.MAX_VIDEO_PIXELS)
    duration_s = _duration_s(table.times_s)
    if table.times_s[-1] < header_s < duration_s:
        duration_s = header_s
    device = next((tags[tag] for tag in DEVICE_TAGS if tag in tags), "")
    warning = _shortfall(duration_s, table.promised_s) if table.promised_s else None
    return Source(path, duration_s, width, height, _started_s(tags, duration_s), device, warning)


def _probe_stills(folder: Path) -> Source:
    stills = list_stills(folder)
    first = next(filter(None, (load_still(path, 0) for path in stills.paths)), None)
    if first is None:
        raise BadInput(folder, "holds only damaged pictures; copy them from the camera again")
    warning = None
    if stills.unreadable:
        warning = (
            f"{len(stills.unreadable)} of its pictures cannot be read, such as {stills.unreadable[0].name}"
        )
    return Source(
        folder, _duration_s(stills.times_s), *first.picture().size, stills.started_s, warning=warning
    )


def _first_undamaged_frame(video: Video, table: PacketTable) -> av.VideoFrame:
    keys = table.key_rows[~table.is_trimmed[table.key_rows]]
    rows = keys[:: len(keys) // KEY_FRAMES_TRIED + 1] if len(keys) else table.shown_rows[:1]
    for _, frame in decode_rows(video, table, rows.tolist()):
        return frame
    if not video.stream.width:  # The decoder forgets a size that it refuses.
        limit = limits.MAX_VIDEO_PIXELS / 1e6
        raise BadInput(
            video.path, f"is damaged or over the limit of {limit:.0f} megapixels; export a smaller copy"
        )
    raise BadInput(video.path, "has no frame that can be decoded: it is damaged or encrypted; copy it again")


def _duration_s(times_s: np.ndarray) -> float:
    """The last frame is taken to last as long as most do."""
    frame_s = np.median(np.diff(times_s)) if len(times_s) > 1 else 1.0
    return round(float(times_s[-1] + frame_s), 6)


def _shortfall(held_s: float, promised_s: float) -> str:
    held, promised = (timedelta(seconds=round(length_s)) for length_s in (held_s, promised_s))
    return f"is cut short: its header says {promised} but it ends at {held}; using what is there"


def _started_s(tags: dict[str, str], duration_s: float) -> float | None:
    for tag in DATE_TAGS:
        with suppress(KeyError, ValueError):
            date = datetime.fromisoformat(tags[tag])
            date = date.replace(tzinfo=date.tzinfo or UTC)
            if date >= EARLIEST_REAL_DATE:
                # Android dates a file as it closes it.
                return date.timestamp() - (duration_s if "com.android.version" in tags else 0)
    return None
