"""What every command is declared with."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)
corpus_argument = click.argument("corpus", type=PATH)
rows_format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "json", "parquet"]),
    help="[default: table, or by the ending of --out]",
)
rows_out_option = click.option("--out", type=PATH, help="A new file to write instead of printing.")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="stepshot")
def cli() -> None:
    """Puts the right picture from a cooking video beside each step of its recipe."""
