"""Between tables and the algorithms' own types."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np
import polars as pl

from stepshot.recipes.model import Ingredient, Recipe, Step

T = TypeVar("T")


def to_rows(records: Iterable[Any]) -> list[dict]:
    return [asdict(record) for record in records]


def from_rows(kind: type[T], rows: pl.DataFrame) -> list[T]:
    return [kind(**row) for row in rows.iter_rows(named=True)]


def recipe_of(recipes: pl.DataFrame) -> Recipe:
    row = recipes.row(0, named=True)
    row["steps"] = [Step(**step) for step in row["steps"]]
    row["ingredients"] = [Ingredient(**ingredient) for ingredient in row["ingredients"]]
    return Recipe(**row)


def matrix(column: pl.Series) -> np.ndarray:
    return column.to_numpy().astype(np.float32)
