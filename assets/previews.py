"""Images of a table's rows, for the Dagster UI."""

import io

import polars as pl

from assets.rows import from_rows
from stepshot.language.model import Instruction
from stepshot.language.program.drawing import to_png
from stepshot.vision.contact_sheet import contact_sheet

# Each is stored in Dagster's event log, which should stay small.
MOST_TILES = 24


def thumbnail_sheet(rows: pl.DataFrame) -> bytes:
    some = rows.gather_every(-(-rows.height // MOST_TILES))
    return contact_sheet(
        [(io.BytesIO(row["thumbnail"]), _clock(row["time_s"])) for row in some.to_dicts()], (150, 100), 6
    )


def picture_sheet(rows: pl.DataFrame) -> bytes:
    tiles = [
        (row["picture"], f"{row.get('step', '')}  {_clock(row['time_s'])}")
        for row in rows.head(MOST_TILES).to_dicts()
    ]
    return contact_sheet(tiles, (224, 126), 4)


def flow_graph(rows: pl.DataFrame) -> bytes:
    return to_png(from_rows(Instruction, rows))


def _clock(time_s: float | None) -> str:
    return "no picture" if time_s is None else f"{time_s // 60:.0f}:{int(time_s % 60):02d}"
