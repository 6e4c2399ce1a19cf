import csv
import json

import polars as pl
import pytest

from assets.catalog import full_graph
from pipelines.commands.run import run
from pipelines.commands.sql import sql
from resources.warehouse import Warehouse
from stepshot.errors import StepshotError

LONG_STEPS = """-- One row per long step.
with recipes as (select recipe_id as id, length(text) as letters from stg_steps)
select id, letters + 1 as longer from recipes where letters > 10 order by all"""


def test_a_user_s_model_is_an_asset_with_lineage(kitchen):
    kitchen.add_model("marts/long_steps.sql", LONG_STEPS)
    node = full_graph()["long_steps"]
    assert (node.upstream, node.table.description) == (("stg_steps",), "One row per long step.")
    sources = node.column_sources(Warehouse(kitchen.results))
    assert sources == {"id": [("stg_steps", "recipe_id")], "longer": [("stg_steps", "text")]}
    assert kitchen.rerun() == {None: {"long_steps"}}

    kitchen.add_model("marts/longest.sql", "select max(longer) as most from long_steps")
    kitchen.rerun()
    [(most,)] = kitchen.rows("from longest")
    kitchen.add_model("marts/long_steps.sql", LONG_STEPS.replace("+ 1", "+ 2"))
    assert kitchen.rerun() == {None: {"long_steps", "longest"}}
    assert kitchen.rows("from longest") == [(most + 1,)]

    (kitchen.home / "sql" / "marts" / "longest.sql").unlink()
    kitchen.rerun()
    assert "longest" not in Warehouse(kitchen.results).tables()


@pytest.mark.parametrize(
    "query",
    [
        "select recipe_id from step_pictures; -- done",
        "select * from (pivot step_pictures on step in (1, 2) using max(confidence))",
        "with step_pictures as (from step_pictures) from step_pictures",
    ],
)
def test_dependencies_are_read_from_any_select(kitchen, query):
    kitchen.add_model("marts/mine.sql", query)
    assert full_graph()["mine"].upstream == ("step_pictures",)
    assert kitchen.rerun() == {None: {"mine"}}


def test_a_failing_sql_test_fails_every_run_until_it_passes(kitchen, capsys):
    kitchen.add_model("tests/only_english.sql", "select recipe_id from recipes where language <> 'en'")
    for _ in range(2):
        assert not run(kitchen.corpus)
        assert "only_english" in capsys.readouterr().err
    assert kitchen.rows("from only_english") == [(kitchen.japanese,)]


@pytest.mark.parametrize(
    "query", ["selec 1", "select nothing from recipes", "select 1; select 2", "create table t as select 1"]
)
def test_a_broken_model_fails_alone_and_is_named(kitchen, capsys, query):
    kitchen.add_model("marts/broken.sql", query)
    kitchen.add_model("marts/sound.sql", "select title from recipes")
    assert kitchen.rerun(succeeds=False) == {None: {"sound"}}
    assert "broken.sql: " in capsys.readouterr().err


def test_the_marts_describe_the_corpus(kitchen):
    assert kitchen.rows("select language, cameras, error from corpus_overview") == [
        ("en", 1, None),
        ("ja", 1, None),
    ]
    assert kitchen.rows("select recipe_ids from ingredients where food = 'tofu'") == [([kitchen.japanese],)]
    assert kitchen.rows("select recipes from run_costs where asset = 'keyframes'") == [(2,)]
    steps_s = kitchen.rows("select sum(duration_s) from time_per_step")[0][0]
    assert steps_s == pytest.approx(kitchen.rows("select sum(duration_s) from stg_footage")[0][0], abs=0.2)


def test_each_format_holds_the_same_rows(kitchen, capsys):
    query = "select '=1+1' as text, -1 as number, null as nothing, '葱,\"' as odd"
    sql(query, None, "csv", None)
    assert list(csv.reader(capsys.readouterr().out.splitlines()))[1] == ["'=1+1", "-1", "", '葱,"']
    expected = [{"text": "=1+1", "number": -1, "nothing": None, "odd": '葱,"'}]
    sql(query, kitchen.corpus, "json", None)
    assert json.loads(capsys.readouterr().out) == expected
    sql(query, None, None, out := kitchen.folder / "rows.parquet")
    assert pl.read_parquet(out).to_dicts() == expected
    sql(query, None, None, None)
    assert "=1+1" in capsys.readouterr().out
    with pytest.raises(StepshotError, match="already exists"):
        sql(query, None, None, out)
