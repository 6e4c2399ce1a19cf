"""One sample recipe through the real models. The tests share its results, and undo their edits."""

import os
import shutil
import socket
import subprocess
import sys

import dagster as dg
import polars as pl
import pytest
import torch

from assets.catalog import full_graph, page_graph
from assets.lineage.freshness import Freshness
from benchmarks.methods import write_true_boxes
from pipelines.commands.evaluate import evaluate
from pipelines.commands.train_detector import train_detector
from pipelines.commands.updating import compute_only
from pipelines.definitions import build_defs
from pipelines.runner import QUIET
from resources.corpus import open_corpus
from resources.home import home
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.detection.offline import offline_ultralytics
from stepshot.detection.yolo import Yolo
from stepshot.errors import BadInput
from stepshot.sample.corpus import write_sample_corpus
from stepshot.sample.film import act_out
from stepshot.sample.script import load_script
from stepshot.sample.truth import true_events

RECIPE = "avocado-toast"
MARKUP = "<img src=x>"
SPARSE = "second_look.frames = 0\n[sampling]\nmin_interval_s = 3\n"
TINY = "[training]\nepochs = 1\nside_px = 64\n"


@pytest.fixture(scope="module")
def evaluated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    corpus = folder / "Ann's [best]"  # Ultralytics drops apostrophes from paths, and globs them.
    write_sample_corpus(corpus, [RECIPE])
    labels = corpus / RECIPE / "labels.csv"
    labels.write_text(labels.read_text().replace("simulated_b", MARKUP))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STEPSHOT_HOME", str(folder))
        configured(corpus)
        assert evaluate(corpus, folder / "report")
        yield corpus


@pytest.fixture
def project(evaluated):
    return configured(evaluated)


def configured(corpus, settings=""):
    (home() / "settings.toml").write_text(SPARSE + settings)
    return Project(open_corpus(corpus))


def stale(project, recipe_id=RECIPE):
    return Freshness(project, full_graph(), recipe_id).stale()


def test_a_fixed_camera_gets_its_key_frames_from_touch_and_release(project):
    events, frames = (project.lake.read(table, RECIPE) for table in ("touch_events", "paper_keyframes"))
    truth = true_events(act_out(load_script(RECIPE)), "video")
    assert sum((events["time_s"] - true.time_s).abs().min() <= 1 for true in truth) >= 0.8 * len(truth)
    assert set(frames["time_s"]) == set(events["keyframe_s"])
    assert set(frames["source"]) == {"touch", "release"}


def test_a_camera_that_does_not_look_fixed_keeps_the_first_pass(project):
    keyframes, recordings = (project.lake.read(table, RECIPE) for table in ("keyframes", "recordings"))
    footage, graph = project.footage(RECIPE).value, full_graph()
    too_few_to_tell = keyframes[:3]
    node = graph["touch_events"]
    events = node.table.conform(node.compute(too_few_to_tell, recordings, footage))
    frames = graph["paper_keyframes"].compute(
        events, keyframes, recordings, footage, project.settings.sampling
    )
    assert [(row["time_s"], row["source"]) for row in frames] == [
        (at_s, "sampling") for at_s in keyframes["time_s"]
    ]


def test_the_methods_find_the_simulated_foods(project):
    detections = project.lake.read("detections", RECIPE)
    first_s = dict(
        detections.filter(pl.col("probability") > 0.8).group_by("category").agg(pl.min("time_s")).rows()
    )
    assert first_s["avocado"] < first_s["egg"]
    metrics = project.lake.read("metrics", WHOLE_CORPUS).filter(level="step", reference="OR")
    assert metrics.filter(method="cos+viterbi")["hit3"].item() >= 0.6


def test_a_taken_vessel_is_a_larger_change_than_a_pause(project):
    frames = project.lake.read("paper_keyframes", RECIPE).join(
        project.lake.read("scene_diffs", RECIPE), "time_s"
    )
    change = dict(frames.group_by("source").agg(pl.mean("change")).rows())
    assert change["release"] > 3 * change["touch"]


def test_the_report_shows_every_method_and_keeps_text_as_text(project):
    index, page = ((home() / "report" / name).read_text() for name in ("index.html", "recipe-1.html"))
    assert "&lt;img src=x&gt;" in index
    assert MARKUP not in index
    assert page.count("<svg") == 4
    assert page.count('<circle class="pick"') == sum(
        project.lake.read(table, RECIPE)["time_s"].count()
        for table in ("paper_alignments", "phrase_pictures")
    )


def test_edited_labels_leave_every_method_fresh(project):
    labels = project.corpus.labels_file(RECIPE)
    before = labels.read_text()
    labels.write_text(before + "c,1,2,3,,\n")
    assert set(stale(project)) == {"labels"}
    labels.write_text(before)


def test_a_corpus_without_labels_is_refused_before_any_frame_is_read(project, tmp_path):
    shutil.copytree(project.corpus.path, tmp_path / "bare", ignore=shutil.ignore_patterns("labels.csv"))
    with pytest.raises(BadInput, match="has no labels"):
        evaluate(tmp_path / "bare", None)
    assert not Project(open_corpus(tmp_path / "bare")).lake.recipe_ids("keyframes")


