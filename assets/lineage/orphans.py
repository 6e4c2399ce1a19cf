"""Results whose recipe or model is gone."""

import time

from assets.lineage.graph import Graph
from resources.project import Project
from stepshot.atomic import SCRATCH_PREFIX, remove

# No single table takes this long, so an older scratch folder was left by a process that was killed.
ABANDONED_AFTER_S = 24 * 3600


def orphaned_recipes(project: Project, graph: Graph) -> list[str]:
    """Raises if the corpus cannot be listed, so a missing or unmounted folder orphans nothing."""
    stored = set(project.ledger.recipe_ids()).union(
        *(project.lake.recipe_ids(table.name) for table in graph.recipe_tables())
    )
    return sorted(stored - set(project.corpus.recipe_ids()))


def orphaned_tables(project: Project, graph: Graph) -> list[str]:
    return [table for table in project.warehouse.tables() if table not in graph]


def remove_orphans(project: Project, graph: Graph) -> list[str]:
    """Returns the recipes that were removed."""
    recipe_ids = orphaned_recipes(project, graph)
    for recipe_id in recipe_ids:
        with project.ledger.lock(recipe_id):
            for node in graph:
                if node.per_recipe:
                    project.lake.remove(node.name, recipe_id)
            project.ledger.file(recipe_id).unlink(missing_ok=True)
    for table in orphaned_tables(project, graph):
        remove(project.lake.folder / table)
        remove(project.results / "packs" / table)
    for scratch in project.results.glob(f"scratch/{SCRATCH_PREFIX}*"):
        if time.time() - scratch.stat().st_mtime > ABANDONED_AFTER_S:
            remove(scratch)
    return recipe_ids
