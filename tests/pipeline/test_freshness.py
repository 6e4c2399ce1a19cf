import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from benchmarks.kills import stored
from pipelines.commands.run import run
from pipelines.commands.status import status
from resources.code_version import ROOT
from stepshot.errors import BadInput
from stepshot.sample.corpus import write_sample_corpus

TEXT_SIDE = {"recipes", "entities", "phrases", "cooking_programs", "queries"}
VIDEO_SIDE = {"recordings", "keyframes", "frame_embeddings", "scene_diffs"}


def frames_embedded(kitchen):
    with closing(sqlite3.connect(kitchen.home / "cache" / "frames.sqlite")) as cache:
        return cache.execute("select rowid, key from cache where shelf like 'frames %' order by 1").fetchall()


def refilm(kitchen):
    write_sample_corpus(kitchen.folder / "again", [kitchen.english], seed=1)
    shutil.copy(kitchen.folder / "again" / kitchen.english / "video.mp4", kitchen.corpus / kitchen.english)


def test_touched_and_copied_files_rerun_nothing_and_load_no_model(kitchen):
    os.utime(kitchen.corpus / kitchen.english / "recipe.md")
    script = f"""
import sys
from pathlib import Path
from pipelines.commands.run import run
assert run(Path({str(kitchen.corpus)!r}))
print({{"dagster", "torch", "spacy", "openvino", "transformers"}} & set(sys.modules))"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_an_edited_step_reruns_its_text_and_alignment(kitchen, capsys):
    embedded = frames_embedded(kitchen)
    kitchen.edit("Toast", "Grill")
    status(kitchen.corpus)
    assert f"{kitchen.english}: stale\n  recipes: recipe_file changed" in capsys.readouterr().out

    rerun = kitchen.rerun()
    assert kitchen.japanese not in rerun
    assert TEXT_SIDE | {"alignments", "illustrated_recipes"} <= rerun[kitchen.english]
    assert not VIDEO_SIDE & rerun[kitchen.english]
    assert frames_embedded(kitchen)[: len(embedded)] == embedded
    assert kitchen.rows("select count(*) from step_pictures where text like '%Grill%'") == [(1,)]


def test_an_output_that_equals_the_old_one_stops_the_wave(kitchen):
    kitchen.edit("\n\n", "\n\n\n")
    assert kitchen.rerun() == {kitchen.english: {"recipes"}}


def test_a_replaced_video_reruns_its_video_side(kitchen):
    refilm(kitchen)
    rerun = kitchen.rerun()
    assert kitchen.japanese not in rerun
    assert rerun[kitchen.english] >= VIDEO_SIDE
    assert not TEXT_SIDE & rerun[kitchen.english]


def test_edited_labels_rerun_only_metrics(kitchen):
    kitchen.edit("simulated_a", "another", f"{kitchen.english}/labels.csv")
    rerun = kitchen.rerun()
    assert rerun[kitchen.english] == {"labels"}
    assert "metrics" in rerun[None]
    assert not {"steps_to_review", "ingredients", "stg_steps"} & rerun[None]


def test_one_video_under_two_recipes_is_embedded_once(kitchen):
    embedded = frames_embedded(kitchen)
    shutil.copytree(kitchen.corpus / kitchen.english, kitchen.corpus / "twin")
    assert "frame_embeddings" in kitchen.rerun()["twin"]
    assert frames_embedded(kitchen) == embedded


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("[matching]\nmin_presence = 0.9", "  phrase_pictures: matching changed"),
        ("[encoder]\nrevision = 'main'", "frame_embeddings"),
        ("[language]\nenglish = 'lexicon'", "  entities: language changed"),
    ],
)
def test_a_changed_setting_makes_its_dependants_stale(kitchen, capsys, setting, reason):
    kitchen.configure(setting)
    status(kitchen.corpus)
    report = capsys.readouterr().out
    assert reason in report
    assert "illustrated_recipes: follows" in report
    assert "  keyframes" not in report


def test_an_edited_algorithm_or_data_file_makes_its_assets_stale(kitchen):
    copy = kitchen.folder / "source"
    for package in ("assets", "dbt_like_sql", "pipelines", "resources", "stepshot"):
        shutil.copytree(ROOT / package, copy / package)

    def changed():
        report = kitchen.command("status", kitchen.corpus, env=os.environ | {"PYTHONPATH": str(copy)}).stdout
        lines = [line for line in report.splitlines() if line.endswith(": code changed")]
        return {name for line in lines for name in line.strip().split(":")[0].split(", ")}

    with (copy / "stepshot" / "alignment" / "tuning.py").open("a") as source:
        source.write("DEFAULT = Tuning(swap=2)\n")
    assert "alignments" in (names := changed())
    assert not names & {"entities", *VIDEO_SIDE}
    with (copy / "stepshot" / "language" / "lexicon" / "data" / "foods.tsv").open("a") as lexicon:
        lexicon.write("\n")
    assert "entities" in changed()


def test_a_removed_recipe_leaves_every_table(kitchen, capsys):
    shutil.rmtree(kitchen.corpus / kitchen.japanese)
    (kitchen.results / "ledger" / f"{kitchen.japanese}.json").unlink()
    status(kitchen.corpus)
    assert f"{kitchen.japanese}: orphaned" in capsys.readouterr().out
    kitchen.rerun()
    assert not [
        name for name, content in stored(kitchen.corpus).items() if kitchen.japanese in f"{name}{content}"
    ]


def test_footage_without_a_recipe_is_pointed_out(kitchen, capsys):
    (kitchen.corpus / "mystery").mkdir()
    shutil.copy(kitchen.corpus / kitchen.english / "video.mp4", kitchen.corpus / "mystery")
    status(kitchen.corpus)
    assert kitchen.rerun() == {}
    printed = capsys.readouterr()
    assert "mystery: has footage but no recipe" in printed.out
    assert "such as mystery" in printed.err

    for recipe in kitchen.corpus.glob("*/recipe.md"):
        recipe.unlink()
    with pytest.raises(BadInput, match="draft-corpus"):
        run(kitchen.corpus)


@pytest.mark.parametrize("is_mount_point", [False, True])
def test_a_corpus_that_is_away_removes_nothing(kitchen, is_mount_point):
    before = stored(kitchen.corpus)
    shutil.rmtree(kitchen.corpus)
    if is_mount_point:
        kitchen.corpus.mkdir()
    with pytest.raises(BadInput):
        run(kitchen.corpus)
    assert stored(kitchen.corpus) == before


EDITS = {
    "reword": lambda kitchen: (kitchen.corpus / "avocado-toast/recipe.md").write_text(
        "# Toast\n\n1. Slice the avocado.\n2. Toast the bread."
    ),
    "empty": lambda kitchen: (kitchen.corpus / "avocado-toast/recipe.md").write_text(""),
    "unlabel": lambda kitchen: (kitchen.corpus / "avocado-toast/labels.csv").unlink(missing_ok=True),
    "remove": lambda kitchen: shutil.rmtree(kitchen.corpus / "miso-soup", ignore_errors=True),
    "revert": lambda kitchen: shutil.copytree(
        kitchen.folder.with_suffix(".saved") / kitchen.corpus.name, kitchen.corpus, dirs_exist_ok=True
    ),
    "be strict": lambda kitchen: kitchen.configure("[matching]\nmin_presence = 0.999"),
    "lose a table": lambda kitchen: (kitchen.results / "lake/phrases/avocado-toast.parquet").unlink(
        missing_ok=True
    ),
}


@settings(
    max_examples=2,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.lists(st.sampled_from(list(EDITS)), min_size=1, max_size=3), min_size=2, max_size=3))
@example([["reword", "remove"], ["empty"]])
def test_whatever_the_history_the_tables_equal_a_run_from_scratch(kitchen, history):
    kitchen.restore()
    for edits in history:
        for edit in edits:
            EDITS[edit](kitchen)
        run(kitchen.corpus)
    incremental = stored(kitchen.corpus)
    shutil.rmtree(kitchen.results)
    run(kitchen.corpus)
    assert stored(kitchen.corpus) == incremental
