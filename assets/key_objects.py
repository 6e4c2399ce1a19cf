"""Phrases as vectors over foods and tools."""

import polars as pl

from assets.lineage.node import Rows, asset
from assets.rows import from_rows, to_rows
from assets.tables.paper import PHRASE_VECTORS
from resources.settings import PaperSettings
from stepshot.language.model import Entity, Instruction, Phrase
from stepshot.paper.key_objects import key_objects


@asset(PHRASE_VECTORS, group="paper")
def phrase_vectors(
    phrases: pl.DataFrame, entities: pl.DataFrame, cooking_programs: pl.DataFrame, paper: PaperSettings
) -> Rows:
    stated, named = (
        from_rows(Instruction, cooking_programs.filter(implied=False)),
        from_rows(Entity, entities),
    )
    return to_rows(
        key_objects(phrase, instruction, named, paper.fill_omitted)
        for phrase, instruction in zip(from_rows(Phrase, phrases), stated, strict=True)
    )


def vocabulary_of(phrase_vectors: pl.DataFrame) -> list[str]:
    return sorted({name for names in phrase_vectors["categories"] for name in names})
