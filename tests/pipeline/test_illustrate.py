import json
import os
import socket

import pytest
from PIL import Image

from assets.catalog import full_graph
from pipelines.commands.illustrate import illustrate
from pipelines.commands.parse import parse
from resources.home import results_folder
from resources.warehouse import Warehouse
from stepshot.errors import BadInput
from stepshot.sample.corpus import write_sample_corpus

HITS = """
select avg(coalesce(hit, false)::int) from (
    select bool_or(time_s between start_s - 1 and end_s + 1) as hit
    from step_pictures join labels using (recipe_id, step)
    where start_s is not null group by recipe_id, step)"""


def pictured(out):
    return (
        Warehouse(results_folder(out))
        .query("select time_s, camera from step_pictures order by step")
        .fetchall()
    )


def test_the_sample_s_pictures_are_mostly_in_the_right_place(kitchen):
    assert kitchen.rows(HITS)[0][0] >= 0.7


def test_illustrate_writes_a_page_with_full_size_pictures_and_computes_no_more(kitchen):
    folder, out = kitchen.corpus / kitchen.japanese, kitchen.folder / "out"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        offline = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        done = kitchen.command(
            "illustrate", folder / "recipe.md", folder / "video.mp4", "--out", out, env=offline
        )
    assert done.returncode == 0, done.stderr
    assert "DEBUG" not in done.stderr

    steps = json.loads((out / "recipe.json").read_text())["recipeInstructions"]
    assert len(steps) == len(pictured(out))
    assert {Image.open(out / step["image"]).size for step in steps if "image" in step} == {(768, 432)}
    assert not any(
        str(kitchen.folder).encode() in file.read_bytes() for file in out.rglob("*") if file.is_file()
    )
    computed = set(Warehouse(results_folder(out)).tables())
    assert not computed & {
        node.name for node in full_graph() if node.group in ("paper", "evaluation", "marts")
    }


def test_a_step_that_was_not_filmed_gets_no_picture(kitchen):
    kitchen.edit("\n2. ", "\n2. Steam the broccoli in a bamboo steamer.\n2. ")
    folder = kitchen.corpus / kitchen.english
    illustrate(folder / "recipe.md", [folder / "video.mp4"], out := kitchen.folder / "out")
    unpictured = [step for step, (time_s, _) in enumerate(pictured(out), 1) if time_s is None]
    assert 2 in unpictured
    assert len(unpictured) <= 2


def test_another_recipe_s_video_is_reported_and_gives_no_pictures(kitchen, capsys):
    (recipe := kitchen.folder / "recipe.txt").write_text(
        "Fruit\n\n1. Peel the banana.\n2. Cut the pineapple.\n3. Melt the chocolate."
    )
    illustrate(recipe, [kitchen.corpus / kitchen.japanese / "video.mp4"], out := kitchen.folder / "out")
    assert "does not seem to show" in capsys.readouterr().err
    assert pictured(out) == [(None, None)] * 3


def test_a_page_may_share_its_recipe_s_folder_but_not_the_corpus_s(kitchen):
    folder = kitchen.corpus / kitchen.english
    with pytest.raises(BadInput, match="holds recipe folders"):
        illustrate(folder / "recipe.md", [folder / "video.mp4"], kitchen.corpus)
    illustrate(folder / "recipe.md", [folder / "video.mp4"], folder)
    assert kitchen.rerun() == {}


def test_two_cameras_share_one_clock(kitchen):
    write_sample_corpus(kitchen.folder / "more", ["greek-salad"])
    folder = kitchen.folder / "more" / "greek-salad"
    illustrate(folder / "recipe.md", [folder / "top.mp4", folder / "side.mp4"], out := kitchen.folder / "out")
    times_s = [time_s for time_s, _ in pictured(out)]
    assert None not in times_s
    assert Warehouse(results_folder(out)).query(
        "select distinct camera from match_scores order by 1"
    ).fetchall() == [("side",), ("top",)]


@pytest.mark.parametrize(
    ("recipe", "video", "named"),
    [
        ("gone.md", "video.mp4", "gone.md"),
        ("empty.md", "video.mp4", "empty.md"),
        ("recipe.md", "gone.mp4", "gone.mp4"),
        ("recipe.md", "labels.csv", "labels.csv"),
    ],
)
def test_bad_input_gets_one_line_and_no_output(kitchen, recipe, video, named):
    folder = kitchen.corpus / kitchen.english
    (folder / "empty.md").touch()
    failed = kitchen.command("illustrate", recipe, video, "--out", "out", cwd=folder)
    assert failed.returncode == 1
    [line] = failed.stderr.splitlines()
    assert line.startswith(f"stepshot: {named}: ")
    assert not (folder / "out").exists()


def test_a_model_out_of_reach_gets_one_line_and_no_output(kitchen):
    folder = kitchen.corpus / kitchen.english
    (kitchen.home / "cache" / "frames.sqlite").unlink()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        empty = str(kitchen.folder / "empty")
        fresh = {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HUB_CACHE": empty,
            "XDG_CACHE_HOME": empty,
        }
        failed = kitchen.command(
            "illustrate", "recipe.md", "video.mp4", "--out", "out", cwd=folder, env=os.environ | fresh
        )
    assert failed.returncode == 1
    [line] = failed.stderr.splitlines()
    assert "siglip2-base-patch16-224: cannot download" in line
    assert not (folder / "out").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[sampling]\nframe = 3", "sampling.frame: no such setting"),
        ("frames 3", "line 1"),
        ("[automation]\nnightly = 'often'", "automation.nightly"),
        ("encoder.model = '~/models/gone'", "encoder.model: ~/models/gone is neither a folder nor"),
    ],
)
def test_a_mistake_in_the_settings_is_named(kitchen, text, cause):
    (kitchen.home / "settings.toml").write_text(text)
    [line] = kitchen.command("status", kitchen.corpus).stderr.splitlines()
    assert "settings.toml: " in line
    assert cause in line


def test_parse_prints_each_format(kitchen, capsys):
    (recipe := kitchen.folder / "recipe.md").write_text("# Chips\n\n1. Peel the potato. Cut into pieces.")
    parse(recipe, "json")
    assert json.loads(capsys.readouterr().out)["steps"][0]["phrases"][1]["foods"] == ["potato"]
    parse(recipe, "text")
    assert "foods: potato" in capsys.readouterr().out
    parse(recipe, "dot")
    assert "->" in capsys.readouterr().out
