import io
import json

import polars as pl
import pytest
from dagster import AssetKey
from PIL import ExifTags, Image

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from pipelines.commands.illustrate import illustrate
from pipelines.instance import open_instance
from pipelines.review.desk import Desk
from resources.corpus import open_corpus
from resources.user_data import user_data_folder

SALAD = {"recipe": "greek-salad"}


def view(client, recipe=SALAD):
    return client.get("/api/recipe", params=recipe).raise_for_status().json()


def choose(client, step, choice, content=None, recipe=SALAD, **details):
    place = recipe | {"version": view(client, recipe)["version"], "step": step, "choice": choice}
    return client.put("/api/correction", params=place | details, content=content)


def sideways_photo():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (35.0, 1.0, 2.0)
    Image.new("RGB", (80, 40), "purple").save(buffer := io.BytesIO(), "JPEG", exif=exif)
    return buffer.getvalue()


def test_every_place_for_a_picture_has_five_alternatives(client):
    for step in view(client)["steps"]:
        for slot in [step, *step["phrases"]]:
            assert len({tuple(moment) for moment in slot["alternatives"] if moment != slot["moment"]}) == 5


def test_a_correction_realigns_its_neighbours(client):
    before = view(client)["steps"]
    camera, time_s = before[3]["moment"]
    after = choose(client, 2, "frame", camera=camera, time_s=time_s).json()["steps"]
    assert (after[1]["moment"], after[1]["confidence"]) == ([camera, time_s], 1)
    assert after[3]["moment"] != before[3]["moment"]


def test_dagster_learns_of_a_correction(client, desk):
    with desk.updater.recording():
        choose(client, 1, "none").raise_for_status()
    with open_instance(desk.project) as instance:
        for table in ("corrections", "illustrated_recipes"):
            tags = instance.get_latest_materialization_event(AssetKey(table)).asset_materialization.tags
            assert tags["dagster/data_version"] == desk.project.ledger.read("greek-salad")[table].version


def test_a_photo_is_published_upright_and_without_its_location(client):
    shown = choose(client, 0, "photo", sideways_photo()).json()
    published = client.get(shown["page"].replace("index.html", "pictures/dish.jpg")).content
    [kept] = user_data_folder().glob("*/photos/*")
    for image in (Image.open(io.BytesIO(published)), Image.open(kept)):
        assert (image.size, dict(image.getexif())) == ((40, 80), {})


def test_a_moved_corpus_has_new_results_and_its_old_corrections(client, desk, serving, tmp_path):
    choose(client, 1, "frame", camera="side", time_s=3.01).raise_for_status()
    moved = desk.corpus.path.rename(tmp_path / "moved")
    try:
        with serving(Desk(open_corpus(moved))) as there:
            assert view(there)["steps"][0]["moment"] == ["side", 3.0]
    finally:
        moved.rename(desk.corpus.path)


def test_the_folder_of_illustrate_is_republished(desk, serving, tmp_path):
    folder, out, one = desk.corpus.path / "greek-salad", tmp_path / "out", {"recipe": "recipe"}
    illustrate(folder / "recipe.md", sorted(folder.glob("*.mp4")), out)
    with serving(Desk(open_corpus(out))) as client:
        assert choose(client, 1, "none", recipe=one).json()["warning"] is None
        steps = json.loads((out / "recipe.json").read_bytes())["recipeInstructions"]
        assert ("image" in steps[0], "image" in steps[1]) == (False, True)

        (out / "index.html").write_text("mine now")
        assert "was edited" in choose(client, 2, "none", recipe=one).json()["warning"]
        assert (out / "index.html").read_text() == "mine now"


def test_a_label_reaches_its_table_and_nothing_that_the_page_needs(client, desk):
    version, aiko = view(client)["version"], SALAD | {"annotator": "Aiko"}
    for step, frames in [(1, [["top", 2.0], ["side", 3.0]]), (2, [])]:
        place = aiko | {"version": version, "step": step, "phrase": 1}
        client.put("/api/label", params=place, json={"frames": frames}).raise_for_status()
    assert not desk.updater.stale("greek-salad", "illustrated_recipes")
    assert client.get("/api/labels", params=aiko).json()["warning"] is None
    assert "labels" not in Freshness(desk.project, full_graph(), "greek-salad").stale()

    labels = desk.project.lake.read("labels", "greek-salad")
    assert labels.filter(pl.col("annotator") != "Aiko").height
    assert labels.filter(annotator="Aiko").drop("annotator").rows() == [
        (1, 1, "side", 3.0, 3.0),
        (1, 1, "top", 2.0, 2.0),
        (2, 1, None, None, None),
    ]


@pytest.mark.parametrize(
    ("step", "choice", "details", "status", "cause"),
    [
        (9, "none", {}, 422, "no step 9"),
        (1, "none", {"phrase": 9}, 422, "no phrase 9"),
        (1, "frame", {"camera": "ceiling"}, 422, "no camera"),
        (1, "frame", {"camera": "top", "time_s": "nan"}, 400, "time_s"),
        (1, "photo", {"content": b"a shopping list"}, 422, "no photo"),
        (1, "photo", {"content": sideways_photo()[:-40]}, 422, "damaged"),
        (1, "none", {"version": "an old tab's"}, 409, "has changed"),
    ],
    ids=["step", "phrase", "camera", "time", "no photo", "half a photo", "old tab"],
)
def test_a_choice_that_cannot_be_meant_saves_nothing(client, step, choice, details, status, cause):
    response = choose(client, step, choice, **details)
    assert (response.status_code, cause in response.json()["error"]) == (status, True)
    assert not list(user_data_folder().glob("*/"))


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "recipes.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://recipes.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/api/corpus", headers=headers).status_code == 403
    assert client.put("/api/correction", headers=headers).status_code == 403


def test_nothing_outside_the_results_is_served(client, desk):
    assert (desk.project.results / "files" / "../../../settings.toml").is_file()
    for path in ["/files/%2e%2e/%2e%2e/%2e%2e/settings.toml", "/%2e%2e/app.py", "/api/recipe?recipe=../home"]:
        assert client.get(path).status_code == 404
