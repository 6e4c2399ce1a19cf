"""Corrections and labels that people make in the review page. They are kept apart from all results."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import polars as pl
from filelock import FileLock

from resources.corpus import Corpus
from resources.digests import FileDigests, digest
from resources.footage import Footage
from resources.home import home
from resources.notebook_index import notebooks_near
from stepshot.atomic import replacing
from stepshot.corrections.fitting import Fit, Present, StepWording
from stepshot.corrections.model import Annotation, Correction, Entry
from stepshot.corrections.notebook import Notebook
from stepshot.corrections.ownership import Claim, Claimant, in_common
from stepshot.errors import BadInput

REWRITTEN = "it was made for a recipe that has since been rewritten or replaced"


def user_data_folder() -> Path:
    return home() / "user-data"


@dataclass(frozen=True)
class UserData:
    corpus: Corpus
    recipe_id: str
    footage: Footage

    def corrections_version(self) -> str:
        photos = map(self.photo, self._own(Correction))
        contents = [FileDigests(self.footage.cache)(photo) for photo in photos if photo]
        return digest([repr(self._own(Correction)), repr(self._left_here(Correction)), contents])

    def labels_version(self) -> str:
        return digest(repr(self._own(Annotation)))

    def present(
        self, recipes: pl.DataFrame, entities: pl.DataFrame, phrases: pl.DataFrame, recordings: pl.DataFrame
    ) -> Present:
        def texts(rows: pl.DataFrame, step: int) -> tuple[str, ...]:
            return tuple(rows.filter(step=step)["text"])

        steps = [
            StepWording(step["text"], texts(phrases, number), texts(entities.filter(tag="F"), number))
            for number, step in enumerate(recipes["steps"][0], 1)
        ]
        clips = self.footage.clips(recordings)
        return Present(steps, {clip: self.footage.digests[clip.path] for clip in clips})

    def corrections(self, present: Present) -> list[Fit[Correction]]:
        fits = [
            Fit(fit.saved, problem=f"its photo, {fit.saved.photo}, is missing")
            if fit.saved.photo and not self.photo(fit.saved)
            else fit
            for fit in present.fit_corrections(self._own(Correction))
        ]
        return fits + [Fit(each, problem=REWRITTEN) for each in self._left_here(Correction)]

    def annotations(self, present: Present) -> list[Fit[Annotation]]:
        strays = [Fit(each, problem=REWRITTEN) for each in self._left_here(Annotation)]
        return present.fit_annotations(self._own(Annotation)) + strays

    def photo(self, correction: Correction) -> Path | None:
        files = (notebook.photo(correction.photo) for notebook in self._claims() if correction.photo)
        return next((file for file in files if file.is_file()), None)

    def follow_recipe(self) -> None:
        """Notes how the recipe looks now, so that it is still known after the next move or edit."""
        if (notebook := self._notebook()) and notebook.owner() != self._claimant.as_owner:
            with self.editing():
                pass

    @contextmanager
    def editing(self) -> Iterator[Notebook]:
        """The recipe's own notebook, made if need be, with other processes kept out."""
        with FileLock(user_data_folder() / ".lock"):
            owner, notebook = self._claimant.as_owner, self._notebook()
            new = Notebook(user_data_folder() / f"{self._name}-{secrets.token_hex(4)}")
            if not notebook:
                (notebook := new).create(owner)
            elif self._claims()[notebook] is Claim.COPIED:
                with replacing(new.folder) as draft:
                    Notebook(shutil.copytree(notebook.folder, draft)).set_owner(owner)
                notebook = new
            elif (was := notebook.owner()) != owner:
                former_files = tuple(sorted({*was.former_files, was.file} - {owner.file}))
                notebook.set_owner(replace(owner, former_files=former_files))
            os.utime(user_data_folder())  # Tells every process that an owner may have changed.
            yield notebook

    def discard(self, kind: type[Entry], entry_id: str) -> None:
        with self.editing():
            for notebook in [self._notebook(), *self._strays()]:
                if notebook and entry_id in (each.id for each in notebook.read(kind)):
                    notebook.write(kind, [each for each in notebook.read(kind) if each.id != entry_id])
                    notebook.drop_unused_photos()

    def _own(self, kind: type[Entry]) -> list[Entry]:
        return notebook.read(kind) if (notebook := self._notebook()) else []

    def _left_here(self, kind: type[Entry]) -> list[Entry]:
        return [entry for notebook in self._strays() for entry in notebook.read(kind)]

    def _strays(self) -> list[Notebook]:
        return [notebook for notebook, claim in self._claims().items() if claim is Claim.LEFT_HERE]

    def _notebook(self) -> Notebook | None:
        claims = {notebook: claim for notebook, claim in self._claims().items() if claim > Claim.LEFT_HERE}

        def strength(notebook: Notebook) -> tuple:
            owner, mine = notebook.owner(), self._claimant.as_owner
            likeness = owner.footage == mine.footage, in_common(owner.steps, mine.steps)
            return claims[notebook], likeness

        return max(claims, key=strength, default=None)

    def _claims(self) -> dict[Notebook, Claim]:
        claims = {}
        folder = user_data_folder()
        for notebook in notebooks_near(folder, self._claimant) if folder.exists() else []:
            try:
                owner = notebook.owner()
            except BadInput:
                if notebook.folder.name.rpartition("-")[0] == self._name:
                    raise
                continue  # Another recipe's, which fails by itself.
            if claim := self._claimant.claim_on(owner):
                claims[notebook] = claim
        return claims

    @cached_property
    def _claimant(self) -> Claimant:
        file = self.corpus.recipe_file(self.recipe_id)
        return Claimant(file.parent.resolve() / file.name, tuple(sorted(self.footage.digests.values())))

    @property
    def _name(self) -> str:
        file = self._claimant.file
        return (file.parent.name if file.stem.lower() == "recipe" else file.stem).lstrip(".")[:40]
