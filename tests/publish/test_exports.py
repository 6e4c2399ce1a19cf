import json
from dataclasses import replace
from urllib.parse import unquote

import av
import cooklang
import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pypdf import PdfReader

from stepshot.publish.exports import EXPORTS
from stepshot.publish.model import ClipTime, IllustratedRecipe, IllustratedStep
from stepshot.recipes.model import Ingredient, Recipe, Step
from stepshot.recipes.read import read_recipe
from stepshot.video.recording import probe_recording


@pytest.fixture(scope="module")
def recipes(leeks, nasu, awkward):
    return {"leeks": leeks, "なす #1 (50%)": nasu, "awkward": awkward}


def rendered(path):
    return BeautifulSoup(MarkdownIt().render(path.read_text(encoding="utf-8")), "html5lib")


@pytest.mark.parametrize("name", ["site", "markdown", "pdf", "cooklang"])
def test_same_bytes_every_time(name, recipes, tmp_path, contents):
    EXPORTS[name](recipes, tmp_path / "first", None)
    EXPORTS[name](dict(reversed(recipes.items())), tmp_path / "second", None)
    assert contents(tmp_path / "first") == contents(tmp_path / "second") != {}


def test_site_links_all_resolve(recipes, tmp_path):
    EXPORTS["site"](recipes, tmp_path, "https://example.com/food")
    for path in tmp_path.rglob("*.html"):
        for link in BeautifulSoup(path.read_bytes(), "html5lib").select("a, img"):
            assert (path.parent / unquote(link.get("href") or link["src"])).is_file()
    index = BeautifulSoup((tmp_path / "index.html").read_bytes(), "html5lib")
    assert {title.text for title in index.select("h2")} == {each.recipe.title for each in recipes.values()}
    data = json.loads((tmp_path / "leeks/recipe.json").read_bytes())
    assert data["image"] == "https://example.com/food/leeks/pictures/step-03.jpg"


def test_markdown_reads_back_and_finds_its_pictures(recipes, tmp_path):
    EXPORTS["markdown"](recipes, tmp_path, None)
    assert read_recipe(tmp_path / "leeks.md") == replace(recipes["leeks"].recipe, servings="Serves 2")
    for recipe_id, illustrated in recipes.items():
        page = rendered(tmp_path / f"{recipe_id}.md")
        assert page.h1.text == illustrated.recipe.title
        assert {(tmp_path / unquote(image["src"])).is_file() for image in page.select("img")} == {True}
    assert "{{" not in (tmp_path / "awkward.md").read_text(encoding="utf-8")


def test_cooklang_marks_ingredients_and_counts_pictures_from_one(recipes, tmp_path):
    EXPORTS["cooklang"](recipes, tmp_path, None)
    assert {path.name for path in tmp_path.glob("leeks*")} == {
        "leeks.cook",
        "leeks.jpg",
        "leeks.1.jpg",
        "leeks.3.jpg",
    }
    leeks = read_recipe(tmp_path / "leeks.cook")
    assert leeks.steps == recipes["leeks"].recipe.steps
    assert [each.text for each in leeks.ingredients] == ["2 leeks, large", "30 g butter"]
    assert leeks.notes == ["Ingredients: salt", "Good cold."]
    assert read_recipe(tmp_path / "なす #1 (50%).cook") == recipes["なす #1 (50%)"].recipe
    awkward, original = read_recipe(tmp_path / "awkward.cook"), recipes["awkward"].recipe
    assert (awkward.title, awkward.steps) == (original.title, original.steps)


MARKS = [*"\\`*_[]{}()<>#@~=-+|&$!.%1 ", "--", "egg", "1.", "&lt;", "卵"]
TEXTS = (
    st.lists(st.sampled_from(MARKS), max_size=8)
    .map(lambda marks: " ".join("".join(marks).split()))
    .filter(bool)
)


@given(st.lists(TEXTS, min_size=1, max_size=3))
def test_any_steps_survive_markdown_and_cooklang(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("export")
    recipe = Recipe("Egg", "en", [*map(Step, texts)], [Ingredient("1 egg")])
    for name in ("markdown", "cooklang"):
        EXPORTS[name](
            {"egg": IllustratedRecipe(recipe, [IllustratedStep(None, [])] * len(texts), None)}, folder, None
        )
    assert [item.text.strip() for item in rendered(folder / "egg.md").select("ol > li")] == texts
    assert list(cooklang.parse((folder / "egg.cook").read_text(encoding="utf-8")).method) == texts


def test_pdf_holds_the_text_and_pictures(recipes, tmp_path):
    EXPORTS["pdf"](recipes, tmp_path, None)
    for recipe_id, illustrated in recipes.items():
        pages = PdfReader(tmp_path / f"{recipe_id}.pdf").pages
        text = "".join("".join(page.extract_text() for page in pages).split())
        assert all("".join(step.text.split()) in text for step in illustrated.recipe.steps)
        assert any(len(page.images) for page in pages)
    assert b"NotoSansCJKjp" in (tmp_path / "なす #1 (50%).pdf").read_bytes()


@pytest.fixture(scope="module")
def brightening(tmp_path_factory):
    """Ten seconds, at five frames a second, in which the grey level is 20 times the time."""
    path = tmp_path_factory.mktemp("video") / "video.mp4"
    with av.open(path, "w") as container:
        container.metadata["location"] = "+35.0000+135.0000/"
        stream = container.add_stream("libx264", 5, width=96, height=64)
        for index in range(50):
            container.mux(
                stream.encode(av.VideoFrame.from_ndarray(np.full((64, 96, 3), 4 * index, np.uint8)))
            )
        container.mux(stream.encode(None))
    return probe_recording([path])[0]


@pytest.mark.parametrize(("time_s", "start_s"), [(5, 3), (0.4, 0), (9.6, 6)])
def test_clip_is_the_four_seconds_around_the_picture(nasu, brightening, tmp_path, time_s, start_s):
    steps = [replace(nasu.steps[0], moment=ClipTime(brightening, time_s)), nasu.steps[1]]
    EXPORTS["clips"]({"nasu": replace(nasu, steps=steps)}, tmp_path, None)
    (path,) = tmp_path.glob("nasu/*")
    with av.open(path) as container:
        assert "location" not in container.metadata
        shown_s = [frame.to_ndarray(format="rgb24").mean() / 20 for frame in container.decode(video=0)]
    assert path.name == "step-01.mp4"
    assert shown_s == pytest.approx(start_s + np.arange(120) / 30, abs=0.35)
