"""How a table is declared. One declaration drives its writer, its checks, the UI and its reference page."""

from dataclasses import dataclass
from typing import Any

import polars as pl


@dataclass(frozen=True)
class Column:
    name: str
    dtype: Any
    description: str
    is_path: bool = False  # Names a file that the asset wrote beside its table.


RECIPE_ID = Column("recipe_id", pl.String, "The name of the recipe's folder.")


@dataclass(frozen=True)
class Table:
    """An SQL model declares no columns, since its query does."""

    name: str
    description: str
    grain: tuple[str, ...] = ()  # The columns that, with recipe_id, tell its rows apart.
    columns: tuple[Column, ...] = ()

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({column.name: column.dtype for column in self.columns})

    def conform(self, rows: Any) -> pl.DataFrame:
        """Exactly the declared columns and types, from a frame or a list of dictionaries."""
        if not self.columns:
            return rows
        if not isinstance(rows, pl.DataFrame):
            rows = pl.from_dicts(rows, schema=self.schema) if rows else self.schema.to_frame()
        return rows.select(self.schema.names()).cast(self.schema)
