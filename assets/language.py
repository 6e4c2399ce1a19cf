"""What the recipe says."""

import polars as pl

from assets import previews
from assets.lineage.node import Rows, asset
from assets.rows import from_rows, recipe_of, to_rows
from assets.tables.text import COOKING_PROGRAMS, ENTITIES, PHRASES
from resources.settings import LanguageSettings
from stepshot.language.entities.find import find_entities
from stepshot.language.model import Entity, Phrase
from stepshot.language.phrases import split_phrases
from stepshot.language.program.build import build_program


@asset(ENTITIES, group="text")
def entities(recipes: pl.DataFrame, language: LanguageSettings) -> Rows:
    return to_rows(find_entities(recipe_of(recipes), language.english))


@asset(PHRASES, group="text")
def phrases(recipes: pl.DataFrame, entities: pl.DataFrame) -> Rows:
    return to_rows(split_phrases(recipe_of(recipes), from_rows(Entity, entities)))


@asset(COOKING_PROGRAMS, group="text", drawing=previews.flow_graph)
def cooking_programs(recipes: pl.DataFrame, entities: pl.DataFrame, phrases: pl.DataFrame) -> Rows:
    return to_rows(build_program(recipe_of(recipes), from_rows(Entity, entities), from_rows(Phrase, phrases)))
