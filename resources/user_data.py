"""Corrections and labels that people make in the review page."""

from dataclasses import dataclass

from resources.corpus import Corpus
from resources.footage import Footage


@dataclass(frozen=True)
class UserData:
    corpus: Corpus
    recipe_id: str
    footage: Footage
