"""Many pictures on one."""

import io
from typing import IO

from PIL import Image, ImageDraw


def contact_sheet(
    tiles: list[tuple[str | IO[bytes] | None, str]], size: tuple[int, int], columns: int
) -> bytes:
    """A JPEG of (picture, caption) tiles, each fitted into `size`."""
    width, height = size
    sheet = Image.new("RGB", (width * min(columns, len(tiles)), height * -(-len(tiles) // columns)), "#333")
    for place, (file, caption) in enumerate(tiles):
        left, top = place % columns * width, place // columns * height
        if file:
            with Image.open(file) as picture:
                picture.thumbnail(size)
                sheet.paste(
                    picture, (left + (width - picture.width) // 2, top + (height - picture.height) // 2)
                )
        ImageDraw.Draw(sheet).text((left + 4, top + 2), caption, "white", stroke_width=2, stroke_fill="black")
    sheet.save(buffer := io.BytesIO(), "JPEG", quality=70)
    return buffer.getvalue()
