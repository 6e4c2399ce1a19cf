"""dagster-celery's run launcher, set up for runs that are long and workers that may die."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg
from dagster._core.launcher import LaunchRunContext
from dagster_celery.launcher import CeleryRunLauncher
from kombu.exceptions import OperationalError
from redis import RedisError

from pipelines.resident import begin_cancelling
from resources.code_version import source_version
from resources.digests import digest
from resources.settings.deployment import BROKER_PASSWORD
from stepshot.errors import StepshotError

INSTALLATION_TAG = "stepshot/installation"

# dagster-celery declares its task anew for every run that it launches.
warnings.filterwarnings("ignore", "Task name 'execute_job' is already registered")


class ClusterLauncher(CeleryRunLauncher):
    def __init__(self, **config: Any) -> None:
        config["backend"] = None
        super().__init__(**config)
        self.celery.conf.update(
            # Not in the instance's configuration, which is written to a file and shown in the UI.
            broker_password=os.environ.get(BROKER_PASSWORD),
            task_ignore_result=True,  # Dagster's database says how a run went.
            # A run that a busy worker had reserved would wait for it while others are idle, or die with it.
            worker_disable_prefetch=True,
            worker_prefetch_multiplier=1,
            worker_redirect_stdouts=False,
        )

    def launch_run(self, context: LaunchRunContext) -> None:
        expected = {INSTALLATION_TAG: installation(self._instance)}
        self._instance.add_run_tags(context.dagster_run.run_id, expected)
        with self._broker_errors():
            super().launch_run(context)

    def terminate(self, run_id: str) -> bool:
        return super().terminate(run_id) if begin_cancelling(self._instance, run_id) else True

    def has_backlog(self) -> bool:
        """Whether runs are waiting for a worker."""
        with self._broker_errors(), self.celery.connection_for_write() as connection:
            connection.ensure_connection(max_retries=1)
            return connection.default_channel.queue_declare(self.default_queue).message_count > 0

    @contextmanager
    def _broker_errors(self) -> Iterator[None]:
        try:
            yield
        except (OperationalError, RedisError) as error:
            raise StepshotError(f"{self.broker}: {error}") from None


def installation(instance: dg.DagsterInstance) -> str:
    """Workers must have the same code, and see the results at the same path, or their tables would differ."""
    return digest([source_version(), instance.root_directory])
