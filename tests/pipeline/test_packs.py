"""Whatever becomes of the lake and of its packs, a query gives the rows of the lake's files."""

import os

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from resources import digests, packs
from resources.lake import Lake
from resources.schema import Column, Table
from resources.warehouse import Warehouse

NUMBERS = Table("numbers", "One row per number.", columns=(Column("number", pl.Int32, "Any."),))
RECIPE_IDS = [f"[{number:02d}]*" for number in range(20)]


@pytest.fixture(autouse=True)
def small_packs(monkeypatch):
    monkeypatch.setattr(digests, "SETTLED_S", -1)
    monkeypatch.setattr(packs, "USUAL_FILES", 4)
    monkeypatch.setattr(packs, "FEWEST_FILES", 2)


def write(lake, recipe_id, number):
    lake.write(NUMBERS, recipe_id, NUMBERS.conform([{"number": number}]), lake.folder / "no files")


def filled(results):
    (lake := Lake(results / "lake")).create([NUMBERS])
    for recipe_id in RECIPE_IDS:
        write(lake, recipe_id, 0)
    return lake


def rows(results):
    return Warehouse(results).query("from numbers").fetchall()


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(st.sampled_from(RECIPE_IDS), st.none() | st.integers(1, 9)), min_size=1, max_size=4)
)
def test_queries_follow_every_change(tmp_path_factory, changes):
    lake = filled(results := tmp_path_factory.mktemp("results [1]"))
    expected = dict.fromkeys(RECIPE_IDS, 0)
    assert rows(results) == list(expected.items())
    assert list(results.glob("packs/numbers/*.parquet"))
    for recipe_id, number in changes:
        expected[recipe_id] = number
        lake.remove("numbers", recipe_id) if number is None else write(lake, recipe_id, number)
        assert rows(results) == [row for row in expected.items() if row[1] is not None]


def test_a_damaged_pack_is_made_again_and_an_unused_one_goes(tmp_path):
    lake = filled(tmp_path)
    before = rows(tmp_path)
    one, other, *_ = made = sorted(tmp_path.glob("packs/numbers/*.parquet"))
    one.write_bytes(other.read_bytes())
    assert rows(tmp_path) == before

    for pack in made:
        os.utime(pack, (0, 0))
    for recipe_id in RECIPE_IDS:
        write(lake, recipe_id, 1)
    rows(tmp_path)
    assert not any(pack.exists() for pack in made)
