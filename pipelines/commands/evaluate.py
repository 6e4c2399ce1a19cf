from pathlib import Path

import click

from pipelines.commands.evaluated_recipe import recipe_report
from pipelines.commands.needed import compute_only
from pipelines.commands.run import run
from resources.corpus import open_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.atomic import scratch_folder
from stepshot.errors import BadInput
from stepshot.evaluation.report import write_report
from stepshot.evaluation.tables import summary
from stepshot.publish.deliver import check_destination, deliver

SUMMARISED = ("label_coverage", "metrics", "annotator_agreement", "misses")


def evaluate(corpus: Path, out: Path | None) -> bool:
    """Whether everything succeeded. A recipe that fails is scored as having missed."""
    project = Project(open_corpus(corpus))
    out = out or project.results / "evaluation"
    check_destination(out, ["index.html"])
    # Labels cost little to read, so a fault in them is told before the long work, and is never scored.
    if not compute_only(project, "labels"):
        return False
    recipe_ids = project.corpus.recipe_ids()
    if not (labelled := [each for each in recipe_ids if project.lake.read("labels", each).height]):
        raise BadInput(corpus, "has no labels; put a labels.csv beside a recipe, or use `stepshot review`")

    succeeded = run(corpus)
    if not all(project.lake.file(mart, WHOLE_CORPUS).exists() for mart in SUMMARISED):
        return False
    tables = summary(*(project.lake.read(mart, WHOLE_CORPUS).to_dicts() for mart in SUMMARISED))
    for table in tables:
        click.echo(f"\n{table.as_text()}")

    failed = [each for each in labelled if any(entry.error for entry in project.ledger.read(each).values())]
    recipes = (recipe_report(project, each) for each in labelled if each not in failed)
    with scratch_folder(project.results / "scratch") as staged:
        write_report(staged, project.corpus.path.name, tables, recipes, failed)
        deliver(staged, out, "evaluation")
    click.echo(f"\nReport: {out / 'index.html'}")
    return succeeded
