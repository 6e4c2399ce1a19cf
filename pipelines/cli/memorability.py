"""The memorability commands."""

import sys
from pathlib import Path

import click

from pipelines.cli.group import PATH, cli, corpus_argument


@cli.command()
@click.argument("sources", metavar="VIDEO...", type=PATH, nargs=-1, required=True)
@click.option("--out", type=PATH, required=True, help="The folder for summary.jpg and its frames.")
def summarize(sources: tuple[Path, ...], out: Path) -> None:
    """Make a short visual summary of a video. It needs no recipe.

    Give several videos for several cameras or parts, a folder of stills, or a corpus for a summary of each
    of its recipes. Exits with 1 if one failed, after finishing the rest.
    """
    from pipelines.commands.summarize import summarize

    sys.exit(0 if summarize(list(sources), out) else 1)


@cli.command()
@corpus_argument
def train_memorability(corpus: Path) -> None:
    """Adapt memorability scores to the games played. The corpus's frames are then scored again.

    The settings under [memorability] choose the augmentation, and may name scored photos to train on.
    """
    from pipelines.commands.train_memorability import train_memorability

    sys.exit(0 if train_memorability(corpus) else 1)
