from collections import defaultdict
from pathlib import Path

import click

from assets.catalog import full_graph
from assets.lineage.freshness import NEW, Freshness
from assets.lineage.orphans import orphaned_recipes, orphaned_tables
from resources.corpus import open_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project


def status(corpus: Path) -> None:
    project, graph = Project(open_corpus(corpus)), full_graph()
    stale = {each: Freshness(project, graph, each).stale() for each in project.corpus.recipe_ids()}
    for recipe_id, reasons in stale.items():
        _show(recipe_id, reasons)
    for folder in project.corpus.without_recipe():
        click.echo(f"{folder}: has footage but no recipe; `stepshot draft-corpus` drafts one")
    for recipe_id in orphaned_recipes(project, graph):
        click.echo(f"{recipe_id}: orphaned, since its recipe is gone from the corpus")

    changing = frozenset(table for reasons in stale.values() for table in reasons)
    _show("The whole corpus", Freshness(project, graph, WHOLE_CORPUS).stale(changing))
    for table in orphaned_tables(project, graph):
        click.echo(f"{table}: orphaned, since its model is gone")
    click.echo(f"{sum(not reasons for reasons in stale.values())} of {len(stale)} recipes are up to date.")


def _show(label: str, reasons: dict[str, str]) -> None:
    if set(reasons.values()) == {NEW} and ("recipes" in reasons or "computations" in reasons):
        click.echo(f"{label}: new")
    elif reasons:
        click.echo(f"{label}: stale")
        tables = defaultdict(list)
        for table, reason in reasons.items():
            tables[reason].append(table)
        for reason, names in tables.items():
            click.echo(f"  {', '.join(names)}: {reason}")
