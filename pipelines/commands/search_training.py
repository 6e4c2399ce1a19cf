from pathlib import Path

import click

from assets.catalog import full_graph
from pipelines.commands.updating import compute_only, update
from resources.corpus import open_corpus
from resources.home import remember_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project

WEIGHTS = "search_weights"


def train_search(corpus: Path) -> bool:
    """Whether there are now weights that match the pairs and settings."""
    project = Project(open_corpus(corpus))
    if project.settings.search.pairs:  # Then the corpus's own footage is not needed.
        project.corpus.recipe_ids()
        succeeded = update(project, full_graph().needed_for(WEIGHTS), WHOLE_CORPUS)
    else:
        succeeded = compute_only(project, WEIGHTS)
    if succeeded:
        remember_corpus(corpus)
        trained = project.lake.read(WEIGHTS, WHOLE_CORPUS).row(0, named=True)
        click.echo(
            f"{trained['photos']} photos of {trained['recipes']} recipes; the loss went from "
            f"{trained['losses'][0]:.3f} to {trained['losses'][-1]:.3f}: {trained['weights']}"
        )
        click.echo("`stepshot search --model paper` uses it.")
    return succeeded
