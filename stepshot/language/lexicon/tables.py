"""Reads the lexicon's tab-separated files."""

import csv
from pathlib import Path

DATA = Path(__file__).with_name("data")


def read_table(name: str) -> list[dict[str, str]]:
    with (DATA / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", restval=""))


def split_cell(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(", ")) if cell else ()
