"""Two sample recipes, of which only the pages have been computed, as `review` leaves them."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from pipelines.review.desk import Desk
from resources.corpus import open_corpus
from resources.home import remember_corpus
from stepshot.sample.corpus import write_sample_corpus

SETTINGS = "second_look.frames = 0\n[sampling]\nframes = 16\nmax_interval_s = 8\n"


@dataclass
class Shelf:
    corpus: Path
    home: Path
    desk: Desk

    def configure(self, settings=""):
        (self.home / "settings.toml").write_text(SETTINGS + settings)


@pytest.fixture(scope="session")
def computed_shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    corpus, home = folder / "Ann's 料理", folder / "home"
    write_sample_corpus(corpus, ["margherita-pizza", "miso-soup"])
    home.mkdir()
    (home / "settings.toml").write_text(SETTINGS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STEPSHOT_HOME", str(home))
        desk = Desk(open_corpus(corpus))
        for recipe_id in desk.corpus.recipe_ids():
            desk.open(recipe_id)
        remember_corpus(corpus)
    return Shelf(corpus, home, desk)


@pytest.fixture
def shelf(computed_shelf, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(computed_shelf.home))
    yield computed_shelf
    computed_shelf.configure()


@pytest.fixture
def pizza_photo(shelf):
    return shelf.desk.project.lake.read("step_pictures", "margherita-pizza")["picture"].drop_nulls()[-1]
