"""What every command is declared with."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)
corpus_argument = click.argument("corpus", type=PATH)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="stepshot")
def cli() -> None:
    """Puts the right picture from a cooking video beside each step of its recipe."""
