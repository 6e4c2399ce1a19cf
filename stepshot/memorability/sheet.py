"""A summary as one picture."""

import math

from PIL import Image, ImageDraw, ImageOps

from stepshot.vision.thumbnails import to_jpeg

TILE_SIDE_PX = 640
GAP_PX = 8


def summary_sheet(frames: list[tuple[str, float]]) -> bytes:
    """A JPEG of (file, time) frames in rows, each in the shape of the first and marked with its time."""
    with Image.open(frames[0][0]) as first:
        first.thumbnail((TILE_SIDE_PX, TILE_SIDE_PX))
    rows = math.isqrt(len(frames))
    columns = math.ceil(len(frames) / rows)
    across, down = first.width + GAP_PX, first.height + GAP_PX
    sheet = Image.new("RGB", (columns * across + GAP_PX, rows * down + GAP_PX), "white")
    for place, (file, time_s) in enumerate(frames):
        with Image.open(file) as picture:
            tile = ImageOps.pad(picture, first.size, color="white")
        corner = (GAP_PX, tile.height - GAP_PX)
        ImageDraw.Draw(tile).text(
            corner, clock(time_s), "white", anchor="ls", stroke_width=2, stroke_fill="black", font_size=20
        )
        sheet.paste(tile, (GAP_PX + place % columns * across, GAP_PX + place // columns * down))
    return to_jpeg(sheet)


def clock(time_s: float) -> str:
    return "{}:{:02d}".format(*divmod(int(time_s), 60))
