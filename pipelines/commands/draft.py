import shlex
from pathlib import Path

import click
import polars as pl

from pipelines.updater import Updater
from resources.corpus import CorpusOfOne, is_corpus, open_corpus
from resources.draft import VideoToDraft
from resources.home import remember_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.draft.saving import FILE_NAME, check_no_recipe_is_lost, save_draft
from stepshot.errors import BadInput, StepshotError
from stepshot.publish.deliver import check_destination, deliver
from stepshot.video.recording import probe_recording


def draft(videos: list[Path], out: Path, choices: dict[str, str]) -> None:
    # Whatever is wrong with the input is said at once, not after the long work.
    clips = probe_recording(videos)
    if is_corpus(out):
        raise BadInput(out, "holds recipe folders; give the draft a folder of its own")
    check_destination(out, ["index.html", "recipe.json"])
    check_no_recipe_is_lost(out)

    corpus = VideoToDraft(
        out.resolve(), out.resolve() / FILE_NAME, [each.absolute() for each in videos], choices
    )
    [result] = _fresh_drafts(Project(corpus)).to_dicts()
    if result["error"]:
        raise StepshotError(result["error"])
    for clip in clips:
        if clip.warning:
            click.echo(f"{clip.path.name}: {clip.warning}", err=True)

    save_draft(result["markdown"], out)
    deliver(Path(result["page"]).parent, out)
    corpus.save()
    remember_corpus(out)
    click.echo(f"Drafted {_steps(result)}: {out / FILE_NAME}, {out / 'index.html'}")
    again = shlex.join(map(str, ["stepshot", "illustrate", out / FILE_NAME, *videos, "--out", out]))
    click.echo(f"Once you have corrected it, renew the page with: {again}", err=True)


def draft_corpus(corpus: Path, to_save: list[str]) -> bool:
    """Whether every folder has a draft or, if some are to be saved, whether those have."""
    project = Project(open_corpus(corpus))
    if isinstance(project.corpus, CorpusOfOne):
        raise BadInput(corpus, "holds one recipe's page; give a corpus, or use `stepshot draft VIDEO`")
    project.corpus.recipe_ids()  # Raises if it is no corpus.
    folders = project.corpus.without_recipe()
    to_save = [Path(each).name for each in to_save]
    if strangers := [each for each in to_save if each not in folders]:
        raise BadInput(
            corpus / strangers[0], "is not a folder with footage and no recipe, so it has no draft"
        )

    drafts = _fresh_drafts(project)
    remember_corpus(corpus)
    results = [each for each in drafts.to_dicts() if each["folder"] in (to_save or folders)]
    for result in results:
        if result["error"]:
            click.echo(f"{result['folder']}: failed: {result['error']}", err=True)
        elif to_save:
            save_draft(result["markdown"], corpus / result["folder"])
            click.echo(f"{result['folder']}: saved as {corpus / result['folder'] / FILE_NAME}")
        else:
            click.echo(f"{result['folder']}: {_steps(result)}: {result['page']}")
    if not to_save:
        hint = "`--save FOLDER` makes a draft that folder's recipe."
        click.echo(hint if folders else "Every folder with footage has a recipe.", err=True)
    return not any(result["error"] for result in results)


def _fresh_drafts(project: Project) -> pl.DataFrame:
    Updater(project.corpus, ["drafts"]).update(WHOLE_CORPUS)
    return project.lake.read("drafts", WHOLE_CORPUS)


def _steps(result: dict) -> str:
    return "1 step" if result["steps"] == 1 else f"{result['steps']} steps"
