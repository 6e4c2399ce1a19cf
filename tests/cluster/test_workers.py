"""`make test-cluster`. The tests share two workers, so those that kill one come after those that need it."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import dagster as dg
import pytest

from benchmarks.kills import stored
from benchmarks.processes import STEPSHOT
from benchmarks.serving import graphql, running, ui, wait_for
from benchmarks.tiny_corpus import grow, recipe_id
from pipelines import liveness
from pipelines.batches import work_of
from pipelines.instance import open_instance
from pipelines.liveness import LOST_TAG
from resources.code_version import ROOT
from resources.corpus import open_corpus
from resources.project import Project

RECIPES = 4


@dataclass
class Cluster:
    folder: Path
    project: Project
    instance: dg.DagsterInstance
    workers: list[subprocess.Popen]
    of_one_process: dict

    @property
    def corpus(self):
        return self.project.corpus.path

    def forget_tables(self):
        for name in ("lake", "files", "ledger"):
            shutil.rmtree(self.project.results / name, ignore_errors=True)

    def run(self, **environment):
        command = [STEPSHOT, "run", self.corpus]
        return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)

    def worker_of(self, run):
        """Which of the workers has the run in its child process."""
        with suppress(KeyError, ProcessLookupError):
            group = os.getpgid(liveness.process_of(run))
            return next((each for each in self.workers if each.pid == group), None)


@pytest.fixture(scope="module")
def cluster(postgres, redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    grow(corpus := folder / "corpus", RECIPES)
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        patch.setenv("STEPSHOT_HOME", str(folder / "home"))
        subprocess.run([STEPSHOT, "run", corpus], check=True)
        of_one_process = stored(corpus)
        shutil.rmtree(folder / "home")

        (folder / "home").mkdir()
        (folder / "home" / "settings.toml").write_text(
            f"[deployment]\ndatabase = '{postgres.address}'\nbroker = '{redis.address}'\nruns_at_once = 2\n"
            "[automation]\nsensor_interval_s = 3\n"
        )
        patch.setenv("PGPASSWORD", postgres.password)
        patch.setenv("STEPSHOT_BROKER_PASSWORD", redis.password)
        patch.setenv("STEPSHOT_CACHE", str(folder / "cache"))
        log = stack.enter_context((folder / "workers.log").open("a"))
        # Each has a cache of its own, as it would on its own machine.
        environments = [
            os.environ | {"STEPSHOT_CACHE": str(folder / name)} for name in ("cache-a", "cache-b")
        ]
        workers = [
            stack.enter_context(running("worker", corpus, env=each, stdout=log, stderr=log))
            for each in environments
        ]
        project = Project(open_corpus(corpus))
        instance = stack.enter_context(open_instance(project))

        def are_ready():
            assert all(each.poll() is None for each in workers), Path(log.name).read_text()
            return len(instance.run_launcher.celery.control.ping()) == len(workers)

        wait_for(are_ready)
        yield Cluster(folder, project, instance, workers, of_one_process)


def test_two_workers_give_the_same_tables_as_one_process(cluster):
    done = cluster.run()
    assert done.returncode == 0, done.stderr
    assert stored(cluster.corpus) == cluster.of_one_process
    runs = cluster.instance.get_runs(dg.RunsFilter(job_name="update_recipes"))
    assert {cluster.worker_of(run) for run in runs} == set(cluster.workers)
    assert not list((cluster.folder / "home").rglob("*.sqlite")) + list(cluster.project.results.rglob("*.db"))


def test_a_worker_killed_mid_recipe_loses_nothing(cluster):
    victim, lake = cluster.workers[0], cluster.project.lake

    def is_mid_recipe():
        started = cluster.instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.STARTED]))
        recipe_ids = {each for run in started if cluster.worker_of(run) is victim for each in work_of(run)}
        return recipe_ids & lake.recipe_ids("keyframes") - lake.recipe_ids("alignments")

    cluster.forget_tables()
    with running("run", cluster.corpus, stderr=subprocess.PIPE, text=True) as head:
        [interrupted] = wait_for(is_mid_recipe, pause_s=0.02)
        os.killpg(victim.pid, signal.SIGKILL)
        printed = head.communicate()[1]
    assert head.returncode == 0, printed
    assert f"{interrupted}: its worker died" in printed
    assert stored(cluster.corpus) == cluster.of_one_process
    [lost] = cluster.instance.get_runs(dg.RunsFilter(tags={LOST_TAG: "true"}))
    assert lost.is_failure


def test_the_ui_s_runs_go_to_the_workers_and_no_password_shows(cluster, postgres, redis):
    log = cluster.folder / "ui.log"
    with log.open("a") as output, ui(cluster.corpus, stdout=output, stderr=output) as address:
        grow(cluster.corpus, RECIPES + 1)
        by_sensor = dg.RunsFilter(tags={"dagster/sensor_name": "new_recipes"})
        [run] = wait_for(lambda: [run for run in cluster.instance.get_runs(by_sensor) if run.is_finished], 1)
        shown = graphql(address, "{ instance { info } }")["instance"]["info"]
    assert run.is_success
    assert cluster.worker_of(run)
    assert recipe_id(RECIPES) in cluster.project.lake.recipe_ids("illustrated_recipes")

    assert redis.address in shown
    events = [cluster.instance.all_logs(each.run_id) for each in cluster.instance.get_runs()]
    files = [file.read_bytes() for file in cluster.folder.rglob("*") if file.is_file()]
    for password in (postgres.password, redis.password):
        assert password not in shown + repr(events)
        assert not any(password.encode() in content for content in files)


def test_ctrl_c_cancels_the_runs_that_are_out(cluster):
    cluster.forget_tables()
    with running("run", cluster.corpus) as head:
        wait_for(lambda: cluster.project.lake.recipe_ids("recordings"), pause_s=0.02)
        out = liveness.unfinished_runs(cluster.instance)
        head.send_signal(signal.SIGINT)
        assert head.wait()
    wait_for(lambda: not liveness.unfinished_runs(cluster.instance))
    ends = {cluster.instance.get_run_by_id(run.run_id).status for run in out}
    assert ends == {dg.DagsterRunStatus.CANCELED}


@pytest.mark.parametrize("variable", ["PGPASSWORD", "STEPSHOT_BROKER_PASSWORD"])
def test_a_wrong_password_is_told_in_one_line(cluster, variable):
    (cluster.project.lake.file("labels", recipe_id(0))).unlink(missing_ok=True)
    [line] = cluster.run(**{variable: "mistyped"}).stderr.splitlines()
    assert "password" in line
    assert "mistyped" not in line


def test_a_worker_with_other_code_computes_nothing(cluster):
    for package in ("assets", "dbt_like_sql", "pipelines", "resources", "stepshot"):
        shutil.copytree(ROOT / package, cluster.folder / "newer" / package)
    (cluster.folder / "newer" / "stepshot" / "novelty.py").touch()
    (labels := cluster.project.lake.file("labels", recipe_id(0))).unlink(missing_ok=True)
    done = cluster.run(PYTHONPATH=str(cluster.folder / "newer"))
    assert done.returncode == 1
    assert "has another release of Stepshot" in done.stderr
    assert not labels.exists()


def test_a_run_that_the_broker_has_lost_is_ended_but_one_that_waits_is_not(cluster, monkeypatch):
    monkeypatch.setattr(liveness, "UNSIGNED_PATIENCE_S", 0)
    os.killpg(cluster.workers[1].pid, signal.SIGKILL)
    cluster.project.lake.file("labels", recipe_id(0)).unlink(missing_ok=True)
    with running("run", cluster.corpus):
        wait_for(cluster.instance.run_launcher.has_backlog)
    waiting = liveness.unfinished_runs(cluster.instance)
    assert any(recipe_id(0) in work_of(run) for run in waiting)

    with cluster.instance.run_launcher.celery.connection_for_write() as connection:
        connection.default_channel.queue_purge(cluster.instance.run_launcher.default_queue)
    assert liveness.unfinished_runs(cluster.instance) == []
