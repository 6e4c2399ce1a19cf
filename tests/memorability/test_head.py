"""Training, augmentation and summaries. The made-up scores here test arithmetic, not quality."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from assets.memorability_training import target_scores, telling_answers
from resources.memorability import encoder_name
from resources.settings import EncoderSettings
from stepshot.alignment.dish import dish_frame
from stepshot.errors import BadInput
from stepshot.memorability.augmentation import similar_neighbours, ten_crops
from stepshot.memorability.head import blank_head, read_head, shipped_head
from stepshot.memorability.scored_photos import read_scores
from stepshot.memorability.summary import Candidates, Weights, summary_of
from stepshot.memorability.training import Example, fit, held_out_scores, spearman, variance_of
from stepshot.vision.thumbnails import pixels_of, to_thumbnail


def unit_vectors(count, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(count, 768))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def examples(players, copies=1):
    scores = np.random.default_rng(1).random(40)
    views = np.repeat(unit_vectors(40)[:, None], copies, 1)
    return [Example(*each, variance_of(players)) for each in zip(views, scores, strict=True)]


def test_the_shipped_head_is_for_the_default_encoder():
    assert shipped_head().encoder == encoder_name(EncoderSettings())
    assert shipped_head().trained_on == "outdoor scenes"


def test_more_players_move_the_head_further():
    start = shipped_head()
    one, twenty = (
        fit(start, examples(players)).scores(unit_vectors(40)) - start.scores(unit_vectors(40))
        for players in (1, 20)
    )
    assert 0 < 3 * one.std() < twenty.std()


def test_copies_of_a_picture_are_no_new_evidence():
    once, tenfold = (fit(shipped_head(), examples(3, copies)) for copies in (1, 10))
    assert once.weights == pytest.approx(tenfold.weights, abs=2e-6)


def test_a_picture_may_be_given_twice():
    assert np.abs(fit(blank_head("any"), examples(3) * 2).weights).max() < 1


def test_noise_can_be_fitted_but_not_predicted():
    noise, blank = examples(80, copies=3), blank_head("any")
    assert spearman(fit(blank, noise).scores(unit_vectors(40)), noise) > 0.9
    assert spearman(held_out_scores(blank, noise), noise) < 0.3


def test_a_head_survives_its_file_and_other_files_are_refused(tmp_path):
    stored = fit(shipped_head(), examples(2)).to_bytes()
    (file := tmp_path / "head.safetensors").write_bytes(stored)
    assert read_head(file).to_bytes() == stored
    newer = stored.replace(b'format\\": 1', b'format\\": 2')
    for content, cause in [(newer, "newer Stepshot"), (stored[:999], "holds no memorability head")]:
        file.write_bytes(content)
        with pytest.raises(BadInput, match=cause):
            read_head(file)


def test_inattentive_and_indiscriminate_players_teach_nothing():
    answers = {"fair": (True, [1, 0]), "asleep": (False, [0, 1]), "keen": (True, [1, 1])}
    results = pl.DataFrame(
        {
            "game_id": name,
            "counts": counts,
            "recipe_id": "r",
            "camera": "c",
            "time_s": at,
            "detected": hit > 0,
        }
        for name, (counts, hits) in answers.items()
        for at, hit in enumerate(hits)
    )
    assert target_scores(telling_answers(results))["score", "players"].rows() == [(1, 1), (0, 1)]


def test_ten_crops_are_five_places_and_their_mirror_images():
    pixels = np.random.default_rng(0).integers(0, 256, (224, 400, 3), np.uint8)
    views = ten_crops(to_thumbnail(pixels), (0.1, 0, 0.66, 1))
    crops = [pixels_of(*view).astype(int) for view in views]
    assert len({crop.tobytes() for crop in crops}) == 10
    assert all(np.abs(crops[at] - crops[at + 5][:, ::-1]).max() <= 1 for at in range(5))
    windows = np.array([window for _, window in views[:5]])
    assert [*windows[:, :2].min(0), *windows[:, 2:].max(0)] == pytest.approx([0.1, 0, 0.66, 1])


def test_neighbours_are_both_near_and_alike():
    same, other = unit_vectors(2)
    times_s, vectors = np.array([50, 96, 100, 104, 108]), np.array([same, same, same, other, same])
    assert times_s[similar_neighbours(100, same, times_s, vectors)].tolist() == [96, 108]


@settings(max_examples=100)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=60), st.integers(1, 12))
def test_a_summary_is_short_in_order_and_shows_no_view_twice(views, most):
    qualities = np.random.default_rng(0).random((3, len(views)))
    chosen = summary_of(Candidates(unit_vectors(31)[views], *qualities), most, Weights(0.25))
    assert chosen == sorted(chosen)
    assert 1 <= len({views[frame] for frame in chosen}) == len(chosen) <= most


def test_of_equal_frames_the_memorable_ones_are_shown():
    memorability, level = np.array([0.5, 0.9, 0.5, 0.5, 0.5, 0.8]), np.ones(6)
    assert summary_of(Candidates(np.eye(6), memorability, level, level), 2, Weights(0.25)) == [1, 5]


def test_memorability_may_choose_among_dishes_but_never_a_chore():
    dish, chore, sharpness = np.eye(3)[0], np.eye(3)[1:2], np.ones(3)
    frames = np.array([[0.8, 0, 0.6], [0.8, 0, -0.6], [0, 1, 0]])
    bonuses = [[0, 0, 0], [9, 0, 0], [0, 0, 99]]
    assert [dish_frame(dish, chore, frames, sharpness, np.array(each)) for each in bonuses] == [1, 0, 1]


@pytest.fixture
def photos(tmp_path):
    (tmp_path / "images").mkdir()
    for number in range(10):
        Image.new("RGB", (8, 8)).save(tmp_path / "images" / f"{number}.jpg")
    return tmp_path


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("image,score", "{0}.jpg,0.{0}"),
        ("\ufeffMine\r\nScore;Image", "0,{0};{0}.jpg"),
        ("image\tscore", "{0}.jpg\t{0}0%"),
    ],
)
def test_scores_as_spreadsheets_save_them(photos, header, row):
    (photos / "scores.csv").write_text("\n".join([header, *map(row.format, range(10)), ""]), "utf-8")
    assert list(read_scores(photos).values()) == pytest.approx(np.arange(10) / 10)


def test_awkward_names_are_photos_and_a_row_of_totals_is_not(photos):
    for name in ("#1.jpg", "cre\u0300me.jpg"):
        (photos / "images" / name).touch()
    rows = [f"{name}.jpg,0.5" for name in (*range(10), "#1", "cr\u00e8me")]
    (photos / "scores.csv").write_text("\n".join(["image,score", *rows, "Total,6"]), "utf-8")
    assert set(read_scores(photos)) == set((photos / "images").iterdir())


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1.jpg,72", "0 to 1"),
        ("1.jpg,0,7", "more cells"),
        ("x.jpg,1", "no photo"),
        ("0.jpg,1", "second time"),
    ],
)
def test_a_bad_score_is_named_with_its_line(photos, row, cause):
    (photos / "scores.csv").write_text(f"image,score\n0.jpg,0.5\n{row}\n")
    with pytest.raises(BadInput, match=f"line 3: .*{cause}"):
        read_scores(photos)
