"""Whose corrections are whose, as folders move and change. Nothing here needs a lake."""

import json
import shutil

import pytest
from PIL import Image

from resources.corpus import CorpusOfOne, open_corpus
from resources.project import Project
from resources.user_data import user_data_folder
from stepshot.corrections.fitting import Present, StepWording
from stepshot.corrections.model import Annotation, Correction
from stepshot.errors import BadInput
from stepshot.recipes.read import read_recipe
from stepshot.video.recording import probe_recording

SOUP = ["Wash the leeks.", "Cut them into rings.", "Simmer for ten minutes.", "Ladle into bowls."]
COLD_SOUP = [*SOUP[:3], "Chill overnight."]
JAPANESE = ["葱を洗う。", "輪切りにする。", "10分煮る。", "器に盛る。"]
KEPT = [(2, 1.0)]


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(tmp_path / "home"))


def write(folder, steps=SOUP, name="recipe.md", title="Soup"):
    folder.mkdir(parents=True, exist_ok=True)
    lines = [f"{number}. {step}\n" for number, step in enumerate(steps, 1)]
    (folder / name).write_text(f"# {title}\n\n" + "".join(lines), "utf-8")
    return folder


def film(folder, colour="green"):
    (folder / "stills").mkdir(exist_ok=True)
    for number in range(3):
        Image.new("RGB", (32, 32), colour).save(folder / "stills" / f"{number}.jpg")
    return folder


def opened(where):
    is_one = isinstance(where, CorpusOfOne)
    corpus, recipe_id = (where, "recipe") if is_one else (open_corpus(where.parent), where.name)
    saved = Project(corpus).given("saved_corrections", recipe_id).value
    steps = [
        StepWording(step.text, (step.text,)) for step in read_recipe(corpus.recipe_file(recipe_id)).steps
    ]
    clips = probe_recording(list(saved.footage.sources.values()))
    return saved, Present(steps, {clip: saved.footage.digests[clip.path] for clip in clips})


def correct(where, step=2):
    saved, present = opened(where)
    frame = present.saved_frame(next(iter(present.digests)).camera, 1.0)
    with saved.editing() as notebook:
        new = Correction(f"at {step}", present.anchor(step, None), frame)
        notebook.write(Correction, [*notebook.read(Correction), new])
    return where


def found(where):
    """As the asset finds them."""
    saved, present = opened(where)
    saved.follow_recipe()
    return [fit.problem or (fit.step, fit.moments[0][1]) for fit in saved.corrections(present)]


@pytest.fixture
def soup(tmp_path):
    return correct(film(write(tmp_path / "data" / "en" / "soup")))


@pytest.mark.parametrize("moved", ["data", "data/en", "data/en/soup"])
def test_corrections_survive_a_move_and_the_way_back(soup, tmp_path, moved):
    new = (tmp_path / moved).rename((tmp_path / moved).with_name("引っ越し"))
    there = new / soup.relative_to(tmp_path / moved)
    assert found(there) == KEPT
    correct(there, 3)
    new.rename(tmp_path / moved)
    assert found(soup) == [*KEPT, (3, 1.0)]


def test_corrections_survive_a_move_an_edit_and_new_names_at_once(soup, tmp_path):
    (tmp_path / "new").mkdir()
    there = soup.rename(tmp_path / "new" / "potage")
    (there / "recipe.md").unlink()
    (there / "stills").rename(there / "top")
    write(there, ["Heat the stock.", *SOUP], "recipe.txt")
    assert found(there) == [(3, 1.0)]


def test_a_copy_starts_with_the_corrections_and_then_goes_its_own_way(soup, tmp_path):
    copy = shutil.copytree(soup, tmp_path / "copy" / "soup")
    assert found(copy) == KEPT
    correct(copy, 3)
    assert (found(soup), found(copy)) == (KEPT, [*KEPT, (3, 1.0)])


def test_replaced_footage_is_shown_and_fits_again_once_it_is_back(soup):
    assert found(film(soup, "red")) == ["stills was replaced or removed"]
    assert found(film(soup)) == KEPT


def test_replaced_footage_is_shown_even_after_a_move(soup, tmp_path):
    there = soup.parent.rename(tmp_path / "moved") / "soup"
    assert found(film(there, "red")) == ["stills was replaced or removed"]


