"""The command line. The work is in `commands`, which is imported late since its libraries load slowly."""

import gc
import os
import sys

import click

from pipelines.cli import draft, memorability, recipes, search  # noqa: F401  Each adds its commands.
from pipelines.cli.group import cli
from stepshot.errors import StepshotError, explain
from stepshot.language.startup import keep_torch_out_of_spacy


def main() -> None:
    # The libraries make a million lasting objects as they load, which are not worth searching for garbage.
    gc.set_threshold(50_000)
    keep_torch_out_of_spacy()
    try:
        cli()
    except SystemExit as stop:
        if isinstance(stop.__context__, click.Abort):
            os._exit(130)  # Without waiting for a model that is downloading; every write is atomic.
        raise
    except (StepshotError, OSError) as error:
        sys.exit(f"stepshot: {explain(error)}")
    finally:
        gc.freeze()
