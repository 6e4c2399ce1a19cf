"""How commands bring tables up to date, and tell the user."""

from functools import lru_cache
from typing import TYPE_CHECKING

import click

from assets.catalog import full_graph
from assets.lineage.graph import Graph
from assets.lineage.orphans import remove_orphans
from pipelines.updater import Updater
from resources.lake import WHOLE_CORPUS
from resources.project import Project

if TYPE_CHECKING:
    from pipelines.batches import Report


def update(project: Project, graph: Graph, recipe_id: str) -> bool:
    """Computes the stale tables of one recipe, or of the whole corpus. Says whether that succeeded."""
    return not update_each(project, graph, [recipe_id], share=False)


def update_each(project: Project, graph: Graph, recipe_ids: list[str], share: bool = True) -> list[str]:
    """Returns the recipes that failed. With `share`, workers compute them, if there is a broker."""

    def tell(report: "Report") -> None:
        recipe_id, failures = report.recipe_id, [f"failed: {error}" for error in report.errors]
        for line in failures or [f"done in {report.seconds:.1f} s", *remarks(project, graph, recipe_id)]:
            click.echo(f"{'The whole corpus' if recipe_id == WHOLE_CORPUS else recipe_id}: {line}", err=True)

    return list(_updater(project, graph).update_each(recipe_ids, tell=tell, share=share))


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
    failed = update_each(project, graph, project.corpus.recipe_ids())
    return not failed and update(project, graph, WHOLE_CORPUS)


@lru_cache(maxsize=1)
def _updater(project: Project, graph: Graph) -> Updater:
    return Updater(project.corpus, graph)
