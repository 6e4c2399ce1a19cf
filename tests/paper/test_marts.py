"""The evaluation's SQL, on cases small enough to work out by hand."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dbt_like_sql
from assets.catalog import python_nodes

STAGES = ("stg_labels", "stg_references", "pick_outcomes")
READ = {"labels", "recordings", "phrases", "match_scores", "step_pictures", "phrase_pictures"}
READ |= {"phrase_vectors", "paper_scores", "paper_alignments"}
CAMERAS = [{"camera": "top", "file": "top.mp4"}, {"camera": "side", "file": "side.mp4"}]


@cache
def declared_tables():
    return {node.name: node.table for node in python_nodes() if node.name in READ}


def marts(*wanted, **tables):
    """Runs the models in turn. A row without a recipe_id is in the recipe "soup"."""
    tables.setdefault("recordings", CAMERAS)
    connection = duckdb.connect(config={"threads": 1})
    for name, table in declared_tables().items():
        rows = tables.get(name, [])
        recipe_ids = pl.Series([row.get("recipe_id", "soup") for row in rows], dtype=pl.String)
        connection.register(name, table.conform(rows).with_columns(recipe_id=recipe_ids))
    for model in dict.fromkeys([*STAGES, *wanted]):
        [file] = Path(dbt_like_sql.__file__).parent.glob(f"*/{model}.sql")
        connection.execute(f"create table {model} as {file.read_text()}")
    return [connection.table(model).pl() for model in wanted]


def label(annotator, step, start_s=None, end_s=None, **more):
    return {"annotator": annotator, "step": step, "start_s": start_s, "end_s": end_s, **more}


def pick(step, time_s, camera="top", **more):
    return {"step": step, "time_s": time_s, "camera": camera, **more}


TWO_ANNOTATORS = [
    *(label("a", 1, 0, 10), label("b", 1, 5, 15)),
    *(label("a", 2, 20, 25), label("b", 2, 30, 35)),
    *(label("a", 3, 40, 45), label("b", 3)),
    *(label("a", 4), label("b", 4)),
    label("b", 5, 60, 65),  # which a has not judged
]


def test_metrics_against_each_annotator_their_and_and_their_or():
    picks = [pick(1, 3), pick(2, 31), pick(3, None), pick(4, 50), pick(5, 62), pick(6, 70)]
    [metrics] = marts("metrics", labels=TWO_ANNOTATORS, step_pictures=picks)
    default = metrics.filter(method="default")
    assert default["reference", "items", "with_frame", "picks", "hits"].rows() == [
        ("annotator a", 4, 3, 3, 1),
        ("annotator b", 5, 3, 4, 2),
        ("AND", 5, 2, 4, 1),
        ("OR", 5, 4, 4, 3),
    ]
    assert default["recall", "precision", "f_measure", "hit3"].to_numpy() == pytest.approx(
        np.array([[1 / 3] * 4, [2 / 3, 1 / 2, 4 / 7, 1], [1 / 2, 1 / 4, 1 / 3, 1], [3 / 4] * 4])
    )
    assert metrics.filter(method="cos")["recall", "precision"].rows() == [(0, None)] * 4


def test_agreement_and_coverage():
    agreement, coverage = marts("annotator_agreement", "label_coverage", labels=TWO_ANNOTATORS)
    assert agreement["annotator", "reference", "items", "recall", "precision", "f_measure"].rows() == [
        ("b", "annotator a", 4, 1 / 3, 1 / 2, 0.4),
        ("a", "annotator b", 4, 1 / 2, 1 / 3, 0.4),
    ]
    assert coverage.drop("level").rows() == [
        ("annotator a", 3, 1, 4),
        ("annotator b", 3, 2, 5),
        ("AND", 2, 3, 5),
        ("OR", 4, 1, 5),
    ]


def test_frames_cameras_and_phrases():
    labels = [
        label("AND", 1, 12.33, 12.33, phrase=1),
        label("AND", 1, 20, 30, phrase=2, camera="Side.mp4"),
        label("AND", 2, 40, 50, phrase=1, camera="side"),
    ]
    picks = [
        pick(1, 12 + 1 / 3, phrase=1, score=0.2),
        pick(1, 25, phrase=2, score=0.9),
        pick(2, 45, "side", phrase=1, score=0.5),
    ]
    [outcomes] = marts(
        "pick_outcomes", labels=labels, paper_alignments=[p | {"method": "cos"} for p in picks]
    )
    assert outcomes.filter(method="cos", reference="annotator AND")["step", "phrase", "hit0"].rows() == [
        (1, 1, True),
        (1, 2, False),
        (2, 1, True),
        (1, 0, False),  # The step takes the pick of its second phrase, which is from the wrong camera.
        (2, 0, True),
    ]


spans = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 5), st.sampled_from([None, "top"])), max_size=3)


@settings(max_examples=15)
@given(st.lists(spans, min_size=1, max_size=3))
def test_and_is_the_intersection_and_or_the_union(annotators):
    def moments(spans):
        return {
            (each, tick)
            for start_s, end_s, camera in spans
            for each in ([camera] if camera else ["top", "side"])
            for tick in range(40)
            if start_s <= tick / 2 <= end_s
        }

    said = [
        [(start_s, start_s + length_s, camera) for start_s, length_s, camera in own] for own in annotators
    ]
    labels = [
        label(str(name), 1, start_s, end_s, camera=camera)
        for name, own in enumerate(said)
        for start_s, end_s, camera in own or [(None, None, None)]
    ]
    [references] = marts("stg_references", labels=labels)
    for reference, combine in (("AND", set.intersection), ("OR", set.union)):
        found = references.filter(reference=reference)["start_s", "end_s", "camera"].drop_nulls().rows()
        assert moments(found) == combine(*map(moments, said))


@pytest.mark.parametrize(("recipes", "resampled"), [(1, "step"), (100, "recipe")])
def test_the_bootstrap_interval_is_the_binomial_one(recipes, resampled):
    items = [({"recipe_id": str(number % recipes)}, number) for number in range(100)]
    [metrics] = marts(
        "metrics",
        labels=[label("a", step + 1, 0, 1, camera="top") | recipe for recipe, step in items],
        step_pictures=[pick(step + 1, 9 * (step % 2)) | recipe for recipe, step in items],
    )
    row = metrics.row(0, named=True)
    assert (row["hit0"], row["resampled"]) == (0.5, resampled)
    assert row["hit0_95"] == pytest.approx([0.402, 0.598], abs=0.015)


def test_each_miss_gets_its_cause():
    cases = {  # the phrase's categories and omitted foods, and its scores at the labelled frame and another
        "order": (["leek"], [], 0.9, 0.5),
        "omitted argument": ([], ["leek"], 0, 0),
        "no food or tool": ([], [], 0, 0),
        "missed detection": (["leek"], [], 0, 0.5),
        "outscored": (["leek"], [], 0.2, 0.5),
        "no key frame": (["leek"], [], None, 0.5),
    }
    tables = {"labels": [], "paper_alignments": [], "paper_scores": [], "phrase_vectors": []}
    for step, (categories, omitted, labelled, other) in enumerate(cases.values(), 1):
        tables["labels"].append(label("a", step, 4, 6))
        tables["paper_alignments"].append(pick(step, 20, phrase=1, method="cos+viterbi"))
        tables["phrase_vectors"].append(
            {"step": step, "phrase": 1, "categories": categories, "omitted": omitted}
        )
        scores = {20: other} | ({} if labelled is None else {5: labelled})
        tables["paper_scores"] += [pick(step, at_s, phrase=1, cosine=score) for at_s, score in scores.items()]
    [misses] = marts("misses", **tables)
    assert misses.filter(method="cos+viterbi")["cause"].to_list() == list(cases)
    assert set(misses.filter(method="default")["cause"]) == {"not computed"}


def test_labels_that_name_nothing_are_listed():
    labels = [label("a", 1, 0, 1), label("a", 2), label("a", 1, phrase=2), label("a", 1, 0, 1, camera="tpo")]
    [failures] = marts("stray_labels", labels=labels, phrases=[{"step": 1, "phrase": 1}])
    assert set(failures["step", "phrase"].rows()) == {(2, None), (1, 2), (1, None)}
    assert failures.filter(step=1).filter(pl.col("phrase").is_null())["camera"].to_list() == ["tpo"]


def test_the_marts_agree_with_the_independent_scorer(real_data):
    corpus, rng = real_data / "kitchen12" / "en", np.random.default_rng(0)
    labels = pl.concat(
        pl.read_csv(file).with_columns(recipe_id=pl.lit(file.parent.name))
        for file in sorted(corpus.glob("*/labels.csv"))
    )
    steps = labels.unique(["recipe_id", "step"], keep="first", maintain_order=True)
    picks = steps.with_columns(time_s=steps["start_s"] + rng.normal(1, 5, steps.height), camera=pl.lit("v"))[
        5:
    ]
    [metrics] = marts(
        "metrics",
        labels=labels.to_dicts(),
        step_pictures=picks.to_dicts(),
        recordings=[{"recipe_id": each, "camera": "v", "file": "v.mkv"} for each in set(steps["recipe_id"])],
    )
    scorer = [sys.executable, real_data.parent / "tools" / "score.py", corpus]
    said = subprocess.run(scorer, input=picks.write_csv(), text=True, capture_output=True, check=True).stdout
    ours = metrics.filter(method="default", reference="OR")["hit0", "hit3", "with_frame", "picks"].row(0)
    assert ours == pytest.approx(tuple(map(float, re.findall(r" ([\d.]+)", said))), abs=0.0005)
