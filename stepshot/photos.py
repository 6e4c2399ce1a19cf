"""A user's photos: finding one that a file names, and what the encoder is shown of it."""

import unicodedata
from pathlib import Path

from stepshot.errors import BadInput
from stepshot.video.stills import load_still
from stepshot.vision.thumbnails import thumbnail_size, to_thumbnail


def photo_named(name: str, folder: Path) -> Path:
    """Raises ValueError, for a reader to tell with the line that names it."""
    # Text is read with its accents composed, whereas files that come from a Mac often have them apart.
    spellings = (folder / name, folder / unicodedata.normalize("NFD", name))
    if not (photo := next(filter(Path.is_file, spellings), None)):
        raise ValueError(f"there is no photo named {name!r} in {folder}")
    return photo


def read_photo(path: Path) -> bytes:
    """Its thumbnail, upright and in sRGB, and of the size of a key frame's."""
    if not path.is_file():
        raise BadInput(path, "is a folder; name one photo" if path.is_dir() else "no such file")
    if not (still := load_still(path, 0)):
        raise BadInput(path, "is damaged or no photo; choose a JPEG, PNG, HEIC, WebP or AVIF")
    return to_thumbnail(still.pixels(*thumbnail_size(*still.preview.size)))
