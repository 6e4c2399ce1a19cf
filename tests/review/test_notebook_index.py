import os
from pathlib import Path

from resources import digests
from resources.notebook_index import notebooks_near
from stepshot.corrections.notebook import OWNER_FILE, Notebook, Owner
from stepshot.corrections.ownership import Claimant


def test_a_recipe_is_offered_only_the_notebooks_that_it_could_claim(tmp_path, monkeypatch):
    monkeypatch.setattr(digests, "SETTLED_S", -1)
    owners = {
        "same-name": ("/old/curry/recipe.txt", "x"),
        "same-video": ("/old/stew/recipe.md", "video"),
        "unreadable": ("/old/pie/recipe.md", "y"),
        "unrelated": ("/old/soup/recipe.md", "z"),
    }
    for name, (file, footage) in owners.items():
        Notebook(tmp_path / name).create(Owner(file, name, (), (footage,)))
    (tmp_path / "unreadable" / OWNER_FILE).write_text("{")

    def offered():
        claimant = Claimant(Path("/new/curry/recipe.md"), ("video",))
        return [each.folder.name for each in notebooks_near(tmp_path, claimant)]

    assert offered() == ["same-name", "same-video", "unreadable"]
    Notebook(tmp_path / "unrelated").set_owner(Owner("/new/curry/recipe.md", "", (), ()))
    os.utime(tmp_path, (0, 0))
    assert offered() == list(owners)
