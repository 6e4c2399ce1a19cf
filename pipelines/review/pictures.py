"""Frames for the screen, and photos from the user."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from stepshot.errors import BadInput, StepshotError
from stepshot.video.decode import read_frames
from stepshot.video.limits import MAX_STILL_PIXELS
from stepshot.video.recording import Clip
from stepshot.video.stills import load_still
from stepshot.video.timeline import Moment, camera_index, locate
from stepshot.vision.thumbnails import to_jpeg

PREVIEW_QUALITY = 85
MAX_PHOTO_BYTES = 200_000_000
# As large as a frame of 4K video. A phone's 48 megapixels would only slow the page down.
PHOTO_SIDE_PX = 3840


def nearest_frame(clips: list[Clip], camera: str, time_s: float, skip: int = 0) -> Moment:
    """The frame nearest to a time, or the one `skip` frames on from it."""
    if camera not in (clip.camera for clip in clips):
        raise StepshotError(f"there is no camera named {camera!r}")
    times_s = camera_index(clips, camera).times_s
    place = int(np.abs(times_s - time_s).argmin()) + skip
    return camera, float(times_s[min(max(place, 0), len(times_s) - 1)])


def preview(clips: list[Clip], moment: Moment, side_px: int) -> bytes | None:
    """None if the frame is damaged. Nothing is cached, since scrubbing passes thousands of frames."""
    clip, time_s = locate(clips, *moment)
    for frame in read_frames(clip, [time_s]):
        if clip.path.is_dir():  # Its stills need not all have one shape.
            (picture := frame.picture()).thumbnail((side_px, side_px))
        else:
            scale = min(side_px / max(clip.width, clip.height), 1)
            size = (max(round(side * scale), 1) for side in (clip.width, clip.height))
            picture = Image.fromarray(frame.pixels(*size))
        return to_jpeg(picture, PREVIEW_QUALITY)
    return None


def clean_photo(upload: bytes) -> bytes:
    """An upright JPEG in sRGB that does not tell where it was taken."""
    with tempfile.TemporaryDirectory(prefix="stepshot-") as folder:
        (file := Path(folder, "photo")).write_bytes(upload)
        try:
            still = load_still(file, 0)
        except BadInput:
            raise StepshotError(
                f"the photo is over the limit of {MAX_STILL_PIXELS // 10**6} megapixels"
            ) from None
        if not still:
            raise StepshotError("that file is damaged or no photo; choose a JPEG, PNG, HEIC, WebP or AVIF")
        picture = still.picture()
    picture.thumbnail((PHOTO_SIDE_PX, PHOTO_SIDE_PX), Image.Resampling.BILINEAR)
    return to_jpeg(picture)
