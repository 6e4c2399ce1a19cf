"""Which files in a folder are footage, told from their names alone."""

import re
import unicodedata
from pathlib import Path

from stepshot.delivered import delivered_names

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".m4v", ".mov", ".qt", ".3gp", ".3g2", ".mkv", ".webm", ".avi", ".wmv", ".asf", ".flv", ".ogv"}
    | {".mts", ".m2ts", ".m2t", ".ts", ".tod", ".mod", ".mpg", ".mpeg", ".vob", ".dv", ".mxf"}  # Camcorders.
)
PICTURE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".heic", ".heif", ".png", ".webp", ".tif", ".tiff", ".bmp", ".avif"}
)

# Beside a video, a folder with fewer pictures holds the recipe's own photos, not a camera's work.
MIN_STILLS_BESIDE_VIDEO = 3


def find_footage(folder: Path) -> list[Path]:
    """The video files and the folders of stills in a recipe's folder."""
    ours = delivered_names(folder)
    entries = [entry for entry in _visible_entries(folder) if entry.name not in ours]
    videos = {entry for entry in entries if entry.suffix.lower() in VIDEO_SUFFIXES and not entry.is_dir()}
    fewest = MIN_STILLS_BESIDE_VIDEO if videos else 1
    return [entry for entry in entries if entry in videos or _is_stills_folder(entry, fewest)]


def files_of(source: Path) -> list[Path]:
    """The file itself, or a folder's pictures in the order of their numbers."""
    if not source.is_dir():
        return [source]
    return [entry for entry in _visible_entries(source) if entry.suffix.lower() in PICTURE_SUFFIXES]


def natural_order(path: Path) -> tuple[list[str | int], str]:
    """A sort key that puts `2.jpg` before `10.jpg`."""
    pieces = re.split(r"([0-9]+)", plain_name(path.stem))
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], str(path)


def plain_name(name: str) -> str:
    """A name without its differences of case, character width and Unicode form."""
    return unicodedata.normalize("NFKC", name).casefold()


def _visible_entries(folder: Path) -> list[Path]:
    return sorted((entry for entry in folder.iterdir() if not entry.name.startswith(".")), key=natural_order)


def _is_stills_folder(entry: Path, fewest: int) -> bool:
    if not entry.is_dir():
        return False
    # Browsers save a page's images in NAME_files, and a published page lies among its pictures.
    belongs_to_a_page = entry.name.endswith("_files") or (entry / "index.html").exists()
    return not belongs_to_a_page and len(files_of(entry)) >= fewest
