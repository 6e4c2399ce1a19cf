from pathlib import Path

import click

from assets.catalog import full_graph
from assets.lineage.graph import Graph
from assets.lineage.orphans import remove_orphans
from pipelines.commands.updating import update, update_each
from resources.corpus import open_corpus
from resources.home import remember_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.errors import BadInput


def run(corpus: Path) -> bool:
    """Whether everything succeeded."""
    project, graph = Project(open_corpus(corpus)), full_graph()
    recipe_ids = project.corpus.recipe_ids()
    if not recipe_ids:
        raise BadInput(corpus, "holds footage but no recipes; `stepshot draft-corpus` drafts them")
    remember_corpus(corpus)
    for recipe_id in remove_orphans(project, graph):
        click.echo(f"{recipe_id}: removed", err=True)
    project.lake.create(graph.recipe_tables())
    project.views_file.publish()

    failed = update_each(project, graph, recipe_ids)
    corpus_succeeded = [update(project, graph, WHOLE_CORPUS), _report_tests(project, graph)]
    click.echo(f"{len(recipe_ids) - len(failed)} of {len(recipe_ids)} recipes are up to date.", err=True)
    click.echo(f"Tables: {project.views_file.path}", err=True)
    click.echo(f"Pages:  {project.lake.attachments('illustrated_recipes', '')}", err=True)
    if folders := project.corpus.without_recipe():
        click.echo(
            f"No recipe in {len(folders)} of the folders with footage, such as {folders[0]}; "
            "`stepshot draft-corpus` drafts them.",
            err=True,
        )
    return not failed and all(corpus_succeeded)


def _report_tests(project: Project, graph: Graph) -> bool:
    entries = project.ledger.read(WHOLE_CORPUS)
    failing = [
        node.name for node in graph if node.tested and node.name in entries and entries[node.name].rows
    ]
    for name in failing:
        click.echo(f"The SQL test {name} fails; `stepshot sql 'from {name}'` shows where.", err=True)
    return not failing
