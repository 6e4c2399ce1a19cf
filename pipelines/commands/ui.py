import glob
import os
import sys
from pathlib import Path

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


def ui(corpus: Path, port: int) -> None:
    if glob.has_magic(str(home())):
        raise BadInput(home(), "Dagster cannot start in a path with [, * or ?; set STEPSHOT_HOME to another")
    project = Project(open_corpus(corpus))
    remove_orphans(project, full_graph())
    with open_instance(project) as instance:
        sync_partitions(instance, project.corpus.recipe_ids())
        folder = instance.root_directory
    remember_corpus(corpus)
    write_atomically(Path(folder) / "workspace.yaml", WORKSPACE)

    click.echo(f"Starting the Dagster UI at http://127.0.0.1:{port}; stop it with Ctrl+C.", err=True)
    settings = {
        "DAGSTER_HOME": folder,
        "STEPSHOT_CORPUS": str(project.corpus.path),
        "STEPSHOT_HOME": str(home()),
    }
    # Dagster imports from its working folder and reads .env there, so that must not be the user's.
    os.chdir(folder)
    command = [sys.executable, *f"-Wignore -m dagster dev -h 127.0.0.1 -p {port} --log-level warning".split()]
    os.execve(sys.executable, command, os.environ | settings)
