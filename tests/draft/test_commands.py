"""Drafting from the command line, on a simulated video. Its drafts say nothing of how good real ones are."""

import json
import shutil

import pytest
from click.testing import CliRunner
from PIL import Image

from assets.catalog import full_graph
from assets.lineage.freshness import Freshness
from pipelines.cli import cli
from pipelines.definitions import build_defs
from resources.corpus import FolderCorpus, open_corpus
from resources.draft import TRAINED_WEIGHTS
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.errors import BadInput, StepshotError
from stepshot.recipes.read import read_recipe
from stepshot.sample.corpus import write_sample_corpus

SETTINGS = "second_look.frames = 0\n[sampling]\nmin_interval_s = 1.5\n[draft]\n"


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("draft")
    write_sample_corpus(folder / "sample", ["avocado-toast"])
    (folder / "home").mkdir()
    return folder


@pytest.fixture(autouse=True)
def settings(filmed, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(filmed / "home"))
    (file := filmed / "home" / "settings.toml").write_text(SETTINGS)
    return file


@pytest.fixture
def video(filmed):
    return next((filmed / "sample" / "avocado-toast").glob("video.*"))


@pytest.fixture
def corpus(tmp_path, video):
    (folder := tmp_path / "corpus" / "Ann's 昼 [1]").mkdir(parents=True)
    shutil.copy(video, folder)
    return folder.parent


def stepshot(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def test_a_draft_may_be_drafted_again_until_it_is_edited_and_is_then_illustrated(video, tmp_path):
    recipe = tmp_path / "recipe.md"
    for language in ("ja", "en"):
        stepshot("draft", video, "--out", tmp_path, "--language", language)
        drafted, page = read_recipe(recipe), json.loads((tmp_path / "recipe.json").read_bytes())
        assert drafted.language == language
        assert [step["text"] for step in page["recipeInstructions"]] == [step.text for step in drafted.steps]
        assert all((tmp_path / step["image"]).exists() for step in page["recipeInstructions"])
    assert "draft" in drafted.title
    assert "avocado" in [ingredient.text for ingredient in drafted.ingredients]
    assert open_corpus(tmp_path).recipe_file("recipe") == recipe

    recipe.write_text(edited := recipe.read_text().replace(" (draft)", ""))
    with pytest.raises(BadInput, match="has been edited"):
        stepshot("draft", video, "--out", tmp_path)
    stepshot("illustrate", recipe, video, "--out", tmp_path)
    assert recipe.read_text() == edited
    assert "draft" not in json.loads((tmp_path / "recipe.json").read_bytes())["name"]


@pytest.mark.parametrize("name", ["recipe.md", "Recipe.TXT", "recipe.json", "index.html"])
def test_the_users_files_are_left_alone(video, tmp_path, name):
    (tmp_path / name).write_text("1. Boil an egg.")
    with pytest.raises(BadInput, match=name):
        stepshot("draft", video, "--out", tmp_path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {name: "1. Boil an egg."}


def test_footage_without_cooking_gets_no_draft(tmp_path):
    (tmp_path / "stills").mkdir()
    for number, colour in enumerate(["black", "grey", "white"]):
        Image.new("RGB", (320, 240), colour).save(tmp_path / "stills" / f"{number}.png")
    with pytest.raises(StepshotError, match="no cooking"):
        stepshot("draft", tmp_path / "stills", "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_corpus_s_drafts_stay_in_the_lake_until_one_is_saved(corpus):
    [folder] = corpus.iterdir()
    (corpus / "broken").mkdir()
    (corpus / "broken" / "video.mp4").write_text("not a video")
    project, files = Project(FolderCorpus(corpus)), set(corpus.rglob("*"))
    assert "drafts" not in Freshness(project, full_graph(), WHOLE_CORPUS).stale()

    result = stepshot("draft-corpus", corpus)
    assert (result.exit_code, "broken: failed" in result.output) == (1, True)
    drafted = project.warehouse.query("select folder from drafts where steps > 0").fetchall()
    assert drafted == [(folder.name,)]
    assert (set(corpus.rglob("*")), project.corpus.recipe_ids()) == (files, [])

    assert stepshot("draft-corpus", corpus, "--save", folder.name).exit_code == 0
    assert (project.corpus.recipe_ids(), project.corpus.without_recipe()) == ([folder.name], ["broken"])
    with pytest.raises(BadInput, match="has no draft"):
        stepshot("draft-corpus", corpus, "--save", folder.name)


def test_the_job_drafts_a_corpus(corpus):
    job = build_defs(FolderCorpus(corpus), full_graph()).resolve_job_def("draft_recipes")
    assert all(check.passed for check in job.execute_in_process().get_asset_check_evaluations())
    assert Project(FolderCorpus(corpus)).lake.read("drafts", WHOLE_CORPUS)["steps"][0] > 0


def test_the_captioner_that_a_corpus_trains_is_the_one_that_drafts_it(corpus, filmed, settings):
    shutil.copytree(filmed / "sample" / "avocado-toast", corpus / "toast")
    settings.write_text(SETTINGS + 'captioner = "transformer"\n')
    assert stepshot("train-captioner", corpus).exit_code == 0
    project = Project(FolderCorpus(corpus))
    assert project.given("drafter", WHOLE_CORPUS).value.weights.name == TRAINED_WEIGHTS

    assert stepshot("draft-corpus", corpus).exit_code == 0
    taught = {f"{each.lower()}." for each in project.lake.read("captioner_examples", WHOLE_CORPUS)["caption"]}
    assert taught & {each.lower() for each in project.lake.read("draft_steps", WHOLE_CORPUS)["text"]}
