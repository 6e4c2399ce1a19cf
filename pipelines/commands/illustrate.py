from pathlib import Path

import click

from assets.catalog import page_graph
from pipelines.commands.updating import remarks
from pipelines.preloading import LOADER, preload_encoders
from pipelines.updater import Updater
from resources.corpus import CorpusOfOne, is_corpus
from resources.home import remember_corpus
from resources.project import Project
from stepshot.errors import BadInput
from stepshot.language.entities.find import load_pipeline
from stepshot.publish.deliver import check_destination, deliver
from stepshot.recipes.read import read_recipe
from stepshot.video.recording import probe_recording


def illustrate(recipe: Path, videos: list[Path], out: Path) -> None:
    # Whatever is wrong with the input is said at once, not after the long work.
    language = read_recipe(recipe).language
    probe_recording(videos)
    if is_corpus(out):
        raise BadInput(out, "holds recipe folders; give the page a folder of its own")
    check_destination(out, ["index.html", "recipe.json"])

    corpus = CorpusOfOne(out.resolve(), recipe.absolute(), [video.absolute() for video in videos])
    project, graph, [recipe_id] = Project(corpus), page_graph(), corpus.recipe_ids()
    updater = Updater(corpus, graph)
    if stale := updater.stale(recipe_id):
        preload_encoders(project, recipe_id, stale.keys() - {"second_looks"})  # That is needed last.
        updater.runner()
        if "entities" in stale and language in ("en", "ja"):
            LOADER.submit(load_pipeline, language, project.settings.language.english)
        preload_encoders(project, recipe_id, stale)
        updater.update(recipe_id)
    for remark in remarks(project, graph, recipe_id):
        click.echo(remark, err=True)

    result = project.lake.read("illustrated_recipes", recipe_id).row(0, named=True)
    deliver(Path(result["page"]).parent, out)
    corpus.save()
    remember_corpus(out)
    click.echo(f"{result['pictured_steps']} of {result['steps']} steps have a picture: {out / 'index.html'}")
