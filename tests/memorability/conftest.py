"""A corpus of one recipe whose stills all differ, with the real encoder. Each test starts without games."""

import colorsys
import shutil

import pytest
from PIL import Image, ImageDraw

from pipelines.review.desk import Desk
from resources.corpus import open_corpus
from tests.review.conftest import serving  # noqa: F401
from tests.review.test_browser import browser  # noqa: F401

# The encoder can read, so a word is enough to tell two pictures apart.
WORDS = """apple train violin desert tiger castle winter pizza doctor ocean rocket garden chess candle bridge
spider wedding hammer island jazz volcano library soccer camera forest butter police diamond penguin tokyo
ballet tractor coffee dragon mirror pirate cactus laptop circus honey museum shark""".split()  # noqa: SIM905


@pytest.fixture(scope="session")
def words_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("memorability")
    (stills := folder / "corpus" / "words" / "camera").mkdir(parents=True)
    (stills.parent / "recipe.md").write_text("# Words\n\n1. Boil the water.\n")
    for number, word in enumerate(WORDS):
        colour = tuple(round(255 * each) for each in colorsys.hsv_to_rgb(number * 0.38 % 1, 0.5, 1))
        still = Image.new("RGB", (224, 224), colour)
        ImageDraw.Draw(still).text((112, 40 + number * 37 % 150), word, "black", anchor="mm", font_size=48)
        still.save(stills / f"{2 * number}.png")
        if number < 3:  # The same view a moment later.
            still.rotate(2, fillcolor=colour).save(stills / f"{2 * number + 1}.png")
    return folder


@pytest.fixture
def home(words_folder, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(home := words_folder / "home"))
    home.mkdir(exist_ok=True)
    yield home
    for name in ("user-data", "results"):
        shutil.rmtree(home / name, ignore_errors=True)
    (home / "settings.toml").unlink(missing_ok=True)


@pytest.fixture
def corpus(words_folder, home):
    return words_folder / "corpus"


@pytest.fixture
def client(corpus, serving):  # noqa: F811
    with serving(Desk(open_corpus(corpus))) as client:
        yield client
