"""The addresses behind the search page."""

import tempfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock
from urllib.parse import quote

import polars as pl
from pydantic import BaseModel, Field

from pipelines.review.desk import PAGE, Desk
from pipelines.review.routing import route
from pipelines.search.index import state_of
from pipelines.search.searcher import Searcher
from resources.corpus import open_corpus
from resources.project import Project
from stepshot.errors import StepshotError
from stepshot.search.questions import is_question, read_question

_ONE_AT_A_TIME = Lock()  # So that two early queries do not both load the corpus.


class Wanted(BaseModel):
    limit: int = Field(default=24, ge=1, le=200)


class InWords(Wanted):
    words: str
    ask: bool | None = None  # By default it is told from the words.


class ForRecipe(Wanted):
    recipe: str


def by_words(desk: Desk, query: InWords, body: bytes) -> dict:
    if not (is_question(query.words) if query.ask is None else query.ask):
        return {"kind": "moments", "rows": _found(desk, lambda it: it.moments(query.words, query.limit))}
    rows = _found(desk, lambda it: it.answers(query.words))
    return {"kind": "answers", "rows": rows, "reading": list(map(str, read_question(query.words)))}


def by_photo(desk: Desk, query: Wanted, body: bytes) -> dict:
    def find(searcher: Searcher) -> pl.DataFrame:
        found = searcher.recipes(photo, query.limit)
        has_photos = desk.project.lake.recipe_ids("step_pictures")
        return _with_covers(found, searcher.index.photos) if has_photos else found

    with tempfile.TemporaryDirectory(prefix="stepshot-") as folder:
        (photo := Path(folder, "photo")).write_bytes(body)
        try:
            return {"kind": "recipes", "rows": _found(desk, find)}
        except StepshotError as error:
            raise StepshotError(str(error).replace(f"{photo}:", "that file")) from None


def by_recipe(desk: Desk, query: ForRecipe, body: bytes) -> dict:
    return {"kind": "photos", "rows": _found(desk, lambda it: it.photos(query.recipe, query.limit))}


def _with_covers(recipes: pl.DataFrame, photos: pl.DataFrame) -> pl.DataFrame:
    """The dish's picture, or else the last step's."""
    covers = photos.sort("step", nulls_last=True).group_by("recipe_id").agg(pl.last("picture"))
    return recipes.join(covers, "recipe_id", "left", maintain_order="left")


def _found(desk: Desk, find: Callable[[Searcher], pl.DataFrame]) -> list[dict]:
    with _ONE_AT_A_TIME:
        rows = find(_searcher(desk.corpus.path, state_of(Project(desk.corpus)))).to_dicts()
    return [
        row
        | {"page": _address(PAGE, row["recipe_id"], "index.html")}
        | {"picture": _address(*Path(row["picture"]).parts[-3:]) if row.get("picture") else None}
        for row in rows
    ]


def _address(*parts: str) -> str:
    return "/files/" + "/".join(quote(part, safe="") for part in parts)


@lru_cache(maxsize=1)
def _searcher(corpus: Path, _state: tuple) -> Searcher:
    return Searcher(Project(open_corpus(corpus)))


ROUTES = [
    route("GET", "search/words", InWords, by_words),
    route("POST", "search/photo", Wanted, by_photo),
    route("GET", "search/recipe", ForRecipe, by_recipe),
]
