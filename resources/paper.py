"""What the assets of the paper's methods are given."""

from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from resources.appearance import CachedAppearance
from resources.detectors import OpenVocabularyDetector, UltralyticsDetector
from resources.digests import digest
from resources.given import Given, Provider
from resources.lake import WHOLE_CORPUS
from resources.settings import in_home
from resources.training import TRAINED_WEIGHTS, Examples, TrainingPlan
from stepshot.detection.yolo_format import data_set_files
from stepshot.errors import BadInput

if TYPE_CHECKING:
    from resources.project import Project

_installed = cache(version)  # Every look at every recipe may ask, and most commands never do.


def _appearance(project: "Project", recipe_id: str) -> Given:
    scenes = project.settings.scenes
    return Given(CachedAppearance(scenes, project.cache), scenes.version)


def _detector(project: "Project", recipe_id: str) -> Given:
    detection = project.settings.detection
    least = detection.min_probability
    if detection.detector == "open_vocabulary":
        encoder = project.given("encoder", WHOLE_CORPUS)
        return Given(OpenVocabularyDetector(encoder.value, least), digest([encoder.version, least]))
    trained = project.lake.attachments("detector_weights", WHOLE_CORPUS) / TRAINED_WEIGHTS
    if not detection.weights and not trained.exists():
        raise BadInput(project.corpus.path, "has no trained detector; `stepshot train-detector` makes one")
    weights = in_home(detection.weights) if detection.weights else trained
    model = digest([_tree_digest(project, weights), _installed("ultralytics")])
    return Given(UltralyticsDetector(weights, model, least, project.cache), digest([model, least]))


def _examples(project: "Project", recipe_id: str) -> Given:
    training = project.settings.training
    boxes = in_home(training.boxes) if training.boxes else None
    examples = Examples(boxes, training.min_probability, lambda each: project.footage(each).value)
    return Given(examples, digest([training.min_probability, boxes and _tree_digest(project, boxes)]))


def _training_plan(project: "Project", recipe_id: str) -> Given:
    training = project.settings.training
    model = in_home(training.model)
    start = _tree_digest(project, model) if model.exists() else training.model
    plan = TrainingPlan(model, training.epochs, training.side_px)
    return Given(plan, digest([start, plan.epochs, plan.side_px, _installed("ultralytics")]))


def _tree_digest(project: "Project", path: Path) -> str:
    if not path.is_dir():
        return project.source_digest(path)
    return digest({str(file.relative_to(path)): project.source_digest(file) for file in data_set_files(path)})


PROVIDERS: dict[str, Provider] = {
    "appearance": _appearance,
    "detector": _detector,
    "examples": _examples,
    "training_plan": _training_plan,
}
