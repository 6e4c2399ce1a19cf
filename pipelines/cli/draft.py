"""The draft commands."""

import sys
from pathlib import Path

import click

from pipelines.cli.group import PATH, cli, corpus_argument


@cli.command()
@click.argument("videos", metavar="VIDEO...", type=PATH, nargs=-1, required=True)
@click.option("--out", type=PATH, required=True, help="The folder for recipe.md and its illustrated page.")
@click.option("--language", type=click.Choice(["en", "ja"]), help="[default: en, or as in the settings]")
@click.option(
    "--captioner",
    type=click.Choice(["recognizer", "transformer", "smolvlm"]),
    help="What writes the sentences.  [default: recognizer, or as in the settings]",
)
def draft(videos: tuple[Path, ...], out: Path, **options: str | None) -> None:
    """Draft a recipe from a video alone. A recipe.md that you have edited is never overwritten.

    Give several videos for several cameras or parts, or a folder of stills.
    """
    from pipelines.commands.draft import draft

    draft(list(videos), out, {name: value for name, value in options.items() if value})


@cli.command()
@corpus_argument
@click.option(
    "--save",
    metavar="FOLDER",
    multiple=True,
    help="Save this folder's draft into it as recipe.md, which makes it a recipe. May be repeated.",
)
def draft_corpus(corpus: Path, save: tuple[str, ...]) -> None:
    """Draft the recipes that a corpus lacks. That is each folder with footage and no recipe.

    The drafts stay with the results. Exits with 1 if a folder could not be drafted, after finishing the rest.
    """
    from pipelines.commands.draft import draft_corpus

    sys.exit(0 if draft_corpus(corpus, list(save)) else 1)


@cli.command()
@corpus_argument
def train_captioner(corpus: Path) -> None:
    """Train the transformer captioner for drafts. It learns from the corpus, or the settings' examples."""
    from pipelines.commands.train_captioner import train_captioner

    sys.exit(0 if train_captioner(corpus) else 1)
