import shutil
from pathlib import Path

import click
import polars as pl

from assets.catalog import python_nodes
from assets.lineage.graph import Graph
from pipelines.commands.updating import remarks, update_each
from pipelines.updater import Updater
from resources.corpus import Corpus, CorpusOfOne, is_corpus, open_corpus
from resources.project import Project
from stepshot.atomic import scratch_folder
from stepshot.errors import BadInput
from stepshot.memorability.sheet import clock, summary_sheet
from stepshot.publish.deliver import check_destination, deliver
from stepshot.video.recording import probe_recording

SUMMARIES = "video_summaries"
SHEET = "summary.jpg"


def summarize(sources: list[Path], out: Path) -> bool:
    """Whether every recording has its summary."""
    project = Project(_corpus_of(sources))
    if is_corpus(out) or out.resolve() in (source.resolve() for source in sources if _is_stills(source)):
        raise BadInput(out, "holds recipe folders or stills; give the summary a folder of its own")
    check_destination(out, [SHEET])

    graph, recipe_ids = Graph(python_nodes()).needed_for(SUMMARIES), project.corpus.recipe_ids()
    if isinstance(project.corpus, CorpusOfOne):
        Updater(project.corpus, graph).update(recipe_ids[0])
        for remark in remarks(project, graph, recipe_ids[0]):
            click.echo(remark, err=True)
        _deliver(project, recipe_ids[0], out)
        return True
    failed = update_each(project, graph, recipe_ids)
    for recipe_id in (each for each in recipe_ids if each not in failed):
        _deliver(project, recipe_id, out / recipe_id)
    return not failed


def _corpus_of(sources: list[Path]) -> Corpus:
    if len(sources) == 1 and sources[0].is_dir() and not _is_stills(sources[0]):
        return open_corpus(sources[0])
    probe_recording(sources)  # Whatever is wrong with a video is said at once.
    # Known by its first video, since `--out` may be a page's folder, which has results of its own.
    # No table that a summary needs reads the recipe.
    return CorpusOfOne(sources[0].resolve(), Path(), [source.absolute() for source in sources])


def _is_stills(path: Path) -> bool:
    return path.is_dir() and not is_corpus(path) and not isinstance(open_corpus(path), CorpusOfOne)


def _deliver(project: Project, recipe_id: str, folder: Path) -> None:
    with project.ledger.lock(recipe_id), scratch_folder(project.results / "scratch") as staged:
        _write(frames := project.lake.read(SUMMARIES, recipe_id), staged)
        deliver(staged, folder, "summary")
    click.echo(f"{folder / SHEET}: {', '.join(map(clock, frames['time_s']))}")


def _write(frames: pl.DataFrame, folder: Path) -> None:
    (folder / "summary").mkdir()
    names = [f"summary/{place}.jpg" for place in frames["place"]]
    for picture, name in zip(frames["picture"], names, strict=True):
        shutil.copyfile(picture, folder / name)
    frames.with_columns(picture=pl.Series(names)).write_json(folder / "summary.json")
    (folder / SHEET).write_bytes(summary_sheet(frames.select("picture", "time_s").rows()))
