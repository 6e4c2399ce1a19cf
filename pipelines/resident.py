"""Launches the UI's runs in processes that stay, so that each loads the models once and not for every run."""

import os
import signal
from typing import Any, Self

import dagster as dg
from dagster._cli.api import _execute_run_command_body
from dagster._core.definitions.reconstruct import ReconstructableJob
from dagster._core.instance.ref import InstanceRef
from dagster._core.launcher import LaunchRunContext, RunLauncher
from dagster._serdes import ConfigurableClass, ConfigurableClassData
from dagster._utils.interrupts import capture_interrupts
from loky import get_reusable_executor

from pipelines.liveness import WORKER_TAG, is_alive, process_of, sign, sign_off
from resources.code_version import source_version
from stepshot.language.startup import keep_torch_out_of_spacy

# A worker holds 2 GB of models, which it gives back after so long without a run.
IDLE_S = 300


class ResidentLauncher(RunLauncher, ConfigurableClass):
    def __init__(self, workers: int, inst_data: ConfigurableClassData | None = None) -> None:
        self._workers, self._inst_data = workers, inst_data
        super().__init__()

    @property
    def inst_data(self) -> ConfigurableClassData | None:
        return self._inst_data

    @classmethod
    def config_type(cls) -> dict:
        return {"workers": int}

    @classmethod
    def from_config_value(cls, inst_data: ConfigurableClassData, config_value: Any) -> Self:
        return cls(config_value["workers"], inst_data)

    def launch_run(self, context: LaunchRunContext) -> None:
        # The pool is replaced when its arguments change, so no run gets a worker with outdated code.
        pool = get_reusable_executor(
            self._workers, timeout=IDLE_S, initializer=_settle_in, initargs=(source_version(),)
        )
        pool.submit(_execute, self._instance.get_ref(), context.dagster_run.run_id)

    def terminate(self, run_id: str) -> bool:
        if run := begin_cancelling(self._instance, run_id):
            os.kill(process_of(run), signal.SIGINT)
        return True


def begin_cancelling(instance: dg.DagsterInstance, run_id: str) -> dg.DagsterRun | None:
    """Returns the run if a worker has it, and is yet to be interrupted."""
    if not (run := instance.get_run_by_id(run_id)) or run.is_finished:
        return None
    instance.report_run_canceling(run)
    if (worker := run.tags.get(WORKER_TAG)) and is_alive(instance, worker):
        return run
    instance.report_run_canceled(run)
    return None


def take_run(instance: dg.DagsterInstance, run_id: str) -> None:
    """What a worker that has done other runs must do before the next."""
    sign(instance, run_id)
    # Dagster would use the last run's definitions again, though an SQL file may have been edited since.
    ReconstructableJob.get_definition.cache_clear()
    ReconstructableJob.get_repository_definition.cache_clear()


def _settle_in(_source_version: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Between runs there is nothing to interrupt.
    keep_torch_out_of_spacy()


def _execute(reference: InstanceRef, run_id: str) -> None:
    with capture_interrupts(), dg.DagsterInstance.from_ref(reference) as instance:
        try:
            take_run(instance, run_id)
            _execute_run_command_body(run_id, instance, lambda _: None, set_exit_code_on_failure=False)
        finally:
            sign_off(instance)
