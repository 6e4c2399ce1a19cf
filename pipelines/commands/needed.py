"""For commands that need one table, and not the whole corpus, to be up to date."""

from functools import cache

import click

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from assets.lineage.orphans import remove_orphans
from pipelines.runner import Runner
from resources.lake import WHOLE_CORPUS
from resources.project import Project


def compute_only(project: Project, table: str) -> bool:
    """Whether everything succeeded. A table over the whole corpus is not computed from a part of it."""
    everything = full_graph()
    remove_orphans(project, everything)
    graph = everything.needed_for(table)
    runner = cache(lambda: Runner(project, graph))

    def update(recipe_id: str) -> bool:
        stale = Freshness(project, graph, recipe_id).stale()
        errors = runner().materialize(recipe_id, stale).errors if stale else []
        for error in errors:
            click.echo(f"{table if recipe_id == WHOLE_CORPUS else recipe_id}: failed: {error}", err=True)
        return not errors

    succeeded = [update(recipe_id) for recipe_id in project.corpus.recipe_ids()]
    return all(succeeded) and update(WHOLE_CORPUS)
