"""One corpus with its results, settings and models: all that an asset can be given."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from resources.cache import Cache
from resources.corpus import Corpus
from resources.digests import FileDigests, digest
from resources.footage import Footage
from resources.home import home, results_folder
from resources.lake import Lake
from resources.ledger import Ledger
from resources.models import CachedEncoder
from resources.settings import read_settings
from resources.user_data import UserData
from resources.warehouse import Warehouse
from stepshot.errors import BadInput
from stepshot.video.files import files_of

JAPANESE_MODEL = version("ja-ginza")


@dataclass(frozen=True)
class Given:
    """An input that is not a table. Its version changes whenever its effect on a result may."""

    value: Any
    version: str


class Project:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.settings = read_settings()
        self.results = results_folder(corpus.path)
        self.lake = Lake(self.results / "lake")
        self.lake.check_format()
        self.ledger = Ledger(self.results / "ledger")
        self.warehouse = Warehouse(self.results)
        self.cache = Cache(home() / "cache" / "frames.sqlite")
        self.file_digest = FileDigests(self.cache)

    def given(self, name: str, recipe_id: str) -> Given:
        """What an asset receives for the parameter `name`."""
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
                return Given(CachedEncoder(encoder, self.cache), digest(encoder.model_dump()))
            case "language":
                language = self.settings.language
                return Given(language, digest([language.model_dump(), JAPANESE_MODEL]))
            case "saved_corrections":
                saved = UserData(self.corpus, recipe_id, self.footage(recipe_id).value)
                return Given(saved, saved.corrections_version())
            case "saved_labels":
                saved = UserData(self.corpus, recipe_id, self.footage(recipe_id).value)
                return Given(saved, saved.labels_version())
            case "warehouse":
                return Given(self.warehouse, "")
            case "ledger":
                files = map(self.ledger.file, self.ledger.recipe_ids())
                return Given(self.ledger, digest({file.name: self.file_digest(file) for file in files}))
            case _:
                section = getattr(self.settings, name)
                return Given(section, digest(section.model_dump()))

    def footage(self, recipe_id: str) -> Given:
        sources = self.corpus.footage(recipe_id)
        digests = {source: self._source_digest(source) for source in sources.values()}
        by_name = {name: digests[source] for name, source in sources.items()}
        return Given(Footage(sources, digests, self.cache), digest(by_name))

    def _source_digest(self, source: Path) -> str:
        try:
            if source.is_dir():
                return digest({file.name: self.file_digest(file) for file in files_of(source)})
            return self.file_digest(source)
        except OSError as error:
            raise BadInput(Path(error.filename or source), error.strerror or str(error)) from None
