"""One corpus with its results, settings and models: all that an asset can be given."""

from importlib.metadata import version
from pathlib import Path

from resources import draft, memorability, paper, search
from resources.cache import Cache
from resources.corpus import Corpus
from resources.digests import FileDigests, digest
from resources.footage import Footage
from resources.given import Given
from resources.home import cache_folder, results_folder
from resources.lake import Lake
from resources.ledger import Ledger
from resources.models import CachedEncoder
from resources.second_look import second_look
from resources.settings import read_settings
from resources.user_data import UserData
from resources.views_file import ViewsFile
from resources.warehouse import Warehouse
from stepshot.errors import BadInput
from stepshot.video.files import files_of

JAPANESE_MODEL = version("ja-ginza")
DIGESTS_LIMIT_BYTES = 1e9  # About six million files, which is 150,000 recipes.
PROVIDERS = {
    "second_look": second_look,
    **paper.PROVIDERS,
    **search.PROVIDERS,
    **draft.PROVIDERS,
    **memorability.PROVIDERS,
}


class Project:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.settings = read_settings()
        self.results = results_folder(corpus.path)
        self.lake = Lake(self.results / "lake")
        self.lake.check_format()
        self.ledger = Ledger(self.results / "ledger")
        self.warehouse = Warehouse(self.results)
        self.views_file = ViewsFile(self.warehouse)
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
                return Given(file, digest([file.parent.name, file.name, self.source_digest(file)]))
            case "labels_file":
                labels = self.corpus.labels_file(recipe_id)
                return Given(labels, self.source_digest(labels) if labels else "none")
            case "footage":
                return self.footage(recipe_id)
            case "encoder":
                encoder = self.settings.encoder
                return Given(CachedEncoder(encoder, self.cache), encoder.version)
            case "language":
                language = self.settings.language
                return Given(language, digest([language.version, JAPANESE_MODEL]))
            case "saved_corrections" | "saved_labels":
                saved = UserData(self.corpus, recipe_id, (footage or self.footage(recipe_id)).value)
                are_labels = name == "saved_labels"
                return Given(saved, saved.labels_version() if are_labels else saved.corrections_version())
            case "warehouse":
                return Given(self.warehouse, "")
            case "ledger":
                return Given(self.ledger, self.file_digest.of_files(self.ledger.files()))
            case _ if name in PROVIDERS:
                return PROVIDERS[name](self, recipe_id)
            case _:
                section = getattr(self.settings, name)
                return Given(section, section.version)

    def footage(self, recipe_id: str) -> Given:
        sources = self.corpus.footage(recipe_id)
        digests = {source: self.source_digest(source) for source in sources.values()}
        by_name = {name: digests[source] for name, source in sources.items()}
        return Given(Footage(sources, digests, self.cache), digest(by_name))

    def source_digest(self, source: Path) -> str:
        """Of one of the user's files, or of a folder of stills."""
        try:
            if source.is_dir():
                return digest({file.name: self.file_digest(file) for file in files_of(source)})
            return self.file_digest(source)
        except OSError as error:
            raise BadInput(Path(error.filename or source), error.strerror or str(error)) from None
