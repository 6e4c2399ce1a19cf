from textwrap import dedent

import pytest

from stepshot.recipes.read import read_recipe


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Saves the text as a file, and reads it as a recipe."""
    folder = tmp_path_factory.mktemp("recipes")

    def read(text, name="recipe.txt", encoding="utf-8"):
        (folder / name).write_bytes(dedent(text).encode(encoding))
        return read_recipe(folder / name)

    return read
