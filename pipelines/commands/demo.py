import click

from pipelines.commands.run import run
from resources.corpus import open_corpus
from resources.home import sample_corpus
from resources.project import Project
from stepshot.progress import track
from stepshot.sample.corpus import sample_ids, write_sample_corpus


def demo() -> bool:
    corpus, recipe_ids = sample_corpus(), sample_ids()
    for recipe_id in track(recipe_ids, "Filming the simulated kitchen", len(recipe_ids), "recipe"):
        write_sample_corpus(corpus, [recipe_id])
    if not run(corpus):
        return False
    lake = Project(open_corpus(corpus)).lake
    click.echo("\nThe sample's footage is simulated. Its pages:")
    for recipe_id in recipe_ids:
        click.echo(f"  {lake.read('illustrated_recipes', recipe_id)['page'][0]}")
    click.echo(f"To explore it: stepshot ui {corpus}")
    return True
