"""Brings one table up to date, so that a fault at any point leaves nothing wrong behind."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import polars as pl

from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.lineage.node import Node
from resources.digests import read_digest, stamp
from resources.ledger import Entry
from resources.project import Project
from stepshot.atomic import scratch_folder
from stepshot.errors import StepshotError, explain


@dataclass(frozen=True)
class Outcome:
    rows: pl.DataFrame
    entry: Entry
    reason: str | None  # Why it was computed, or None if the stored table was fresh.


def refresh(project: Project, graph: Graph, node: Node, recipe_id: str, force: bool = False) -> Outcome:
    with project.ledger.lock(recipe_id):
        state = Freshness(project, graph, recipe_id)
        if reason := state.reason(node) or ("forced" if force else None):
            _require_upstream(state, node)
            try:
                state.entries[node.name] = _compute(state, node)
                project.ledger.write(recipe_id, state.entries)
            except Exception as error:
                project.corpus.recipe_ids()  # Raises if the whole corpus is away, which must remove nothing.
                _withdraw(state, node, explain(error))
                raise
        return Outcome(project.lake.read(node.name, recipe_id), state.entries[node.name], reason)


def _require_upstream(state: Freshness, node: Node) -> None:
    for name in node.upstream:
        if state.graph[name].per_recipe == node.per_recipe and not state.is_intact(name):
            raise StepshotError(f"{node.name} is computed from {name}; materialize that first")


def _compute(state: Freshness, node: Node) -> Entry:
    project, started = state.project, time.perf_counter()
    # Taken first: if an input changes meanwhile, the result is stale and is not mistaken for fresh.
    fingerprint = state.fingerprint(node)
    with scratch_folder(project.results / "scratch") as folder:
        rows = node.table.conform(
            node.compute(*(_argument(state, node, name, folder) for name in node.parameters))
        )
        files = project.lake.write(node.table, state.recipe_id, rows, folder)
    by_name = {file.relative_to(project.results).as_posix(): file for file in files}
    stamps = {name: stamp(file.stat()) for name, file in by_name.items()}
    return Entry(
        fingerprint,
        {name: read_digest(file) for name, file in by_name.items()},
        rows.height,
        round(time.perf_counter() - started, 3),
        datetime.now(UTC).isoformat(timespec="seconds"),
        stamps=stamps,
    )


def _argument(state: Freshness, node: Node, name: str, folder: Path) -> Any:
    if name in node.upstream:
        return state.project.lake.read(name, state.recipe_id)
    return folder if name == "folder" else state.given(name).value


def _withdraw(state: Freshness, node: Node, error: str) -> None:
    """The old rows of a table that failed must not pass for current, nor may what came of them."""
    for name in reversed(state.graph.downstream(node.name)):
        state.project.lake.remove(name, state.recipe_id)
        state.entries.pop(name, None)
    state.entries[node.name] = Entry(error=error, finished_at=datetime.now(UTC).isoformat(timespec="seconds"))
    with suppress(OSError):  # On a full disk, the missing files are record enough.
        state.project.ledger.write(state.recipe_id, state.entries)
