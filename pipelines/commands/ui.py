import glob
import os
import sys
from pathlib import Path
from typing import NoReturn

import click

from assets.catalog import full_graph
from assets.lineage.orphans import remove_orphans
from pipelines.instance import open_instance, sync_partitions
from resources.corpus import open_corpus
from resources.home import home, remember_corpus
from resources.project import Project
from stepshot.atomic import write_atomically
from stepshot.errors import BadInput

WORKSPACE = """\
load_from:
  - python_module: {module_name: pipelines.definitions, location_name: stepshot}
"""
# Dagster's own limit of a minute is too short just to list 50,000 folders over a network.
TICK_LIMITS_S = {f"DAGSTER_{kind}_GRPC_TIMEOUT_SECONDS": "600" for kind in ("SCHEDULE", "SENSOR")}


def ui(corpus: Path, port: int) -> None:
    project = Project(open_corpus(corpus))
    remove_orphans(project, full_graph())
    with open_instance(project) as instance:
        sync_partitions(instance, project.corpus.recipe_ids())
        write_atomically(Path(instance.root_directory) / "workspace.yaml", WORKSPACE)
    remember_corpus(corpus)
    click.echo(f"Starting the Dagster UI at http://127.0.0.1:{port}; stop it with Ctrl+C.", err=True)
    become(project, "dagster", "dev", "-h", "127.0.0.1", "-p", str(port), "--log-level", "warning")


def become(project: Project, module: str, *arguments: str) -> NoReturn:
    """Replaces this process with a Python program that finds the corpus's instance in its environment."""
    if glob.has_magic(str(home())):
        raise BadInput(home(), "Dagster cannot start in a path with [, * or ?; set STEPSHOT_HOME to another")
    folder = project.results / "dagster"
    places = {"DAGSTER_HOME": folder, "STEPSHOT_CORPUS": project.corpus.path, "STEPSHOT_HOME": home()}
    if "STEPSHOT_CACHE" in os.environ:
        places["STEPSHOT_CACHE"] = project.cache.file.parent
    environment = TICK_LIMITS_S | dict(os.environ) | {name: str(path) for name, path in places.items()}
    # Dagster imports from its working folder and reads .env there, so that must not be the user's.
    os.chdir(folder)
    os.execve(sys.executable, [sys.executable, "-Wignore", "-m", module, *arguments], environment)
