import resource
import shutil
import subprocess
import time

import duckdb
import pytest

from benchmarks.kills import stored
from benchmarks.processes import STEPSHOT
from pipelines.commands.run import run
from pipelines.instance import open_instance
from pipelines.liveness import unfinished_runs
from resources.corpus import open_corpus
from resources.project import Project
from stepshot.errors import BadInput


def start_run(kitchen):
    return subprocess.Popen([STEPSHOT, "run", kitchen.corpus], stderr=subprocess.DEVNULL)


def test_lost_and_damaged_files_are_repaired_and_nothing_else_is_rerun(kitchen):
    clean, lake = stored(kitchen.corpus), kitchen.results / "lake"
    (lake / "keyframes" / f"{kitchen.english}.parquet").unlink()
    (lake / "ingredients" / "ingredients.parquet").write_bytes(b"")
    with (lake / "alignments" / f"{kitchen.japanese}.parquet").open("r+b") as file:
        file.seek(200)
        file.write(b"rot")
    next((kitchen.results / "files" / "phrase_pictures" / kitchen.english).iterdir()).unlink()
    (kitchen.results / "stepshot.duckdb").write_bytes(b"not a database")

    rerun = kitchen.rerun()
    assert rerun == {
        kitchen.english: {"keyframes", "phrase_pictures"},
        kitchen.japanese: {"alignments"},
        None: {"ingredients"},
    }
    assert stored(kitchen.corpus) == clean
    with duckdb.connect(kitchen.results / "stepshot.duckdb") as client:
        assert client.sql("select count(*) from recipes").fetchall() == [(2,)]


def test_a_broken_recipe_fails_alone_and_its_old_results_go(kitchen):
    clean, video = stored(kitchen.corpus), kitchen.corpus / kitchen.english / "video.mp4"
    whole = video.read_bytes()
    video.write_text("not a video")
    kitchen.edit("# ", "# 朝の", f"{kitchen.japanese}/recipe.md")

    assert "illustrated_recipes" in kitchen.rerun(succeeds=False)[kitchen.japanese]
    assert kitchen.rows("select distinct recipe_id from step_pictures") == [(kitchen.japanese,)]
    [(page, error)] = kitchen.rows(
        f"select page, error from corpus_overview where recipe_id = '{kitchen.english}'"
    )
    assert page is None
    assert str(video) in error

    video.write_bytes(whole)
    kitchen.edit("# 朝の", "# ", f"{kitchen.japanese}/recipe.md")
    kitchen.rerun()
    assert stored(kitchen.corpus) == clean


def test_a_killed_run_leaves_nothing_wrong_and_the_next_finishes_it(kitchen):
    clean = stored(kitchen.corpus)
    shutil.rmtree(kitchen.results)
    process = start_run(kitchen)
    while process.poll() is None and not (kitchen.results / "lake/keyframes/avocado-toast.parquet").exists():
        time.sleep(0.01)
    process.kill()
    process.wait()

    left = stored(kitchen.corpus)
    assert left.items() < clean.items()
    with open_instance(Project(open_corpus(kitchen.corpus))) as instance:
        assert unfinished_runs(instance) == []
        assert [each.is_failure for each in instance.get_runs()] == [True]
    assert run(kitchen.corpus)
    assert stored(kitchen.corpus) == clean


def test_two_runs_and_a_duckdb_client_do_not_disturb_each_other(kitchen):
    clean = stored(kitchen.corpus)
    for lost in ("ledger", "dagster"):
        shutil.rmtree(kitchen.results / lost)
    with duckdb.connect(kitchen.results / "stepshot.duckdb") as client:
        runs = [start_run(kitchen), start_run(kitchen)]
        while any(each.poll() is None for each in runs):
            assert client.sql("select count(distinct recipe_id) from step_pictures").fetchall() == [(2,)]
            time.sleep(0.2)
    assert [each.returncode for each in runs] == [0, 0]
    assert stored(kitchen.corpus) == clean


def test_writes_that_fail_as_on_a_full_disk_leave_nothing_wrong(kitchen):
    clean = stored(kitchen.corpus)
    keyframes = kitchen.results / "lake" / "keyframes" / f"{kitchen.english}.parquet"
    room = keyframes.stat().st_size - 1
    keyframes.unlink()
    failed = kitchen.command(
        "run", kitchen.corpus, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert failed.returncode == 1
    assert "Traceback" not in failed.stderr
    assert not keyframes.exists()
    assert run(kitchen.corpus)
    assert stored(kitchen.corpus) == clean


def test_a_lake_from_a_later_release_is_left_alone(kitchen):
    marker = kitchen.results / "lake" / "FORMAT_VERSION"
    assert marker.read_text() == "1\n"
    marker.write_text("2\n")
    with pytest.raises(BadInput, match="newer Stepshot"):
        run(kitchen.corpus)
    assert marker.read_text() == "2\n"
