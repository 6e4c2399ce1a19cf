import click

from pipelines.commands.run import run
from resources.corpus import open_corpus
from resources.home import sample_corpus
from resources.project import Project
from stepshot.sample.corpus import write_sample_corpus
from stepshot.sample.script import sample_ids


def demo() -> bool:
    write_sample_corpus(corpus := sample_corpus())
    if not run(corpus):
        return False
    lake = Project(open_corpus(corpus)).lake
    click.echo("\nThe sample's footage is simulated. Its pages:")
    for recipe_id in sample_ids():
        click.echo(f"  {lake.read('illustrated_recipes', recipe_id)['page'][0]}")
    click.echo(f"To explore it: stepshot ui {corpus}")
    return True
