import csv

import av
import numpy as np
import pytest

from stepshot.errors import BadInput
from stepshot.sample import corpus
from stepshot.sample.camera import render
from stepshot.sample.corpus import write_sample_corpus
from stepshot.sample.film import FRAMES_PER_S, HEIGHT, WIDTH, act_out
from stepshot.sample.script import load_script
from stepshot.sample.truth import true_events, true_objects


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def salad(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    write_sample_corpus(folder, ["greek-salad"])
    return folder / "greek-salad"


def test_two_cameras_share_one_clock_with_a_key_frame_every_second(salad):
    assert set(contents(salad)) == {"recipe.md", "labels.csv", "top.mp4", "side.mp4"}
    count = len(act_out(load_script("greek-salad")).scenes)
    for name in ("top.mp4", "side.mp4"):
        with av.open(str(salad / name)) as container:
            frames = [(frame.time, frame.key_frame) for frame in container.decode(video=0)]
        assert [time_s for time_s, _ in frames] == pytest.approx(np.arange(count) / FRAMES_PER_S)
        assert np.diff([time_s for time_s, is_key in frames if is_key]).max() == pytest.approx(1)


def test_the_seed_alone_decides_the_bytes(salad, tmp_path):
    write_sample_corpus(tmp_path / "same", ["greek-salad"])
    write_sample_corpus(tmp_path / "other", ["greek-salad"], seed=1)
    assert contents(tmp_path / "same" / "greek-salad") == contents(salad)
    assert contents(tmp_path / "other" / "greek-salad")["top.mp4"] != contents(salad)["top.mp4"]


def test_both_annotators_label_every_phrase_and_leave_an_unfilmed_step_blank(tmp_path):
    write_sample_corpus(tmp_path, ["margherita-pizza"])
    rows = list(csv.DictReader((tmp_path / "margherita-pizza" / "labels.csv").read_text().splitlines()))
    first, second = ([row for row in rows if row["annotator"] == f"simulated_{name}"] for name in "ab")
    for own in (first, second):
        assert [f"{r['step']}.{r['phrase']}" for r in own] == [
            "1.1",
            "2.1",
            "3.1",
            "4.1",
            "5.1",
            "5.2",
            "6.1",
            "6.2",
        ]
    assert [row["step"] for row in first if not row["start_s"]] == ["3"]
    assert [row["start_s"] for row in first] != [row["start_s"] for row in second]


def test_an_existing_folder_is_left_alone(tmp_path):
    (tmp_path / "gyoza").mkdir()
    (tmp_path / "gyoza" / "recipe.md").write_text("mine")
    write_sample_corpus(tmp_path, ["gyoza"])
    assert contents(tmp_path / "gyoza") == {"recipe.md": b"mine"}


def test_an_interruption_leaves_nothing_behind(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(corpus, "write_video", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_sample_corpus(tmp_path, ["gyoza"])
    assert list(tmp_path.iterdir()) == []


def test_an_unknown_recipe_is_refused_before_anything_is_filmed(tmp_path):
    with pytest.raises(BadInput, match="no such sample; choose from avocado-toast"):
        write_sample_corpus(tmp_path, ["gyoza", "haggis"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("camera", ["top", "side"])
def test_true_boxes_enclose_the_drawn_pixels(camera):
    film = act_out(load_script("greek-salad"))
    index = round(film.performances[0].span_s[1] * FRAMES_PER_S) - 1
    _, frame = next(frame for number, frame in enumerate(render(film, camera)) if number == index)
    ys, xs = np.nonzero((frame[..., 0] > 180) & (frame[..., 1] < 70))
    red_box = (xs.min() / WIDTH, ys.min() / HEIGHT, xs.max() / WIDTH, ys.max() / HEIGHT)

    board, tomato = true_objects(film, camera, index)
    assert (board.name, tomato.name) == ("cutting board", "tomato")
    assert tomato.box == pytest.approx(red_box, abs=0.02)
    assert next(e for e in true_events(film, camera) if e.kind == "take").box == pytest.approx(board.box)


def test_a_buried_food_has_no_box():
    film = act_out(load_script("blueberry-pancakes"))
    index = round(film.performances[1].span_s[1] * FRAMES_PER_S) - 1
    assert "sugar" in {item.thing for item in film.scenes[index].things}
    assert "sugar" not in {thing.name for thing in true_objects(film, "video", index)}
