"""Loading a model uses one core, so it is done beside other work. The assets report whatever fails here."""

from collections.abc import Container
from concurrent.futures import ThreadPoolExecutor

from resources.project import Project

LOADER = ThreadPoolExecutor(1)
_ENCODER_OF = {"frame_embeddings": "encoder", "queries": "encoder", "second_looks": "second_look"}


def preload_encoders(project: Project, recipe_id: str, tables: Container[str]) -> None:
    for name in dict.fromkeys(name for table, name in _ENCODER_OF.items() if table in tables):
        LOADER.submit(project.given(name, recipe_id).value.load)


def preload_as_last_time(project: Project, recipe_id: str, tables: Container[str]) -> None:
    """Only what the recipe has needed before, so that no command waits for a download that it can spare."""
    entries = project.ledger.read(recipe_id)
    preload_encoders(project, recipe_id, [name for name in entries if name in tables and entries[name].rows])
