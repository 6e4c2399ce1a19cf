"""The commands that illustrate recipes and look after a corpus."""

import sys
from pathlib import Path

import click

from pipelines.cli.group import PATH, cli, corpus_argument, rows_format_option, rows_out_option


@cli.command()
@click.argument("recipe", type=PATH)
@click.argument("videos", metavar="VIDEO...", type=PATH, nargs=-1, required=True)
@click.option(
    "--out", type=PATH, required=True, help="The folder for index.html, recipe.json and the pictures."
)
def illustrate(recipe: Path, videos: tuple[Path, ...], out: Path) -> None:
    """Make an illustrated page from a recipe and video.

    Give several videos for several cameras or parts, or a folder of stills.
    """
    from pipelines.commands.illustrate import illustrate

    illustrate(recipe, list(videos), out)


@cli.command()
@corpus_argument
def run(corpus: Path) -> None:
    """Bring a corpus up to date. Exits with 1 if anything failed, after finishing the rest."""
    from pipelines.commands.run import run

    sys.exit(0 if run(corpus) else 1)


@cli.command()
@corpus_argument
def status(corpus: Path) -> None:
    """Say what is new, stale or orphaned, and why."""
    from pipelines.commands.status import status

    status(corpus)


@cli.command()
@click.argument("query")
@click.option("--corpus", type=PATH, help="The corpus to query.  [default: the one last run]")
@rows_format_option
@rows_out_option
def sql(query: str, corpus: Path | None, style: str | None, out: Path | None) -> None:
    """Query a corpus's tables with DuckDB. `show tables` lists them."""
    from pipelines.commands.sql import sql

    sql(query, corpus, style, out)


@cli.command()
@corpus_argument
@click.option("--port", default=3000, show_default=True)
def ui(corpus: Path, port: int) -> None:
    """Start the Dagster UI, its schedule and its sensors."""
    from pipelines.commands.ui import ui

    ui(corpus, port)


@cli.command()
@corpus_argument
def worker(corpus: Path) -> None:
    """Compute recipes as one of many machines. Needs [deployment] in the settings."""
    from pipelines.commands.worker import worker

    worker(corpus)


@cli.command()
@corpus_argument
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The port on 127.0.0.1.  [default: 8700, or any free one]"
)
@click.option("--browser/--no-browser", default=True, help="Whether to open the page in the web browser.")
def review(corpus: Path, port: int | None, browser: bool) -> None:
    """Correct pictures, or label frames, in the browser.

    CORPUS may also be the --out folder of `illustrate`.
    """
    from pipelines.commands.review import review

    review(corpus, port, browser)


@cli.command()
@corpus_argument
@click.option(
    "--format",
    "style",
    type=click.Choice(["site", "markdown", "pdf", "cooklang", "clips"]),
    default="site",
    show_default=True,
)
@click.option("--out", type=PATH, required=True, help="The folder to write into.")
@click.option("--base-url", help="The address at which that folder will be served.")
def export(corpus: Path, style: str, out: Path, base_url: str | None) -> None:
    """Publish a corpus as a site, documents or clips.

    It first computes whatever is stale. It leaves out a recipe that fails, and then exits with 1.
    CORPUS may also be the --out folder of `illustrate`.
    """
    from pipelines.commands.export import export

    sys.exit(0 if export(corpus, style, out, base_url) else 1)


@cli.command()
@click.argument("recipe", type=PATH)
@click.option(
    "--format", "style", type=click.Choice(["text", "json", "dot"]), default="text", show_default=True
)
def parse(recipe: Path, style: str) -> None:
    """Show a recipe's entities, phrases and program. DOT is for its flow graph."""
    from pipelines.commands.parse import parse

    parse(recipe, style)


@cli.command()
@corpus_argument
@click.option("--out", type=PATH, help="The folder for the report.  [default: beside the corpus's results]")
def evaluate(corpus: Path, out: Path | None) -> None:
    """Score every method against a corpus's labels. Writes a report too."""
    from pipelines.commands.evaluate import evaluate

    sys.exit(0 if evaluate(corpus, out) else 1)


@cli.command()
@corpus_argument
def train_detector(corpus: Path) -> None:
    """Teach a YOLO detector this corpus's kitchen."""
    from pipelines.commands.train_detector import train_detector

    sys.exit(0 if train_detector(corpus) else 1)


@cli.command()
def demo() -> None:
    """Film and illustrate twelve simulated recipes."""
    from pipelines.commands.demo import demo

    sys.exit(0 if demo() else 1)
