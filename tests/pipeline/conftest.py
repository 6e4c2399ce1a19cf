"""A corpus of two sample recipes is computed once. Each test gets it, and its results, as they then were."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from benchmarks.kills import TIMINGS
from benchmarks.processes import STEPSHOT
from pipelines.commands.run import run
from resources.home import results_folder
from resources.warehouse import Warehouse
from stepshot.sample.corpus import write_sample_corpus

SETTINGS = "second_look.frames = 0\n[sampling]\nmin_interval_s = 1.5\n"
FOLLOW_EVERY_RUN = (*TIMINGS, "corpus_overview")


@dataclass
class Kitchen:
    folder: Path
    english = "avocado-toast"
    japanese = "miso-soup"

    @property
    def corpus(self):
        return self.folder / "Ann's 料理 [1]"

    @property
    def home(self):
        return self.folder / "home"

    @property
    def results(self):
        return results_folder(self.corpus)

    def restore(self):
        shutil.rmtree(self.folder)
        shutil.copytree(self.folder.with_suffix(".saved"), self.folder)

    def configure(self, settings):
        (self.home / "settings.toml").write_text(SETTINGS + settings)

    def edit(self, old, new, file="avocado-toast/recipe.md"):
        text = (self.corpus / file).read_text()
        assert old in text
        (self.corpus / file).write_text(text.replace(old, new, 1))

    def add_model(self, name, query):
        (file := self.home / "sql" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(query)

    def rows(self, query):
        return Warehouse(self.results).query(query).fetchall()

    def rerun(self, succeeds=True):
        """The tables that a run rewrote, by recipe; those over the whole corpus are under None."""
        before = self._written()
        assert run(self.corpus) == succeeds
        found = {}
        for file, _ in self._written() - before:
            found.setdefault(None if file.stem == file.parent.name else file.stem, set()).add(
                file.parent.name
            )
        return found

    def command(self, *arguments, **options):
        return subprocess.run([STEPSHOT, *map(str, arguments)], capture_output=True, text=True, **options)

    def _written(self):
        files = self.results.glob("lake/*/*.parquet")
        return {(file, file.stat().st_mtime_ns) for file in files if file.parent.name not in FOLLOW_EVERY_RUN}


@pytest.fixture(scope="session")
def computed(tmp_path_factory):
    kitchen = Kitchen(tmp_path_factory.mktemp("pipeline") / "kitchen")
    write_sample_corpus(kitchen.corpus, [kitchen.english, kitchen.japanese])
    kitchen.home.mkdir()
    kitchen.configure("")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STEPSHOT_HOME", str(kitchen.home))
        assert run(kitchen.corpus)
    shutil.copytree(kitchen.folder, kitchen.folder.with_suffix(".saved"))
    return kitchen


@pytest.fixture
def kitchen(computed, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(computed.home))
    computed.restore()
    return computed
