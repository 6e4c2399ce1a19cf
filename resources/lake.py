"""The Parquet lake: a folder per table, and in it a file per recipe."""

import io
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from resources.listing import NO_ROWS, files_by_stem
from resources.schema import RECIPE_ID, Table
from stepshot.atomic import remove, write_atomically
from stepshot.errors import BadInput

FORMAT_VERSION = 1
# Stands for a recipe's id in tables over the whole corpus. Hidden folders are not recipes, so it is free.
WHOLE_CORPUS = ".corpus"


@dataclass(frozen=True)
class Lake:
    folder: Path

    def check_format(self) -> None:
        marker = self.folder / "FORMAT_VERSION"
        if marker.exists() and marker.read_text().strip() not in ("", str(FORMAT_VERSION)):
            raise BadInput(self.folder, "was written by a newer Stepshot; upgrade to open it")

    def create(self, tables: list[Table]) -> None:
        """Each table gets a file without rows, so that it can be queried before any recipe has run."""
        _write_if_changed(self.folder / "FORMAT_VERSION", f"{FORMAT_VERSION}\n".encode())
        for table in tables:
            _write_if_changed(self.file(table.name, NO_ROWS), _parquet(_with_id(table.conform([]), "")))

    def file(self, table: str, recipe_id: str) -> Path:
        return self.folder / table / f"{table if recipe_id == WHOLE_CORPUS else recipe_id}.parquet"

    def attachments(self, table: str, recipe_id: str) -> Path:
        """The folder for pictures and pages that a recipe's rows point to."""
        return self.folder.parent / "files" / table / recipe_id

    def read(self, table: str, recipe_id: str) -> pl.DataFrame:
        rows = pl.read_parquet(self.file(table, recipe_id), glob=False)
        return rows if recipe_id == WHOLE_CORPUS else rows.drop(RECIPE_ID.name)

    def write(self, table: Table, recipe_id: str, rows: pl.DataFrame, staged: Path) -> list[Path]:
        """Stores rows and moves in the files that were written under `staged`. Returns all that it stored.

        New files arrive before the rows that name them, and old ones leave after.
        """
        folder = self.attachments(table.name, recipe_id)
        drafts = sorted(_files_under(staged), key=lambda file: -len(file.parts))
        attached = [folder / draft.relative_to(staged) for draft in drafts]
        for draft, file in zip(drafts, attached, strict=True):
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(file)

        paths = pl.col([column.name for column in table.columns if column.is_path])
        rows = rows.with_columns(paths.str.replace(str(staged), str(folder), literal=True))
        file = self.file(table.name, recipe_id)
        write_atomically(file, _parquet(rows if recipe_id == WHOLE_CORPUS else _with_id(rows, recipe_id)))

        for outdated in set(_files_under(folder)) - set(attached):
            outdated.unlink()
        return [file, *attached]

    def remove(self, table: str, recipe_id: str) -> None:
        remove(self.file(table, recipe_id))
        remove(self.attachments(table, recipe_id))

    def recipe_ids(self, table: str) -> set[str]:
        return set(self.files(table))

    def files(self, table: str) -> dict[str, str]:
        """The table's paths, by recipe."""
        return files_by_stem(self.folder / table, ".parquet")


def _files_under(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]


def _with_id(rows: pl.DataFrame, recipe_id: str) -> pl.DataFrame:
    return rows.select(pl.repeat(recipe_id, pl.len(), dtype=pl.String).alias(RECIPE_ID.name), pl.all())


def _parquet(rows: pl.DataFrame) -> bytes:
    # One chunk, so that equal rows give equal bytes however they were put together.
    rows.rechunk().write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


def _write_if_changed(file: Path, content: bytes) -> None:
    if not file.exists() or file.read_bytes() != content:
        write_atomically(file, content)
