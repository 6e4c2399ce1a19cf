import av
import pytest
from click.testing import CliRunner
from recipe_scrapers import scrape_html

from pipelines import cli
from pipelines.commands.export import export
from stepshot.errors import StepshotError
from stepshot.publish.exports import EXPORTS


def test_the_command_offers_every_format():
    assert f"[{'|'.join(EXPORTS)}]" in CliRunner().invoke(cli.export, ["--help"]).output


def test_an_edit_is_computed_first_and_a_failed_recipe_is_left_out(desk, edit_recipe, tmp_path, capsys):
    edit_recipe("Slice the tomatoes", "Slice the ripe tomatoes")
    (broken := desk.corpus.path / "unfilmed").mkdir()
    (broken / "recipe.md").write_text("# Toast\n\n1. Toast the bread.\n")
    try:
        assert not export(desk.corpus.path, "site", tmp_path, "https://example.com/food")
    finally:
        (broken / "recipe.md").unlink()
    assert "unfilmed: left out" in capsys.readouterr().err
    assert not (tmp_path / "unfilmed").exists()
    html = (tmp_path / "greek-salad" / "index.html").read_text("utf-8")
    page = scrape_html(html, "https://example.com/food/greek-salad/", supported_only=False)
    assert page.instructions_list()[0] == "Slice the ripe tomatoes."
    assert page.image().startswith("https://example.com/food/greek-salad/pictures/")


def test_formats_share_a_folder_and_clips_follow_the_corrections(client, desk, tmp_path):
    version = client.get("/api/recipe?recipe=greek-salad").json()["version"]
    client.put(f"/api/correction?recipe=greek-salad&version={version}&step=1&choice=none").raise_for_status()
    assert export(desk.corpus.path, "cooklang", tmp_path, None)
    assert export(desk.corpus.path, "clips", tmp_path, None)
    assert (tmp_path / "greek-salad.2.jpg").exists()
    assert not (tmp_path / "greek-salad" / "step-01.mp4").exists()
    with av.open(tmp_path / "greek-salad" / "step-02.mp4") as clip:
        assert clip.duration / av.time_base == pytest.approx(4, abs=0.1)


@pytest.mark.parametrize("out", [".", "greek-salad/site"])
def test_an_export_that_would_spoil_the_corpus_is_refused(desk, out):
    with pytest.raises(StepshotError, match="choose another"):
        export(desk.corpus.path, "site", desk.corpus.path / out, None)
