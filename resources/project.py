"""One corpus with its results, settings and models: all that an asset can be given."""

from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from resources import draft, memorability, search
from resources.appearance import CachedAppearance
from resources.cache import Cache
from resources.corpus import Corpus
from resources.detectors import OpenVocabularyDetector, UltralyticsDetector
from resources.digests import FileDigests, digest
from resources.footage import Footage
from resources.given import Given
from resources.home import cache_folder, results_folder
from resources.lake import WHOLE_CORPUS, Lake
from resources.ledger import Ledger
from resources.models import CachedEncoder
from resources.second_look import second_look
from resources.settings import in_home, read_settings
from resources.settings.section import Section
from resources.training import TRAINED_WEIGHTS, Examples, TrainingPlan
from resources.user_data import UserData
from resources.warehouse import Warehouse
from stepshot.detection.yolo_format import data_set_files
from stepshot.errors import BadInput
from stepshot.video.files import files_of

JAPANESE_MODEL = version("ja-ginza")
DIGESTS_LIMIT_BYTES = 1e9  # About six million files, which is 150,000 recipes.
PROVIDERS = search.PROVIDERS | draft.PROVIDERS | memorability.PROVIDERS | {"second_look": second_look}


class Project:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.settings = read_settings()
        self.results = results_folder(corpus.path)
        self.lake = Lake(self.results / "lake")
        self.lake.check_format()
        self.ledger = Ledger(self.results / "ledger")
        self.warehouse = Warehouse(self.results)
        deployment = self.settings.deployment
        caches = cache_folder(is_home_shared=bool(deployment.broker))
        self.cache = Cache(caches / "frames.sqlite", deployment.cache_gb * 1e9)
        self.file_digest = FileDigests(Cache(caches / "digests.sqlite", DIGESTS_LIMIT_BYTES))

    def given(self, name: str, recipe_id: str, footage: Given | None = None) -> Given:
        """What an asset receives for the parameter `name`. `footage` spares looking at that again."""
        match name:
            case "recipe_file":
                file = self.corpus.recipe_file(recipe_id)
                # A recipe without a title is named after its file or folder.
                return Given(file, digest([file.parent.name, file.name, self._source_digest(file)]))
            case "labels_file":
                labels = self.corpus.labels_file(recipe_id)
                return Given(labels, self._source_digest(labels) if labels else "none")
            case "footage":
                return self.footage(recipe_id)
            case "encoder":
                encoder = self.settings.encoder
                return Given(CachedEncoder(encoder, self.cache), _version_of(encoder))
            case "language":
                language = self.settings.language
                return Given(language, digest([language.model_dump(), JAPANESE_MODEL]))
            case "saved_corrections":
                saved = UserData(self.corpus, recipe_id, (footage or self.footage(recipe_id)).value)
                return Given(saved, saved.corrections_version())
            case "saved_labels":
                saved = UserData(self.corpus, recipe_id, (footage or self.footage(recipe_id)).value)
                return Given(saved, saved.labels_version())
            case "warehouse":
                return Given(self.warehouse, "")
            case "ledger":
                return Given(self.ledger, self.file_digest.of_files(self.ledger.files()))
            case _:
                return PROVIDERS[name](self, recipe_id) if name in PROVIDERS else self._from_settings(name)

    def _from_settings(self, name: str) -> Given:
        match name:
            case "appearance":
                scenes = self.settings.scenes
                return Given(CachedAppearance(scenes, self.cache), _version_of(scenes))
            case "detector":
                return self._detector()
            case "examples":
                return self._examples()
            case "training_plan":
                return self._training_plan()
            case _:
                section = getattr(self.settings, name)
                return Given(section, _version_of(section))

    def footage(self, recipe_id: str) -> Given:
        sources = self.corpus.footage(recipe_id)
        digests = {source: self._source_digest(source) for source in sources.values()}
        by_name = {name: digests[source] for name, source in sources.items()}
        return Given(Footage(sources, digests, self.cache), digest(by_name))

    def _detector(self) -> Given:
        detection = self.settings.detection
        least = detection.min_probability
        if detection.detector == "open_vocabulary":
            encoder = self.given("encoder", WHOLE_CORPUS)
            return Given(OpenVocabularyDetector(encoder.value, least), digest([encoder.version, least]))
        trained = self.lake.attachments("detector_weights", WHOLE_CORPUS) / TRAINED_WEIGHTS
        if not detection.weights and not trained.exists():
            raise BadInput(self.corpus.path, "has no trained detector; `stepshot train-detector` makes one")
        weights = in_home(detection.weights) if detection.weights else trained
        model = digest([self._tree_digest(weights), version("ultralytics")])
        return Given(UltralyticsDetector(weights, model, least, self.cache), digest([model, least]))

    def _examples(self) -> Given:
        training = self.settings.training
        boxes = in_home(training.boxes) if training.boxes else None
        examples = Examples(boxes, training.min_probability, lambda each: self.footage(each).value)
        return Given(examples, digest([training.min_probability, boxes and self._tree_digest(boxes)]))

    def _training_plan(self) -> Given:
        training = self.settings.training
        model = in_home(training.model)
        start = self._tree_digest(model) if model.exists() else training.model
        plan = TrainingPlan(model, training.epochs, training.side_px)
        return Given(plan, digest([start, plan.epochs, plan.side_px, version("ultralytics")]))

    def _tree_digest(self, path: Path) -> str:
        if not path.is_dir():
            return self._source_digest(path)
        return digest(
            {str(file.relative_to(path)): self._source_digest(file) for file in data_set_files(path)}
        )

    def _source_digest(self, source: Path) -> str:
        try:
            if source.is_dir():
                return digest({file.name: self.file_digest(file) for file in files_of(source)})
            return self.file_digest(source)
        except OSError as error:
            raise BadInput(Path(error.filename or source), error.strerror or str(error)) from None


@lru_cache(maxsize=64)
def _version_of(section: Section) -> str:
    return digest(section.model_dump())
