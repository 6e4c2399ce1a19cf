from dataclasses import replace
from pathlib import Path

import click

from assets.catalog import page_graph
from assets.pages import illustrated
from pipelines.commands.updating import update_each
from resources.corpus import Corpus, FolderCorpus, open_corpus
from resources.project import Project
from stepshot.atomic import scratch_folder
from stepshot.errors import BadInput, StepshotError
from stepshot.publish.deliver import check_destination, deliver
from stepshot.publish.exports import EXPORTS
from stepshot.publish.model import ClipTime, IllustratedRecipe
from stepshot.publish.page import folder_url
from stepshot.video.timeline import locate

PAGE_TABLES = ("recipes", "phrase_pictures", "step_pictures", "dish_pictures")


def export(corpus_path: Path, style: str, out: Path, base_url: str | None) -> bool:
    """Whether every recipe was exported."""
    corpus = open_corpus(corpus_path)
    recipe_ids = corpus.recipe_ids()
    # Whatever is wrong with the options is said at once, not after the long work.
    folder_url(base_url)
    _check_out(corpus, style, out)

    project = Project(corpus)
    failed = update_each(project, page_graph(), recipe_ids, share=False)
    recipes = {each: _with_moments(project, each) for each in recipe_ids if each not in failed}
    if not recipes:
        raise StepshotError(f"no recipe could be illustrated, so {out} is unchanged")

    with scratch_folder(project.results / "scratch") as staged:
        EXPORTS[style](recipes, staged, base_url)
        deliver(staged, out, style)
    click.echo(f"{len(recipes)} of {len(recipe_ids)} recipes exported: {out}")
    return not failed


def _check_out(corpus: Corpus, style: str, out: Path) -> None:
    check_destination(out, ["index.html"] if style == "site" else [])
    if isinstance(corpus, FolderCorpus):
        folders = [(corpus.path / recipe_id).resolve() for recipe_id in corpus.recipe_ids()]
        if out.resolve() == corpus.path or any(map(out.resolve().is_relative_to, folders)):
            raise BadInput(out, "would mix the export with the recipes and footage; choose another --out")
    elif style == "site" and out.resolve() == corpus.path:
        raise BadInput(out, "holds the page, which the site's index would replace; choose another --out")


def _with_moments(project: Project, recipe_id: str) -> IllustratedRecipe:
    with project.ledger.lock(recipe_id):
        tables = {name: project.lake.read(name, recipe_id) for name in (*PAGE_TABLES, "recordings")}
    clips = project.footage(recipe_id).value.clips(tables.pop("recordings"))
    recipe = illustrated(**tables)
    moments = tables["step_pictures"].select("camera", "time_s").rows()
    steps = [
        step if time_s is None else replace(step, moment=ClipTime(*locate(clips, camera, time_s)))
        for step, (camera, time_s) in zip(recipe.steps, moments, strict=True)
    ]
    return replace(recipe, steps=steps)
