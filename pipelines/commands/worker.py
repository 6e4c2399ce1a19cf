import os
import socket
from pathlib import Path

import click

from pipelines.commands.ui import become
from pipelines.instance import open_instance
from resources.corpus import open_corpus
from resources.home import home
from resources.project import Project
from stepshot.errors import BadInput


def worker(corpus: Path) -> None:
    project = Project(open_corpus(corpus))
    if not project.settings.deployment.broker:
        raise BadInput(home() / "settings.toml", "names no broker and database under [deployment]")
    project.corpus.recipe_ids()  # Says so if this machine cannot see the corpus.
    with open_instance(project) as instance:
        from pipelines.cluster.launcher import ClusterLauncher

        launcher = instance.run_launcher
        assert isinstance(launcher, ClusterLauncher)
        launcher.has_backlog()  # Says at once if the broker cannot be reached.

    click.echo(f"Computing recipes of {project.corpus.path} as they come; stop with Ctrl+C.", err=True)
    # One run at a time, since the models use every core. A child that stays runs it, and keeps them.
    options = ["--concurrency=1", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    names = [f"--queues={launcher.default_queue}", f"--hostname={os.getpid()}@{socket.gethostname()}"]
    become(project, "celery", "--quiet", "--app=pipelines.cluster.app", "worker", *options, *names)
