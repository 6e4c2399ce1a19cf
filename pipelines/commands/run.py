import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.lineage.orphans import remove_orphans
from resources.corpus import open_corpus
from resources.home import remember_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project

if TYPE_CHECKING:
    from pipelines.runner import Runner


def run(corpus: Path) -> bool:
    """Whether everything succeeded."""
    project, graph = Project(open_corpus(corpus)), full_graph()
    recipe_ids = project.corpus.recipe_ids()
    remember_corpus(corpus)
    for recipe_id in remove_orphans(project, graph):
        click.echo(f"{recipe_id}: removed", err=True)
    project.lake.create(graph.recipe_tables())
    project.warehouse.publish_views()

    failed = [each for each in recipe_ids if not _update(project, graph, each, each)]
    marts_succeeded = _update(project, graph, WHOLE_CORPUS, "SQL models")
    tests_passed = _report_tests(project, graph)
    click.echo(f"{len(recipe_ids) - len(failed)} of {len(recipe_ids)} recipes are up to date.", err=True)
    click.echo(
        f"Tables: {project.warehouse.file}\nPages:  {project.lake.attachments('illustrated_recipes', '')}",
        err=True,
    )
    return marts_succeeded and tests_passed and not failed


def _update(project: Project, graph: Graph, recipe_id: str, label: str) -> bool:
    if not (stale := Freshness(project, graph, recipe_id).stale()):
        return True
    started = time.perf_counter()
    report = _runner(project, graph).materialize(recipe_id, stale)
    for line in report.errors or [f"done in {time.perf_counter() - started:.1f} s"]:
        click.echo(f"{label}: {'failed: ' if report.errors else ''}{line}", err=True)
    for warning in report.warnings:
        click.echo(f"{label}: {warning}", err=True)
    return not report.errors


def _report_tests(project: Project, graph: Graph) -> bool:
    entries = project.ledger.read(WHOLE_CORPUS)
    failing = [
        node.name for node in graph if node.tested and node.name in entries and entries[node.name].rows
    ]
    for name in failing:
        click.echo(f"The SQL test {name} fails; `stepshot sql 'from {name}'` shows where.", err=True)
    return not failing


@cache
def _runner(project: Project, graph: Graph) -> "Runner":
    """Dagster takes a second to load, which a run with nothing to do is spared."""
    from pipelines.runner import Runner

    return Runner(project, graph)
