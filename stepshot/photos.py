"""A photo as the encoder is shown it."""

from pathlib import Path

from stepshot.errors import BadInput
from stepshot.video.stills import load_still
from stepshot.vision.thumbnails import thumbnail_size, to_thumbnail


def read_photo(path: Path) -> bytes:
    """Its thumbnail, upright and in sRGB, and of the size of a key frame's."""
    if not path.is_file():
        raise BadInput(path, "is a folder; name one photo" if path.is_dir() else "no such file")
    if not (still := load_still(path, 0)):
        raise BadInput(path, "is damaged or no photo; choose a JPEG, PNG, HEIC, WebP or AVIF")
    return to_thumbnail(still.pixels(*thumbnail_size(*still.preview.size)))
