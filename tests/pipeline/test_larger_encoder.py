"""The other tests leave the second look off, to be quick."""

from resources.corpus import open_corpus
from resources.home import sample_corpus
from resources.models import CachedEncoder
from resources.project import Project
from stepshot.sample.corpus import write_sample_corpus
from stepshot.vision import hub

ON = "second_look.frames = 6\n[sampling]\nmin_interval_s = 1.5\n"
SCORES = "select score from match_scores order by recipe_id, step, phrase, camera, time_s"


def test_a_model_that_cannot_be_fetched_postpones_the_second_look(kitchen, monkeypatch, capsys):
    def without_the_larger_model(encoder, *arguments, frames=CachedEncoder.frames):
        if "large" in encoder.settings.model:
            raise hub.CannotDownload("no network")
        return frames(encoder, *arguments)

    before = kitchen.rows(SCORES)
    (kitchen.home / "settings.toml").write_text(ON)
    with monkeypatch.context() as patch:
        patch.setattr(CachedEncoder, "frames", without_the_larger_model)
        kitchen.rerun()
    assert "without the second look" in capsys.readouterr().err
    assert kitchen.rows(SCORES) == before

    rewritten = kitchen.rerun()[kitchen.english]
    assert {"second_looks", "match_scores"} <= rewritten
    assert not {"keyframes", "frame_embeddings", "closer_frames"} & rewritten
    assert kitchen.rows(SCORES) != before
    assert kitchen.rerun() == {}


def test_the_demo_needs_no_larger_encoder(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(tmp_path))
    for corpus, frames in ((sample_corpus(), 0), (tmp_path / "mine", 40)):
        write_sample_corpus(corpus, ["avocado-toast"])
        assert Project(open_corpus(corpus)).given("second_look", "avocado-toast").value.frames == frames


def test_a_postponed_second_look_leaves_other_recipes_fresh(kitchen):
    (kitchen.home / "settings.toml").write_text(ON)
    project, recipe_ids = Project(open_corpus(kitchen.corpus)), (kitchen.english, kitchen.japanese)
    before = [project.given("second_look", each) for each in recipe_ids]
    before[0].value.postpone(hub.CannotDownload("no network"))
    after = [project.given("second_look", each) for each in recipe_ids]
    assert [old.version == new.version for old, new in zip(before, after, strict=True)] == [False, True]
