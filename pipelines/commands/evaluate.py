from collections.abc import Iterator
from pathlib import Path

import click

from pipelines.commands.evaluated_recipe import recipe_report
from pipelines.commands.run import run
from pipelines.commands.updating import compute_only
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
    """Whether everything succeeded. The recipes that did are scored even if others failed."""
    project = Project(open_corpus(corpus))
    out = out or project.results / "evaluation"
    check_destination(out, ["index.html"])
    if not any(map(project.corpus.labels_file, project.corpus.recipe_ids())):
        # The review page may have made some. If not, that is told before the long work.
        compute_only(project, "labels")
        _labelled_recipes(project)

    succeeded = run(corpus)
    labelled = _labelled_recipes(project)
    if not all(project.lake.file(mart, WHOLE_CORPUS).exists() for mart in (*SUMMARISED, "stray_labels")):
        return False
    tables = summary(*(project.lake.read(mart, WHOLE_CORPUS).to_dicts() for mart in SUMMARISED))
    for table in tables:
        click.echo(f"\n{table.as_text()}")

    ledgers = {each: project.ledger.read(each).values() for each in project.corpus.recipe_ids()}
    failed = [each for each, entries in ledgers.items() if any(entry.error for entry in entries)]
    for caveat in (caveats := list(_caveats(project, failed))):
        click.echo(f"\n{caveat}")
    recipes = (recipe_report(project, each) for each in labelled if each not in failed)
    with scratch_folder(project.results / "scratch") as staged:
        write_report(staged, project.corpus.path.name, tables, recipes, caveats)
        deliver(staged, out, "evaluation")
    click.echo(f"\nReport: {out / 'index.html'}")
    return succeeded


def _caveats(project: Project, failed: list[str]) -> Iterator[str]:
    scored = project.lake.recipe_ids("labels")
    for recipe_id in failed:
        fate = "steps without a pick count as missed" if recipe_id in scored else "labels are left out"
        yield f"{recipe_id} failed, so its {fate}."
    if strays := project.lake.read("stray_labels", WHOLE_CORPUS)["recipe_id"].unique().sort().to_list():
        yield (
            f"Labels of {', '.join(strays)} name a step, phrase or camera that does not exist, and count as "
            "missed. The table stray_labels lists them."
        )


def _labelled_recipes(project: Project) -> list[str]:
    read = sorted(project.lake.recipe_ids("labels"))
    if labelled := [each for each in read if project.lake.read("labels", each).height]:
        return labelled
    raise BadInput(
        project.corpus.path,
        "has no labels to use; put a labels.csv beside a recipe, or use `stepshot review`",
    )
