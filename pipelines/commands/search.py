import os
from pathlib import Path

import click
import duckdb
import polars as pl

from pipelines.commands.results import checked_style, write_result
from pipelines.search.searcher import Searcher
from resources.corpus import open_corpus
from resources.home import last_corpus
from resources.project import Project
from stepshot.errors import StepshotError
from stepshot.recipes.files import find_recipe
from stepshot.recipes.read import READERS
from stepshot.search.questions import is_question, read_question
from stepshot.video.files import PICTURE_SUFFIXES

USUAL_LIMIT = 10


def search(
    kind: str,
    query: str,
    among: Path | None,
    corpus: Path | None,
    limit: int | None,
    model: str | None,
    style: str | None,
    out: Path | None,
) -> None:
    kind, style = kind_of(query) if kind == "any" else kind, checked_style(style, out)
    if among and kind != "recipe":
        raise StepshotError("--among ranks photos for a recipe; name one with --recipe")
    if model and kind not in ("photo", "recipe"):
        raise StepshotError("--model compares recipes with photos; name one with --photo or --recipe")
    searcher = Searcher(Project(open_corpus(corpus or last_corpus())), model)
    match kind:
        case "photo":
            rows = searcher.recipes(Path(query), limit or USUAL_LIMIT)
        case "recipe":
            rows = searcher.photos(recipe_named(query, searcher), limit or USUAL_LIMIT, among)
        case "ask":
            rows = _answers(searcher, query)[:limit]
        case _:
            rows = searcher.moments(query, limit or USUAL_LIMIT)
    with duckdb.connect() as connection:
        write_result(connection.from_arrow(rows.to_arrow()), style, out)


def kind_of(query: str) -> str:
    """By the text alone, so that a mistyped file name is an error, and not words to look for."""
    suffix = Path(query).suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        return "photo"
    return "recipe" if suffix and suffix in READERS else "ask" if is_question(query) else "words"


def recipe_named(name: str, searcher: Searcher) -> str | Path:
    """An id in the corpus, or else a file."""
    if name in searcher.index.titles or not os.path.lexists(name):
        return name
    return (find_recipe(path) or name) if (path := Path(name)).is_dir() else path


def _answers(searcher: Searcher, question: str) -> pl.DataFrame:
    rows = searcher.answers(question)
    reading = "; ".join(map(str, read_question(question)))
    click.echo(
        f"Read as: {reading}. {rows['recipe_id'].n_unique()} of {len(searcher.index.facts)} recipes.",
        err=True,
    )
    return rows
