"""The flow graph of a cooking program, as DOT and as a picture."""

import io
import textwrap

from stepshot.language.model import Instruction

_LABEL_WIDTH = 30  # characters
_MOST_DRAWN = 150  # instructions; the picture of a longer program is too tall to open
_BOX_WIDTH_PX, _BOX_HEIGHT_PX, _GAP_PX, _FONT_PX = 230, 58, 26, 13
_STATED_FILL, _IMPLIED_FILL, _INK = "#fdf0dc", "#f2f2f2", "#444444"


def to_dot(program: list[Instruction]) -> str:
    lines = ["digraph program {", "  node [shape=box, style=rounded];"]
    for row in program:
        label = _label(row).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        style = ', style="rounded,dashed"' if row.implied else ""
        lines.append(f'  {row.index} [label="{label}"{style}];')
        lines += [f"  {earlier} -> {row.index};" for earlier in row.after]
    return "\n".join([*lines, "}", ""])


def to_png(program: list[Instruction]) -> bytes:
    """One row for each instruction, in the recipe's order; independent lines of work run side by side."""
    from PIL import Image, ImageDraw, ImageFont

    rows = program[:_MOST_DRAWN]
    lanes = _lanes(rows)
    corner = {
        row.index: (
            _GAP_PX + lanes[row.index] * (_BOX_WIDTH_PX + _GAP_PX),
            _GAP_PX + position * (_BOX_HEIGHT_PX + _GAP_PX),
        )
        for position, row in enumerate(rows)
    }
    width = (max(lanes.values(), default=0) + 1) * (_BOX_WIDTH_PX + _GAP_PX) + _GAP_PX
    image = Image.new("RGB", (width, len(rows) * (_BOX_HEIGHT_PX + _GAP_PX) + _GAP_PX), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(_FONT_PX)
    for row in rows:
        x, top = corner[row.index][0] + _BOX_WIDTH_PX // 2, corner[row.index][1]
        for left, y in (corner[earlier] for earlier in row.after):
            column, bend = left + _BOX_WIDTH_PX // 2, top - _GAP_PX // 2
            draw.line([(column, y + _BOX_HEIGHT_PX), (column, bend), (x, bend), (x, top)], _INK, 2)
            draw.polygon([(x - 5, top - 8), (x + 5, top - 8), (x, top)], _INK)
    for row in rows:
        x, y = corner[row.index]
        fill = _IMPLIED_FILL if row.implied else _STATED_FILL
        draw.rounded_rectangle((x, y, x + _BOX_WIDTH_PX, y + _BOX_HEIGHT_PX), 8, fill, _INK)
        centre = (x + _BOX_WIDTH_PX // 2, y + _BOX_HEIGHT_PX // 2)
        draw.text(centre, _label(row), "black", font, anchor="mm", align="center", spacing=3)
    if len(program) > len(rows):
        draw.text((_GAP_PX, 4), f"The first {len(rows)} of {len(program)} instructions", _INK, font)
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _lanes(rows: list[Instruction]) -> dict[int, int]:
    """A lane stays reserved while an arrow still has to run down it, so that none passes behind a box."""
    last_use = {earlier: row.index for row in rows for earlier in row.after}
    lanes: dict[int, int] = {}
    reserved_until: dict[int, int] = {}
    for row in rows:
        free = [lane for lane in range(len(reserved_until) + 1) if reserved_until.get(lane, 0) <= row.index]
        lanes[row.index] = min((lanes[e] for e in row.after if lanes[e] in free), default=free[0])
        reserved_until[lanes[row.index]] = last_use.get(row.index, row.index)
    return lanes


def _label(row: Instruction) -> str:
    implied = f"new {row.location}" if row.action == "NewLocation" else f"move to the {row.location}"
    text = implied if row.implied else row.english or row.action.lower()
    return textwrap.fill(f"{row.step}.{row.phrase} {text}", _LABEL_WIDTH, max_lines=3, placeholder=" ...")
