from pathlib import Path

import click

from pipelines.commands.training import train
from resources.corpus import open_corpus
from resources.project import Project


def train_search(corpus: Path) -> bool:
    """Whether there are now weights that match the pairs and settings."""
    project = Project(open_corpus(corpus))
    if not (trained := train(project, "search_weights", on_recipes=not project.settings.search.pairs)):
        return False
    click.echo(
        f"{trained['photos']} photos of {trained['recipes']} recipes; the loss went from "
        f"{trained['losses'][0]:.3f} to {trained['losses'][-1]:.3f}: {trained['weights']}"
    )
    click.echo("`stepshot search --model paper` uses it.")
    return True
