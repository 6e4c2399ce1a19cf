import json
import os
import shutil
from types import SimpleNamespace

import polars as pl
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from pipelines.batches import split
from pipelines.cluster.shared_folder import check_locks_are_shared
from pipelines.commands.updating import update
from resources import digests
from resources.cache import Cache
from resources.corpus import open_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from resources.settings import Settings, read_settings
from stepshot.errors import BadInput


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(tmp_path))
    monkeypatch.delenv("STEPSHOT_CACHE", raising=False)
    return tmp_path


def test_marts_go_stale_past_a_hundred_recipes(kitchen, monkeypatch):
    """Dagster itself ignores an input with so many partitions."""
    monkeypatch.setattr(digests, "SETTLED_S", -1)  # So that remembered digests are put to the test too.
    project, graph = Project(open_corpus(kitchen.corpus)), full_graph().needed_for("stg_steps")
    rows = pl.read_parquet(project.lake.file("recipes", kitchen.english), glob=False)
    for name in map(str, range(120)):
        shutil.copytree(kitchen.corpus / kitchen.english, kitchen.corpus / name, copy_function=os.link)
        rows.with_columns(recipe_id=pl.lit(name)).write_parquet(project.lake.file("recipes", name))
    assert update(project, graph, WHOLE_CORPUS)
    assert kitchen.rows("select count(distinct recipe_id) from stg_steps") == [(122,)]
    assert Freshness(project, graph, WHOLE_CORPUS).stale() == {}

    (kitchen.corpus / "117" / "recipe.md").unlink()
    (kitchen.corpus / "117" / "recipe.md").write_text("# Leeks\n\n1. Wash the leeks.\n")
    assert update(project, graph, "117")
    assert Freshness(project, graph, WHOLE_CORPUS).stale() == {"stg_steps": "recipes changed"}
    assert update(project, graph, WHOLE_CORPUS)
    assert kitchen.rows("select text from stg_steps where recipe_id = '117'") == [("Wash the leeks.",)]


def test_a_ledger_without_stamps_still_vouches_for_its_tables(kitchen):
    for file in (kitchen.results / "ledger").glob("*.json"):
        entries = json.loads(file.read_text())
        for entry in entries.values():
            del entry["stamps"]
        file.write_text(json.dumps(entries))
    assert kitchen.rerun() == {}


def test_a_file_changed_in_place_is_noticed_even_with_its_size_and_time_put_back(kitchen):
    project, graph = Project(open_corpus(kitchen.corpus)), full_graph().needed_for("recipes")
    (file := project.lake.file("recipes", kitchen.english)).unlink()
    assert update(project, graph, kitchen.english)
    was = file.stat()
    file.write_bytes(file.read_bytes()[::-1])
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert "damaged" in Freshness(project, graph, kitchen.english).stale()["recipes"]


@given(st.integers(0, 300), st.integers(1, 40), st.integers(1, 40))
def test_batches_hold_each_recipe_once_and_are_no_larger_than_a_worker_s_share(recipes, workers, most):
    work = {str(number): [] for number in range(recipes)}
    batches = split(work, Settings(automation={"recipes_per_run": most}), workers)
    assert [each for batch in batches for each in batch] == list(work)
    assert all(0 < len(batch) <= most and len(batch) < recipes / workers + 1 for batch in batches)


def test_the_cache_keeps_to_its_limit_by_dropping_the_oldest(tmp_path):
    cache, keys = Cache(tmp_path / "cache.sqlite", limit_bytes=1e6), list(map(str, range(50)))
    values = cache.through("shelf", keys, lambda missing: ((key, bytes(100_000)) for key in missing))
    assert list(values) == keys
    kept = [key for key in keys if cache.get("shelf", key)]
    assert 8 <= len(kept) <= 10
    assert kept == keys[-len(kept) :]

    Cache(cache.file, limit_bytes=1).put("shelf", "any", b"more than fits")
    assert not any(cache.get("shelf", key) for key in keys)


def test_a_large_file_is_read_by_only_one_of_the_machines_that_share_a_home(home, monkeypatch):
    monkeypatch.setattr(digests, "SETTLED_S", -1)
    (video := home / "video.mp4").write_bytes(bytes(digests.LARGE_BYTES + 1))
    one, other = (digests.FileDigests(Cache(home / name)) for name in ("one", "other"))
    first = one(video)
    with monkeypatch.context() as patch:
        patch.delattr(digests, "read_digest")
        assert other(video) == first
    video.write_bytes(bytes(digests.LARGE_BYTES + 2))
    assert other(video) != first


def test_with_a_broker_no_cache_is_in_the_shared_home(home):
    (home / "settings.toml").write_text(
        "[deployment]\ndatabase = 'postgresql://db/x'\nbroker = 'redis://queue'"
    )
    assert not Project(open_corpus(home / "corpus")).cache.file.is_relative_to(home)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("database = 'postgresql://ann:sesame@db/x'", "PGPASSWORD"),
        ("database = 'postgresql://ann:sesame/1@db/x'", "PGPASSWORD"),
        ("database = 'postgresql://db/x?password=sesame'", "PGPASSWORD"),
        ("broker = 'redis://:sesame@queue'", "STEPSHOT_BROKER_PASSWORD"),
        ("database = 'host=db password=sesame'", "starts with postgresql://"),
        ("database = 'postgresql://ann:sesame'", "port"),
        ("broker = 'redis://queue'", "needs a database"),
    ],
)
def test_an_unsafe_deployment_is_refused_without_repeating_a_password(home, setting, cause):
    (home / "settings.toml").write_text(f"[deployment]\n{setting}")
    with pytest.raises(BadInput, match=cause) as refusal:
        read_settings()
    assert "sesame" not in str(refusal.value)


def test_a_mount_that_keeps_its_locks_to_itself_is_refused(tmp_path, monkeypatch):
    options = {"/": "rw", tmp_path: "rw,vers=3,nolock", tmp_path / "sound": "rw,vers=4.2,local_lock=none"}
    mounts = [SimpleNamespace(mountpoint=str(place), opts=each) for place, each in options.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    check_locks_are_shared(tmp_path / "sound" / "home")
    with pytest.raises(BadInput, match="nolock"):
        check_locks_are_shared(tmp_path / "home")
