"""The most footage that is taken. Each limit lies well above what a kitchen's cameras make."""

from pathlib import Path

from stepshot.errors import BadInput

MAX_FILE_BYTES = 2 * 10**12  # An hour of 4K ProRes from a phone is 0.4 TB.
MAX_VIDEO_PIXELS = 8192 * 8192  # Twice 8K.
MAX_STILL_PIXELS = 120_000_000  # Medium-format cameras make 102 million.
MAX_DURATION_S = 24 * 3600
MAX_FRAMES = MAX_DURATION_S * 60
MAX_STILLS = 200_000  # Two a second for a day.


def check_bytes(path: Path) -> None:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise BadInput(path, f"is over the limit of {MAX_FILE_BYTES / 1e12:g} TB; export a smaller copy")


def check_pixels(path: Path, width: int, height: int, limit: int) -> None:
    if width * height > limit:
        cause = f"is {width}×{height}, over the limit of {limit / 1e6:.0f} megapixels; export a smaller copy"
        raise BadInput(path, cause)


def check_duration(path: Path, duration_s: float) -> None:
    if duration_s > MAX_DURATION_S:
        raise BadInput(path, f"runs over the limit of {MAX_DURATION_S // 3600} hours; trim it to the cooking")


def check_count(path: Path, count: int, limit: int) -> None:
    if count > limit:
        raise BadInput(path, f"holds more than the limit of {limit:,} pictures; keep only the cooking")
