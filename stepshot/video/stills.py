"""A folder of photos as a clip: when each was taken, and its picture."""

import io
import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps

from stepshot.errors import BadInput
from stepshot.video import limits
from stepshot.video.files import files_of

# Pillow picks a reader by content, and its PostScript reader runs a program.
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "AVIF", "HEIF")
UNREADABLE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError)
UNDATED_INTERVAL_S = 1.0
# A JPEG decodes several times faster at a half, a quarter or an eighth of its size.
PREVIEW_SIDE = 640


@dataclass(frozen=True)
class Stills:
    paths: list[Path]  # In the order taken.
    times_s: np.ndarray
    started_s: float | None  # The first one's date as a Unix time, if all are dated.
    unreadable: list[Path]


@dataclass(frozen=True)
class Still:
    time_s: float
    path: Path
    preview: Image.Image

    def picture(self) -> Image.Image:
        return _load(self.path)

    def pixels(self, width: int, height: int) -> np.ndarray:
        source = self.preview if max(width, height) <= PREVIEW_SIDE else self.picture()
        return np.array(source.resize((width, height), Image.Resampling.BILINEAR))


def load_still(path: Path, time_s: float) -> Still | None:
    """None if the file is damaged."""
    try:
        return Still(time_s, path, _load(path, PREVIEW_SIDE))
    except UNREADABLE:
        return None


def list_stills(folder: Path) -> Stills:
    """The folder's pictures by capture time, or by number unless all have one."""
    paths = files_of(folder)
    limits.check_count(folder, len(paths), limits.MAX_STILLS)
    dates_s: dict[Path, float | None] = {}
    for path in paths:
        with suppress(*UNREADABLE):
            status = path.stat()
            dates_s[path] = _date_s(path, (status.st_ino, status.st_size, status.st_mtime_ns))
    if not dates_s:
        raise BadInput(folder, "is a folder with no readable pictures; if it holds videos, name those files")
    unreadable = [path for path in paths if path not in dates_s]
    dated = {path: date_s for path, date_s in dates_s.items() if date_s is not None}
    if len(dated) < len(dates_s) or len(set(dated.values())) == 1:
        return Stills(list(dates_s), np.arange(len(dates_s)) * UNDATED_INTERVAL_S, None, unreadable)
    ordered = sorted(dated, key=dated.__getitem__)
    started_s = dated[ordered[0]]
    if dated[ordered[-1]] - started_s > limits.MAX_DURATION_S:  # A ferment, shot over days.
        return Stills(ordered, np.arange(len(ordered)) * UNDATED_INTERVAL_S, None, unreadable)
    return Stills(ordered, _spread([dated[path] - started_s for path in ordered]), started_s, unreadable)


def _spread(times_s: list[float]) -> np.ndarray:
    """Shares a second out among the shots of a burst, which many cameras date alike."""
    counts = Counter(times_s)
    rooms_s = np.minimum(np.diff([*counts, np.inf]), 1)
    bursts = [
        time_s + room_s * np.arange(count) / count
        for (time_s, count), room_s in zip(counts.items(), rooms_s, strict=True)
    ]
    return np.round(np.concatenate(bursts), 6)


@lru_cache(maxsize=limits.MAX_STILLS)
def _date_s(path: Path, _version: tuple[int, ...]) -> float | None:
    with _open(path) as image:
        # The base method, as a PNG's own would decode the picture in search of EXIF data behind it.
        exif = Image.Image.getexif(image).get_ifd(ExifTags.IFD.Exif)
    date, fraction, zone = (
        str(exif.get(ExifTags.Base[tag], "")).strip("\0 :")
        for tag in ("DateTimeOriginal", "SubsecTimeOriginal", "OffsetTimeOriginal")
    )
    try:
        taken = datetime.fromisoformat(f"{date.replace(':', '-', 2)}.{fraction[:3] or 0}{zone}")
    except ValueError:
        return None
    return taken.replace(tzinfo=taken.tzinfo or UTC).timestamp()


@cache
def _teach_pillow_heif() -> None:
    import pi_heif

    pi_heif.register_heif_opener()


def _open(path: Path) -> Image.Image:
    _teach_pillow_heif()
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(path, formats=FORMATS)
    except Image.DecompressionBombError as error:
        limit = limits.MAX_STILL_PIXELS / 1e6
        raise BadInput(path, f"is over the limit of {limit:.0f} megapixels; export a smaller copy") from error
    limits.check_pixels(path, *image.size, limits.MAX_STILL_PIXELS)
    return image


def _load(path: Path, at_least: int | None = None) -> Image.Image:
    with _open(path) as image:
        if at_least:
            image.draft(None, (at_least, at_least))
        picture = _in_srgb(ImageOps.exif_transpose(image))
    picture.info = {}  # EXIF and XMP data tell where a photo was taken.
    return picture


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I;16"):  # Pillow would clip it to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert(
            "RGB"
        )
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB")
