from pathlib import Path

import click

from pipelines.commands.training import train
from resources.corpus import open_corpus
from resources.home import home
from resources.project import Project


def train_detector(corpus: Path) -> bool:
    """Whether there are now weights that match the examples and settings."""
    project = Project(open_corpus(corpus))
    if not (trained := train(project, "detector_weights")):
        return False
    click.echo(
        f"{len(trained['categories'])} categories from {trained['pictures']} pictures; "
        f"mAP50 {trained['map50']:.2f} on the fifth held out: {trained['weights']}"
    )
    if project.settings.detection.detector != "ultralytics":
        click.echo(f'To use it, set detector = "ultralytics" under [detection] in {home() / "settings.toml"}')
    return True
