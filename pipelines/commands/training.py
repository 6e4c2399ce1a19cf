"""What the commands that train a model share."""

from assets.catalog import full_graph
from pipelines.commands.updating import compute_only, update
from resources.home import remember_corpus
from resources.lake import WHOLE_CORPUS
from resources.project import Project


def train(project: Project, table: str, on_recipes: bool = True) -> dict | None:
    """The one row of a table of weights, once it is up to date. None if that failed, as has been said.

    A model that learns from the user's own examples, and not `on_recipes`, waits for no video.
    """
    project.corpus.recipe_ids()  # Raises if it is no corpus.
    if on_recipes:
        succeeded = compute_only(project, table)
    else:
        succeeded = update(project, full_graph().needed_for(table), WHOLE_CORPUS)
    if not succeeded:
        return None
    remember_corpus(project.corpus.path)
    return project.lake.read(table, WHOLE_CORPUS).row(0, named=True)
