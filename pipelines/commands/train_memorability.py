from pathlib import Path

import click

from pipelines.commands.training import train
from pipelines.commands.updating import compute_only
from resources.corpus import open_corpus
from resources.home import home
from resources.project import Project


def train_memorability(corpus: Path) -> bool:
    """Whether there is now a head that matches the games and settings, and every frame is scored."""
    project = Project(open_corpus(corpus))
    if not (trained := train(project, "memorability_weights")):
        return False
    is_scored = compute_only(project, "video_summaries")
    click.echo(f"Trained on {trained['trained_on']}: {trained['weights']}")
    if trained["photos"]:
        click.echo(f"Spearman on photos left out: {_figure(trained['photos_spearman'])}")
    if trained["games"]:
        click.echo(
            f"Spearman on {trained['frames']} targets ({trained['views']} views): "
            f"{_figure(trained['spearman_before'])} before, "
            f"and {_figure(trained['spearman_after'])} after on those left out"
        )
    if project.settings.memorability.head != "auto":
        click.echo(f'To use it, set head = "auto" under [memorability] in {home() / "settings.toml"}')
    return is_scored


def _figure(correlation: float | None) -> str:
    return "none" if correlation is None else f"{correlation:.2f}"
