"""The search commands."""

import sys
from pathlib import Path
from typing import Any

import click

from pipelines.cli.group import PATH, cli, corpus_argument, rows_format_option, rows_out_option


@cli.command()
@click.argument("query", nargs=-1)
@click.option("--words", help="Find moments in the videos that look like this.")
@click.option("--photo", type=PATH, help="Find the recipes for this photo.")
@click.option("--recipe", help="Find photos for this recipe: a file, or a name in the corpus.")
@click.option("--ask", help="Answer this question about methods, tools and foods.")
@click.option(
    "--among", type=PATH, help="With a recipe: a folder of photos to rank in place of the corpus's."
)
@click.option("--corpus", type=PATH, help="The corpus to search.  [default: the one last run]")
@click.option("--limit", type=click.IntRange(1), help="The most rows.  [default: 10, or all for a question]")
@click.option(
    "--model", type=click.Choice(["default", "paper"]), help="What compares recipes with photos, this once."
)
@rows_format_option
@rows_out_option
def search(
    query: tuple[str, ...],
    words: str | None,
    photo: Path | None,
    recipe: str | None,
    ask: str | None,
    **rest: Any,
) -> None:
    """Find moments, recipes or photos, or ask a question. In English or Japanese.

    \b
    stepshot search onions turning brown    moments in the videos
    stepshot search dinner.jpg              recipes for a photo
    stepshot search curry.md                photos for a recipe
    stepshot search what uses no oven       an answer from the cooking programs

    The kind of search is told from QUERY. --words, --photo, --recipe and --ask say it outright.
    """
    named = {
        "any": " ".join(query) if query else None,
        "words": words,
        "photo": photo,
        "recipe": recipe,
        "ask": ask,
    }
    given = [(kind, str(value)) for kind, value in named.items() if value is not None]
    if len(given) != 1:
        raise click.UsageError("Give one of QUERY, --words, --photo, --recipe and --ask.")
    from pipelines.commands.search import search

    search(*given[0], **rest)


@cli.command()
@corpus_argument
def train_search(corpus: Path) -> None:
    """Train the paper's retrieval model. `search --model paper` uses it."""
    from pipelines.commands.train_search import train_search

    sys.exit(0 if train_search(corpus) else 1)