def test_a_recipe_that_cannot_be_read_is_left_out_and_named(project, capsys):
    broken = project.corpus.path / "broken"
    broken.mkdir()
    (broken / "recipe.md").touch()
    before = project.lake.read("metrics", WHOLE_CORPUS).row(0, named=True)
    assert not evaluate(project.corpus.path, home() / "second")
    after = project.lake.read("metrics", WHOLE_CORPUS).row(0, named=True)
    shutil.rmtree(broken)
    assert after == before
    assert "broken failed, so its labels are left out" in capsys.readouterr().out
    assert "broken failed" in (home() / "second" / "index.html").read_text()


def test_a_recipe_that_names_no_food_gets_no_picks(project):
    graph, tables = full_graph(), {}
    vectors = project.lake.read("phrase_vectors", RECIPE)
    tables["phrase_vectors"] = vectors.with_columns(pl.col("categories").list.head(0))
    for node in (
        graph[name] for name in ("detections", "detection_vectors", "paper_scores", "paper_alignments")
    ):
        stored = {name: project.lake.read(name, RECIPE) for name in node.upstream} | tables
        arguments = (
            stored[name] if name in stored else project.given(name, RECIPE).value for name in node.parameters
        )
        tables[node.name] = node.table.conform(node.compute(*arguments))
    assert tables["paper_alignments"]["time_s"].to_list() == [None] * 3 * vectors.height


def test_a_page_needs_nothing_of_the_paper():
    assert not {node.group for node in page_graph()} & {"paper", "evaluation"}
    probe = "import sys, assets.catalog; assets.catalog.page_graph(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"torch", "timm", "ultralytics", "cv2"} & set(loaded)


def test_only_the_training_job_trains(project):
    assert not stale(project, WHOLE_CORPUS).keys() & {"training_boxes", "detector_weights"}
    definitions = build_defs(project.corpus, full_graph())
    for name in ("process_recipe", "summarize_corpus", "train_detector"):
        assets = {key.path[0] for key in definitions.resolve_job_def(name).asset_layer.executable_asset_keys}
        assert ("detector_weights" in assets) == (name == "train_detector")


@pytest.mark.parametrize(
    ("others", "tags", "is_tried"),
    [(["metrics"], {}, False), ([], {"dagster/backfill": "abc"}, False), ([], {}, True)],
    ids=["materialize all", "backfill", "asked for by itself"],
)
def test_the_ui_trains_only_when_asked_for_that_alone(evaluated, others, tags, is_tried):
    project = configured(evaluated, '[training]\nboxes = "nowhere"')  # so that an attempt fails at once
    job = build_defs(project.corpus, full_graph()).resolve_implicit_global_asset_job_def()
    selected = list(map(dg.AssetKey, ["training_boxes", "detector_weights", *others]))
    result = job.execute_in_process(QUIET, asset_selection=selected, tags=tags, raise_on_error=False)
    assert result.is_node_failed("training_boxes") == is_tried
    assert [each.asset_key.path[0] for each in result.get_asset_materialization_events()] == others


def test_training_is_offline_and_new_weights_make_alignments_stale(project, tmp_path, monkeypatch):
    corpus, attempts = project.corpus.path, []

    def refuse(*address, **_):
        attempts.append(address)
        raise OSError

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    threads, ultralytics = (
        torch.get_num_threads(),
        '[detection]\ndetector = "ultralytics"\nmin_probability = 1e-4\n',
    )

    project = configured(corpus, ultralytics + TINY)
    assert "has no trained detector" in stale(project)["detections"]
    assert train_detector(corpus)
    assert {"avocado", "egg"} <= set(project.lake.read("detector_weights", WHOLE_CORPUS)["categories"][0])
    assert compute_only(project, "paper_alignments")
    assert project.lake.read("detections", RECIPE).height
    assert not stale(project)

    write_true_boxes(home() / "boxes", [RECIPE], seeds=[1], every=30)
    project = configured(corpus, ultralytics + TINY + 'boxes = "boxes"')
    assert not stale(project)
    assert train_detector(corpus)
    assert "hand" in project.lake.read("detector_weights", WHOLE_CORPUS)["categories"][0]
    assert stale(project)["detections"] == "detector changed"
    assert "paper_alignments" in stale(project)

    assert (attempts, list(tmp_path.iterdir())) == ([], [])
    assert ("OMP_NUM_THREADS" in os.environ, torch.get_num_threads()) == (False, threads)
    assert not torch.are_deterministic_algorithms_enabled()
    assert compute_only(configured(corpus), "paper_alignments")


def test_weights_that_cannot_be_used_are_named(project, tmp_path):
    (tmp_path / "notes.pt").write_text("not a checkpoint")
    for name, cause in (("yolo11n.pt", "no such file"), ("notes.pt", "is not a model")):
        with pytest.raises(BadInput, match=cause):
            Yolo(tmp_path / name)

    with offline_ultralytics() as ultralytics:
        ultralytics.YOLO("yolov8n-worldv2.yaml").save(tmp_path / "world.pt")
    world = Yolo(tmp_path / "world.pt")
    assert world.takes_prompts
    with pytest.raises(BadInput, match="needs a text model"):
        world.detect(project.lake.read("keyframes", RECIPE)["thumbnail"][0], ["leek"], 0.1)
