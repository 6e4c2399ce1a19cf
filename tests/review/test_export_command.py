import av
import pytest
from click.testing import CliRunner
from recipe_scrapers import scrape_html

from pipelines.cli import cli
from pipelines.commands.export import export
from stepshot.errors import StepshotError
from stepshot.publish.exports import EXPORTS
from stepshot.recipes.read import read_recipe


def test_the_command_offers_every_format():
    assert f"[{'|'.join(EXPORTS)}]" in CliRunner().invoke(cli, ["export", "--help"]).output


def test_an_edit_is_computed_first_and_a_failed_recipe_is_left_out(desk, edit_recipe, tmp_path, capsys):
    edit_recipe("Ten minutes", "Five minutes")
    (broken := desk.corpus.path / "unfilmed").mkdir()
    (broken / "recipe.md").write_text("# Toast\n\n1. Toast the bread.\n")
    try:
        assert not export(desk.corpus.path, "site", tmp_path, "https://example.com/food")
    finally:
        (broken / "recipe.md").unlink()
    assert "unfilmed: failed" in capsys.readouterr().err
    assert not (tmp_path / "unfilmed").exists()
    html = (tmp_path / "greek-salad" / "index.html").read_text("utf-8")
    page = scrape_html(html, "https://example.com/food/greek-salad/", supported_only=False)
    assert page.description().startswith("Five minutes")
    steps = read_recipe(desk.corpus.recipe_file("greek-salad")).steps
    assert page.instructions_list() == [step.text for step in steps]
    assert page.image().startswith("https://example.com/food/greek-salad/pictures/")


def test_formats_share_a_folder_and_clips_follow_the_corrections(client, desk, tmp_path):
    version = client.get("/api/recipe?recipe=greek-salad").json()["version"]
    for step in (1, 3, 4, 5):
        place = {"recipe": "greek-salad", "version": version, "step": step}
        client.put("/api/correction", params=place | {"choice": "none"}).raise_for_status()
    assert export(desk.corpus.path, "cooklang", tmp_path, None)
    assert export(desk.corpus.path, "clips", tmp_path, None)
    assert (tmp_path / "greek-salad.2.jpg").exists()
    assert not (tmp_path / "greek-salad" / "step-01.mp4").exists()
    with av.open(tmp_path / "greek-salad" / "step-02.mp4") as clip:
        assert clip.duration / av.time_base == pytest.approx(4, abs=0.1)


@pytest.mark.parametrize("out", [".", "greek-salad/clips"])
def test_an_export_that_would_spoil_the_corpus_is_refused(desk, out):
    with pytest.raises(StepshotError, match="choose another"):
        export(desk.corpus.path, "clips", desk.corpus.path / out, None)
