from pathlib import Path

import click

from assets.catalog import full_graph
from pipelines.commands.updating import compute_only, update
from resources.corpus import open_corpus
from resources.home import home, remember_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project

WEIGHTS = "captioner_weights"


def train_captioner(corpus: Path) -> bool:
    """Whether there are now weights that match the examples and settings."""
    project = Project(open_corpus(corpus))
    if project.settings.draft.examples:  # The corpus's own recipes need not be computed.
        is_trained = update(project, full_graph().needed_for(WEIGHTS), WHOLE_CORPUS)
    else:
        is_trained = compute_only(project, WEIGHTS)
    if is_trained:
        remember_corpus(corpus)
        _report(project.lake.read(WEIGHTS, WHOLE_CORPUS).row(0, named=True))
        if project.settings.draft.captioner != "transformer":
            click.echo(
                f'To use it, set captioner = "transformer" under [draft] in {home() / "settings.toml"}'
            )
    return is_trained


def _report(trained: dict) -> None:
    click.echo("{words} words from {examples} examples: {weights}".format_map(trained))
    if trained["held_out"]:
        click.echo(
            "On the {held_out} held out: perplexity {perplexity:.1f}, token accuracy {token_accuracy:.3f}, "
            "BLEU-4 {bleu4:.3f}, CIDEr {cider:.3f}".format_map(trained)
        )
