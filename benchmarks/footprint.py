"""What a real recipe costs a worker that has its models loaded: time, memory and each kind of storage.

python -m benchmarks.footprint RECIPE_FOLDER...
"""

import os
import resource
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from assets.catalog import full_graph
from benchmarks.tiny_corpus import grow, recipe_id
from pipelines.commands.updating import update_each
from resources.corpus import open_corpus
from resources.project import Project


def files_in(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_file()]


def database_bytes(file: Path) -> int:
    """Without its write-ahead log, which does not grow."""
    with closing(sqlite3.connect(file)) as database:
        return database.execute(
            "select page_count * page_size from pragma_page_count, pragma_page_size"
        ).fetchone()[0]


def spent(project: Project) -> dict[str, float]:
    stored = {name: files_in(project.results / name) for name in ("lake", "files", "ledger")}
    return {
        "Seconds": time.perf_counter(),
        "CPU seconds": time.process_time(),
        **{f"MB in {name}/": sum(file.stat().st_size for file in stored[name]) / 1e6 for name in stored},
        "Files": sum(map(len, stored.values())),
        "MB in the frame cache": database_bytes(project.cache.file) / 1e6,
        "MB of Dagster's history": sum(map(database_bytes, project.results.glob("dagster/**/*.db"))) / 1e6,
    }


if __name__ == "__main__":
    folders = [Path(name).resolve() for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["STEPSHOT_HOME"] = f"{scratch}/home"
        grow(corpus := Path(scratch, "corpus"), 1)
        for folder in folders:
            (corpus / folder.name).symlink_to(folder)
        project, graph = Project(open_corpus(corpus)), full_graph()
        assert not update_each(project, graph, [recipe_id(0)])  # Loads the models.
        before = spent(project)
        assert not update_each(project, graph, [folder.name for folder in folders])
        for name, after in spent(project).items():
            print(f"| {name} | {(after - before[name]) / len(folders):.2f} |")
    print(f"| Peak GB | {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} |")
