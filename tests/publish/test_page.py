import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from PIL import ExifTags, Image
from recipe_scrapers import scrape_html

from stepshot.errors import StepshotError
from stepshot.publish.model import IllustratedStep
from stepshot.publish.page import write_page


def published(illustrated, folder, base_url=None):
    write_page(illustrated, folder, base_url)
    return BeautifulSoup((folder / "index.html").read_bytes(), "html5lib")


def sources(page, selector):
    return [image["src"] for image in page.select(f"{selector} img")]


def test_each_step_shows_its_pictures_once_and_in_order(leeks, tmp_path):
    page = published(leeks, tmp_path)
    assert sources(page, "#step-1") == ["pictures/step-01-1.jpg", "pictures/step-01.jpg"]
    assert [caption.text for caption in page.select("figcaption")] == ["Trim the leeks", "Wash them"]
    assert sources(page, "#step-2") == []
    assert sources(page, "#step-3") == sources(page, "header") == ["pictures/step-03.jpg"]
    assert (tmp_path / "pictures/step-01.jpg").read_bytes() == leeks.steps[0].picture.read_bytes()


def test_a_step_whose_picture_was_removed_shows_none(leeks, tmp_path):
    steps = [replace(leeks.steps[0], picture=None), *leeks.steps[1:]]
    assert sources(published(replace(leeks, steps=steps), tmp_path), "#step-1") == []


def test_srcset_names_every_file_at_its_true_width(leeks, tmp_path):
    images = published(leeks, tmp_path).select("img")
    widths = dict(entry.split() for image in images for entry in image["srcset"].split(","))
    assert widths == {
        f"pictures/{path.name}": f"{Image.open(path).width}w" for path in tmp_path.glob("pictures/*")
    }
    assert set(widths.values()) == {"400w", "800w", "1600w"}
    assert all(image["alt"] for image in images)


def test_page_reads_back_through_recipe_scrapers(leeks, nasu, tmp_path):
    for illustrated in (leeks, nasu):
        recipe = illustrated.recipe
        page = published(illustrated, tmp_path / recipe.language)
        scraped = scrape_html(str(page), "https://example.com/", supported_only=False)
        assert scraped.title() == recipe.title
        assert scraped.instructions_list() == [step.text for step in recipe.steps]
        assert scraped.ingredients() == [ingredient.text for ingredient in recipe.ingredients]


def test_base_url_makes_addresses_absolute(leeks, tmp_path):
    data = json.loads(published(leeks, tmp_path, "https://example.com/leeks").script.string)
    assert [step.get("image") for step in data["recipeInstructions"]] == [
        "https://example.com/leeks/pictures/step-01.jpg",
        None,
        "https://example.com/leeks/pictures/step-03.jpg",
    ]


@pytest.mark.parametrize("address", ["example.com", "https://[example.com", "https://example.com/food/?"])
def test_a_base_url_that_is_no_folder_is_refused(leeks, tmp_path, address):
    with pytest.raises(StepshotError, match="not a base URL"):
        write_page(leeks, tmp_path, address)


def test_headings_are_in_the_recipes_language(nasu, tmp_path):
    page = published(nasu, tmp_path)
    assert (page.html["lang"], [heading.text for heading in page.select("h2")]) == ("ja", ["材料", "作り方"])


def test_text_stays_text(awkward, tmp_path):
    page = published(awkward, tmp_path)
    (script,) = page.select("script")
    assert json.loads(script.string) == json.loads((tmp_path / "recipe.json").read_bytes())
    text = awkward.recipe.title
    assert (
        page.h1.text
        == page.select_one("#step-1 p").text
        == page.img["alt"]
        == json.loads(script.string)["name"]
        == text
    )


def test_a_photo_is_turned_upright_and_loses_its_location(nasu, jpeg, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"my kitchen"}
    photo = jpeg("red", exif=exif, comment="my kitchen", xmp=b"my kitchen")
    write_page(replace(nasu, steps=[IllustratedStep(photo, [])] * 2), tmp_path)
    assert Image.open(tmp_path / "pictures/step-01.jpg").size == (900, 1600)
    assert not any(b"my kitchen" in path.read_bytes() for path in tmp_path.glob("pictures/*"))