@pytest.mark.parametrize(
    ("place", "steps"),
    [("ja/soup", JAPANESE), ("cold/soup", COLD_SOUP), ("en/cold-soup", COLD_SOUP), ("en/soup-2", SOUP)],
)
@pytest.mark.parametrize("is_moved", [False, True])
def test_another_recipe_with_the_same_footage_takes_nothing(soup, tmp_path, place, steps, is_moved):
    data = tmp_path / "data"
    film(write(data / place, steps))
    data = data.rename(tmp_path / "moved") if is_moved else data
    assert found(data / place) == []
    correct(data / place, 3)
    assert (found(data / "en/soup"), found(data / place)) == (KEPT, [(3, 1.0)])


def test_a_variant_does_not_inherit_from_a_recipe_that_is_gone(soup, tmp_path):
    shutil.rmtree(soup)
    assert found(film(write(soup.with_name("cold-soup"), COLD_SOUP, title="Cold soup"))) == []


def test_a_recipe_on_an_unplugged_disk_has_its_corrections_when_it_is_back(soup, tmp_path):
    away = soup.parent.rename(tmp_path / "unplugged")
    assert found(film(write(tmp_path / "filmed-again" / "soup"), "red")) == ["stills was replaced or removed"]
    away.rename(soup.parent)
    assert found(soup) == KEPT


def test_two_corpora_that_swap_names_keep_their_own(soup, tmp_path):
    other = correct(film(write(tmp_path / "data" / "ja" / "soup", JAPANESE)), 3)
    aside = soup.parent.rename(tmp_path / "aside")
    other.parent.rename(soup.parent)
    aside.rename(other.parent)
    assert found(soup)[0] == (3, 1.0)
    assert (found(other), found(soup)) == (KEPT, [(3, 1.0)])


def test_a_wholly_rewritten_recipe_shows_its_old_corrections_and_loses_none(soup):
    [problem] = found(write(soup, JAPANESE))
    assert "rewritten" in problem
    assert found(correct(soup, 3)) == [(3, 1.0), problem]
    assert found(write(soup)) == [*KEPT, problem]


def test_illustrate_finds_them_whatever_its_out(tmp_path):
    folder = film(write(write(tmp_path / "desk", name="hot.md"), COLD_SOUP, "cold.md"))
    correct(CorpusOfOne(tmp_path / "one", folder / "hot.md", [folder / "stills"]))
    assert found(CorpusOfOne(tmp_path / "two", folder / "hot.md", [folder / "stills"])) == KEPT
    assert found(CorpusOfOne(tmp_path / "one", folder / "cold.md", [folder / "stills"])) == []


def test_a_time_that_is_no_number_is_not_taken_for_the_first_frame(soup):
    [file] = user_data_folder().glob("*/corrections.json")
    file.write_text(file.read_text("utf-8").replace('"time_s": 1.0', '"time_s": NaN'), "utf-8")
    with pytest.raises(BadInput, match="nan is no time"):
        found(soup)


def test_each_version_changes_with_its_own_data_only(soup, tmp_path):
    def versions(where):
        saved, _ = opened(where)
        return saved.corrections_version(), saved.labels_version()

    (saved, present), before = opened(soup), versions(soup)
    with saved.editing() as notebook:
        notebook.write(Annotation, [Annotation("a", present.anchor(1, 1), "Aiko", (), ())])
    labelled, corrected = versions(soup), versions(correct(soup, 3))
    assert before[0] == labelled[0] != corrected[0]
    assert before[1] != labelled[1] == corrected[1]


DAMAGE = {
    "emptied": lambda text: "",
    "cut short": lambda text: text[: len(text) // 2],
    "of another shape": lambda text: "[]",
    "without its content": lambda text: '{"format": 1}',
    "newer": lambda text: json.dumps(json.loads(text) | {"format": 2}),
    "deleted": None,
}


@pytest.mark.parametrize("name", ["corrections.json", "recipe.json"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_named_and_left_as_it_is(soup, name, damage):
    other = film(write(soup.with_name("other"), JAPANESE))
    [file] = user_data_folder().glob(f"*/{name}")
    content = DAMAGE[damage] and DAMAGE[damage](file.read_text("utf-8"))
    file.unlink() if content is None else file.write_text(content, "utf-8")
    for action in (found, correct):
        with pytest.raises(BadInput, match=f"{file.parent.name}/{name}"):
            action(soup)
    assert (file.read_text("utf-8") if file.exists() else None) == content
    assert found(other) == []
