import tempfile
from dataclasses import replace
from pathlib import Path

import click

from assets.pages import illustrated
from pipelines.updater import PAGE, Updater
from resources.corpus import Corpus, FolderCorpus, open_corpus
from resources.project import Project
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

    updater, recipes = Updater(corpus, [PAGE]), {}
    for recipe_id in recipe_ids:
        try:
            updater.update(recipe_id, PAGE)
            recipes[recipe_id] = _with_moments(updater, recipe_id)
        except StepshotError as error:
            click.echo(f"{recipe_id}: left out: {error}", err=True)
    if not recipes:
        raise StepshotError(f"no recipe could be illustrated, so {out} is unchanged")

    with tempfile.TemporaryDirectory(prefix="stepshot-") as staged:
        EXPORTS[style](recipes, Path(staged), base_url)
        deliver(Path(staged), out, style)
    click.echo(f"{len(recipes)} of {len(recipe_ids)} recipes exported: {out}")
    return len(recipes) == len(recipe_ids)


def _check_out(corpus: Corpus, style: str, out: Path) -> None:
    check_destination(out, ["index.html"] if style == "site" else [])
    if isinstance(corpus, FolderCorpus):
        folders = [(corpus.path / recipe_id).resolve() for recipe_id in corpus.recipe_ids()]
        if out.resolve() == corpus.path or any(map(out.resolve().is_relative_to, folders)):
            raise BadInput(out, "would mix the export with the recipes and footage; choose another --out")
    elif style == "site" and out.resolve() == corpus.path:
        raise BadInput(out, "holds the page, which the site's index would replace; choose another --out")


def _with_moments(updater: Updater, recipe_id: str) -> IllustratedRecipe:
    tables = updater.read(recipe_id, [*PAGE_TABLES, "recordings"])
    clips = Project(updater.corpus).footage(recipe_id).value.clips(tables.pop("recordings"))
    recipe = illustrated(**tables)
    moments = tables["step_pictures"].select("camera", "time_s").rows()
    steps = [
        step if time_s is None else replace(step, moment=ClipTime(*locate(clips, camera, time_s)))
        for step, (camera, time_s) in zip(recipe.steps, moments, strict=True)
    ]
    return replace(recipe, steps=steps)
