"""From footage and games to scores. The scripted players show that the parts are joined, and nothing more."""

import json
import shutil

import numpy as np
import polars as pl
import pytest
from PIL import Image

from assets.catalog import full_graph, page_graph
from assets.lineage.freshness import Freshness
from assets.lineage.refresh import refresh
from pipelines.commands.summarize import summarize
from pipelines.commands.train_memorability import train_memorability
from pipelines.review.desk import Desk
from resources.corpus import open_corpus
from resources.lake import WHOLE_CORPUS
from resources.memorability import head_in_use, photo_examples
from resources.project import Project
from stepshot.errors import BadInput, StepshotError
from stepshot.memorability.game.record import frame_named
from stepshot.memorability.head import shipped_head
from stepshot.memorability.scored_photos import read_scores
from stepshot.memorability.training import pictures_of, spearman


def play(client, player, attentive=True):
    """Remembers the targets that stand at even seconds."""
    game = client.get("/api/game", params={"player": player}).json()["game"]
    pressed = [
        view
        for view, each in enumerate(game["showings"], 1)
        if each in game["showings"][: view - 1]
        and (attentive if each["role"] == "vigilance" else frame_named(each["picture"])[1] % 2 == 0)
    ]
    answers = {"played_at": "2026-01-02T03:04:05Z", "shown": len(game["showings"]), "pressed": pressed}
    return client.put("/api/game", json=game | answers).raise_for_status().json()


def computed(corpus, table):
    """The table's rows, brought up to date without Dagster's slow bookkeeping."""
    project, graph = Project(open_corpus(corpus)), full_graph().needed_for(table)
    for node in graph:
        rows = refresh(project, graph, node, "words" if node.per_recipe else WHOLE_CORPUS).rows
    return rows


def test_games_teach_the_head_and_outlive_the_results(client, corpus, home, tmp_path, capsys):
    before = computed(corpus, "frame_memorability")
    assert before["score"].is_between(0.2, 1).all()
    verdicts = [play(client, name, attentive=name != "Cy")["counts"] for name in ("Ann", "Ben", "Cy")]
    assert verdicts == [True, True, False]

    assert train_memorability(corpus)
    assert "outdoor scenes and 2 of your games" in capsys.readouterr().out
    played = computed(corpus, "played_frames").join(before, ["camera", "time_s"], suffix="_before")
    assert played["players"].to_list() == [2] * played.height
    assert played["hit_rate"].to_list() == (played["time_s"] % 2 == 0).to_list()
    assert played.select(pl.corr("hit_rate", pl.col("score") - pl.col("score_before"))).item() > 0.5

    results = computed(corpus, "game_results")
    shutil.rmtree(home / "results")
    moved = shutil.copytree(corpus, tmp_path / "moved")
    (moved / "words" / "camera").rename(moved / "words" / "renamed")
    assert computed(moved, "game_results").drop("camera").equals(results.drop("camera"))


def test_each_augmentation_gives_its_views(client, corpus, home):
    frames = play(client, "Ann")["targets"]
    views = {}
    for augmentation in ("none", "ten_crops", "temporal"):
        (home / "settings.toml").write_text(f'[memorability]\naugmentation = "{augmentation}"')
        views[augmentation] = computed(corpus, "memorability_weights")["views"].item()
    assert (views["none"], views["ten_crops"]) == (frames, 11 * frames)
    assert frames < views["temporal"] < 2 * frames


def test_training_without_a_game_that_counts_says_so(client, corpus):
    play(client, "Ann", attentive=False)
    with pytest.raises(StepshotError, match="play the memory game"):
        computed(corpus, "memorability_weights")


def test_a_head_is_used_only_with_its_own_encoder(client, corpus, home, monkeypatch):
    play(client, "Ann")
    shutil.copy(computed(corpus, "memorability_weights")["weights"].item(), home / "mine.safetensors")
    # Only the name changes, so that no second model is needed.
    monkeypatch.setattr("resources.memorability.encoder_name", lambda encoder: "another@1")
    assert computed(corpus, "frame_memorability")["score"].is_null().all()
    assert computed(corpus, "video_summaries").height == 6

    assert computed(corpus, "memorability_weights")["trained_on"].item() == "1 of your games"
    assert computed(corpus, "frame_memorability")["score"].n_unique() > 10
    (home / "settings.toml").write_text('[memorability]\nhead = "mine.safetensors"')
    with pytest.raises(BadInput, match="is for the encoder google/"):
        head_in_use(Project(open_corpus(corpus)))


def test_the_users_photos_take_the_place_of_the_shipped_head(corpus, home, tmp_path):
    shutil.copytree(corpus / "words" / "camera", tmp_path / "images")
    (tmp_path / "scores.csv").write_text("image,score\n" + "".join(f"{2 * n}.png,0.{n}\n" for n in range(10)))
    (home / "settings.toml").write_text(f"[memorability]\nphotos = {json.dumps(str(tmp_path))}")
    computed(corpus, "memorability_weights")
    assert set(computed(corpus, "frame_memorability")["trained_on"]) == {"10 of your photos"}


def test_games_and_training_leave_the_page_and_the_run_alone(corpus):
    assert not [node.name for node in page_graph() if node.group == "memorability"]
    stale = Freshness(Project(open_corpus(corpus)), full_graph(), WHOLE_CORPUS).stale()
    assert "game_results" in stale
    assert "memorability_weights" not in stale


def test_a_summary_needs_no_recipe_and_harms_no_file(corpus, tmp_path):
    stills = corpus / "words" / "camera"
    assert summarize([stills], tmp_path)
    frames = json.loads((tmp_path / "summary.json").read_bytes())
    assert [frame["place"] for frame in frames] == [1, 2, 3, 4, 5, 6]
    assert np.diff([frame["time_s"] for frame in frames]).min() > 0
    assert Image.open(tmp_path / frames[0]["picture"]).size == (224, 224)

    (tmp_path / "summary.jpg").write_bytes(b"edited")
    for out, cause in [(tmp_path, "overwritten"), (stills, "of its own"), (corpus, "of its own")]:
        with pytest.raises(BadInput, match=cause):
            summarize([stills], out)


def test_footage_that_is_all_alike_makes_no_game(corpus, serving, tmp_path):
    shutil.copytree(corpus, tmp_path / "few", ignore=shutil.ignore_patterns("??.png"))
    with serving(Desk(open_corpus(tmp_path / "few"))) as client:
        assert "needs 37 frames" in client.get("/api/game", params={"player": "Ann"}).json()["error"]
        place = {"recipe": "../words", "camera": "camera", "time_s": 0}
        assert client.get("/api/game-picture", params=place).status_code == 404


def test_the_shipped_head_still_fits_the_encoder(real_data, corpus):
    """It was trained on these photos, so this is no measure of it: it fails if the vectors have drifted."""
    some = dict(list(read_scores(real_data / "memorability").items())[::53])
    photos = photo_examples(some, Project(open_corpus(corpus)).given("encoder", WHOLE_CORPUS).value)
    assert spearman(shipped_head().scores(pictures_of(photos)), photos) > 0.65
