"""Copies a recipe's pictures out for publication: readable names, smaller versions, no metadata."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stepshot.errors import BadInput

if TYPE_CHECKING:
    from PIL import Image

# Below this, a smaller file saves less than its request costs.
_SMALLEST_SIDE_PX = 400
_FULL_QUALITY = 95
_RESIZED_QUALITY = 84


@dataclass(frozen=True)
class Picture:
    name: str  # of the full-quality file
    width: int
    height: int
    smaller: tuple[tuple[str, int], ...]  # name and width, widest first

    @property
    def is_portrait(self) -> bool:
        return self.height > self.width


class PictureStore:
    """A folder in which each distinct picture is kept once, under the first name it was given."""

    def __init__(self, folder: Path, *, resized: bool = False) -> None:
        self._folder = folder
        self._resized = resized
        self._stored: dict[bytes, Picture] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def add(self, source: Path, stem: str) -> Picture:
        data = clean_jpeg(source)
        if data not in self._stored:
            self._stored[data] = self._write(data, stem)
        return self._stored[data]

    def _write(self, data: bytes, stem: str) -> Picture:
        from PIL import Image

        (self._folder / f"{stem}.jpg").write_bytes(data)
        image = Image.open(io.BytesIO(data))
        width, height = image.size
        smaller = []
        for half in _halves(image) if self._resized else []:
            name = f"{stem}-{half.width}w.jpg"
            half.save(
                self._folder / name, quality=_RESIZED_QUALITY, icc_profile=image.info.get("icc_profile")
            )
            smaller.append((name, half.width))
        return Picture(f"{stem}.jpg", width, height, tuple(smaller))


def clean_jpeg(source: Path) -> bytes:
    """The file's own bytes or, if it has metadata, the upright picture with only its colour profile."""
    from PIL import Image, ImageOps

    try:
        with Image.open(source) as image:
            if image.format == "JPEG" and all(
                marker == "APP0" for marker, _ in getattr(image, "applist", [])
            ):
                return source.read_bytes()
            profile = image.info.get("icc_profile") if image.mode == "RGB" else None
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except OSError as error:
        raise BadInput(source, f"cannot be read as a picture ({error.strerror or 'damaged'})") from None
    upright.info.clear()
    encoded = io.BytesIO()
    upright.save(encoded, "JPEG", quality=_FULL_QUALITY, subsampling=0, icc_profile=profile)
    return encoded.getvalue()


def _halves(image: "Image.Image") -> list["Image.Image"]:
    """The picture at 1/2, 1/4 and so on. JPEG decodes straight to half size, for a fraction of the work."""
    if max(image.size) < 2 * _SMALLEST_SIDE_PX or min(image.size) < 2:
        return []
    image.draft("RGB", (image.width // 2, image.height // 2))
    halves = [image]
    while max(halves[-1].size) >= 2 * _SMALLEST_SIDE_PX and min(halves[-1].size) > 1:
        halves.append(halves[-1].reduce(2))
    return halves
