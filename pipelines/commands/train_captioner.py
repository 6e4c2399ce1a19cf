from pathlib import Path

import click

from pipelines.commands.training import train
from resources.corpus import open_corpus
from resources.home import home
from resources.project import Project


def train_captioner(corpus: Path) -> bool:
    """Whether there are now weights that match the examples and settings."""
    project = Project(open_corpus(corpus))
    settings = project.settings.draft
    if not (trained := train(project, "captioner_weights", on_recipes=not settings.examples)):
        return False
    click.echo("{words} words from {examples} examples: {weights}".format_map(trained))
    if trained["held_out"]:
        click.echo(
            "On the {held_out} held out: perplexity {perplexity:.1f}, token accuracy {token_accuracy:.3f}, "
            "BLEU-4 {bleu4:.3f}, CIDEr {cider:.3f}".format_map(trained)
        )
    if settings.captioner != "transformer":
        click.echo(f'To use it, set captioner = "transformer" under [draft] in {home() / "settings.toml"}')
    return True
