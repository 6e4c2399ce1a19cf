"""How commands bring tables up to date, and tell the user."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING

import click

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.lineage.orphans import remove_orphans
from resources.lake import WHOLE_CORPUS
from resources.project import Project

if TYPE_CHECKING:
    from pipelines.runner import Runner


def update(project: Project, graph: Graph, recipe_id: str) -> bool:
    """Computes the stale tables of one recipe, or of the whole corpus. Says whether that succeeded."""
    if not (stale := Freshness(project, graph, recipe_id).stale()):
        return True
    started = time.perf_counter()
    errors = _runner(project, graph).materialize(recipe_id, stale)
    done = f"done in {time.perf_counter() - started:.1f} s"
    for line in [f"failed: {error}" for error in errors] or [done, *remarks(project, graph, recipe_id)]:
        click.echo(f"{'The whole corpus' if recipe_id == WHOLE_CORPUS else recipe_id}: {line}", err=True)
    return not errors


def remarks(project: Project, graph: Graph, recipe_id: str) -> list[str]:
    """What the user should know of results that were computed all the same."""
    return [
        check.remark.format_map(row)
        for node in graph
        for check in node.checks
        if check.remark and project.lake.file(node.name, recipe_id).exists()
        for row in check.offenders(project.lake.read(node.name, recipe_id)).to_dicts()
    ]


def compute_only(project: Project, table: str) -> bool:
    """Whether everything succeeded. A table over the whole corpus is not computed from a part of it."""
    everything = full_graph()
    remove_orphans(project, everything)
    graph = everything.needed_for(table)
    succeeded = [update(project, graph, recipe_id) for recipe_id in project.corpus.recipe_ids()]
    return all(succeeded) and update(project, graph, WHOLE_CORPUS)


@lru_cache(maxsize=1)
def _runner(project: Project, graph: Graph) -> "Runner":
    """Dagster takes a second to load, which a run with nothing to do is spared."""
    from pipelines.runner import Runner

    return Runner(project, graph)
