"""From a query to its rows."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl

from pipelines.search.index import SearchIndex
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from resources.search_vectors import cosines, embed_photo_files, embed_photos, embed_prompts
from resources.second_look import SecondLook
from stepshot.errors import BadInput, StepshotError
from stepshot.language.model import Instruction
from stepshot.language.parse import parse_recipe
from stepshot.photos import read_photo
from stepshot.recipes.read import read_recipe
from stepshot.search.answers import answer
from stepshot.search.prompts import moment_prompts, recipe_prompts
from stepshot.search.questions import read_question
from stepshot.search.ranking import best_first, claims, distinct_moments, photo_scores, settled
from stepshot.video.files import files_of

MAX_QUERY_CHARACTERS = 500

_RECIPE = {"recipe_id": pl.String, "title": pl.String}
_MOMENT = {"camera": pl.String, "time_s": pl.Float64}
RECIPES = pl.Schema({"rank": pl.Int32, "score": pl.Float64} | _RECIPE)
MOMENTS = pl.Schema(RECIPES | _MOMENT)
PHOTOS = pl.Schema(RECIPES | {"step": pl.Int32} | _MOMENT | {"picture": pl.String})
ANSWERS = pl.Schema(_RECIPE | {"step": pl.Int32, "foods": pl.String, "text": pl.String})


class Searcher:
    def __init__(self, project: Project, model: str | None = None) -> None:
        self.index = SearchIndex(project)
        self._by_paper = (model or project.settings.search.model) == "paper"

    def moments(self, words: str, limit: int) -> pl.DataFrame:
        prompts, frames = moment_prompts(_checked(words)), self.index.frames
        scores = frames.vectors @ embed_prompts(self.index.encoder, prompts)
        best = distinct_moments(frames, scores, limit)
        rows = [
            {"recipe_id": frames.recipes[at], "camera": frames.cameras[at], "time_s": frames.times_s[at]}
            for at in best
        ]
        return self._ranked(rows, scores[best], MOMENTS)

    def recipes(self, photo: Path, limit: int) -> pl.DataFrame:
        thumbnail, (recipe_ids, recipes) = read_photo(photo), self._recipes
        scores = recipes @ self._as_photos(embed_photos(self.index.encoder, [thumbnail]))[0]
        scores = self._settled(scores, lambda at: (self.index.recipes["prompts"][at].to_list(), [thumbnail]))
        best = list(islice(best_first(scores), limit))
        return self._ranked([{"recipe_id": recipe_ids[at]} for at in best], scores[best], RECIPES)

    def photos(self, recipe: str | Path, limit: int, among: Path | None = None) -> pl.DataFrame:
        """For a recipe's id or file: the corpus's pictures, or those in a folder."""
        wanted, prompts = self._recipe_vector(recipe)
        rows, photos, claimed = self._gallery(self._photos_in(among)) if among else self._own_gallery
        scores = photos @ wanted if self._by_paper else photo_scores(wanted, photos, claimed)
        scores = self._settled(
            scores, lambda at: ([prompts], [read_photo(Path(file)) for file in rows["picture"][at]])
        )
        best = list(islice(best_first(scores), limit))
        found = self._ranked(rows[best].to_dicts(), scores[best], PHOTOS)
        return found.select("rank", "score", "picture") if among else found

    def answers(self, question: str) -> pl.DataFrame:
        found = answer(read_question(_checked(question)), self.index.facts)
        rows = [
            {"recipe_id": recipe_id, "title": self.index.titles.get(recipe_id)} | evidence
            for recipe_id, facts in found.items()
            for evidence in [
                {"step": fact.step, "foods": ", ".join(fact.food_names), "text": fact.text} for fact in facts
            ]
            or [{}]
        ]
        return pl.DataFrame(rows, ANSWERS)

    def _settled(
        self, scores: np.ndarray, sides: Callable[[list[int]], tuple[list[list[str]], list[bytes]]]
    ) -> np.ndarray:
        """`sides` gives the recipes' prompts and the photos to compare: the query, and these contenders."""
        if self._by_paper:
            return scores
        second_look: SecondLook = self.index.project.given("second_look", WHOLE_CORPUS).value
        return second_look.unless_unavailable(
            lambda larger: settled(scores, lambda contenders: cosines(larger, *sides(contenders)).ravel()),
            scores,
        )

    def _ranked(self, rows: list[dict], scores: np.ndarray, schema: pl.Schema) -> pl.DataFrame:
        titles = self.index.titles
        ranked = [
            row | {"rank": rank, "score": round(score, 4), "title": titles.get(row.get("recipe_id", ""))}
            for rank, (row, score) in enumerate(zip(rows, scores.tolist(), strict=True), 1)
        ]
        return pl.DataFrame(ranked, schema)

    @cached_property
    def _recipes(self) -> tuple[list[str], np.ndarray]:
        if not self._by_paper:
            return self.index.recipes["recipe_id"].to_list(), self.index.recipes["embedding"].to_numpy()
        model, wording = self.index.paper_model, self.index.wording
        tokens = [model.vocabulary.tokens(*row) for row in wording.drop("recipe_id").rows()]
        return wording["recipe_id"].to_list(), model.recipes(tokens)

    def _recipe_vector(self, recipe: str | Path) -> tuple[np.ndarray, list[str]]:
        """With the prompts that it is made from. The paper's model has none."""
        if isinstance(recipe, Path):
            return self._file_vector(recipe)
        recipe_ids, vectors = self._recipes
        if recipe not in recipe_ids:
            raise StepshotError(f"{recipe}: the corpus has no such recipe, and there is no such file")
        place = recipe_ids.index(recipe)
        return vectors[place], [] if self._by_paper else self.index.recipes["prompts"][place].to_list()

    def _file_vector(self, file: Path) -> tuple[np.ndarray, list[str]]:
        recipe = read_recipe(file, file.resolve().parent.name)
        if self._by_paper:
            model = self.index.paper_model
            texts = [line.text for line in recipe.ingredients], [step.text for step in recipe.steps]
            return model.recipes([model.vocabulary.tokens(recipe.title, *texts)])[0], []
        parsed = parse_recipe(recipe, self.index.project.settings.language.english)
        program = [Instruction(**row) for row in parsed["program"]]
        prompts = recipe_prompts(recipe, program)
        return embed_prompts(self.index.encoder, prompts), prompts

    def _as_photos(self, features: np.ndarray) -> np.ndarray:
        return self.index.paper_model.photos(features) if self._by_paper else features

    @cached_property
    def _own_gallery(self) -> tuple[pl.DataFrame, np.ndarray, np.ndarray]:
        return self._gallery(self.index.photos)

    def _gallery(self, rows: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray, np.ndarray]:
        photos = self._as_photos(rows["embedding"].to_numpy())
        return rows.drop("embedding"), photos, claims(photos, self._recipes[1])

    def _photos_in(self, folder: Path) -> pl.DataFrame:
        if not folder.is_dir() or not (files := files_of(folder)):
            raise BadInput(folder, "is no folder with photos in it")
        vectors = embed_photo_files(self.index.encoder, files)
        return pl.DataFrame({"picture": list(map(str, files)), "embedding": np.stack(vectors)})


def _checked(query: str) -> str:
    if not any(map(str.isalnum, query)):
        raise StepshotError('say what to look for, such as "onions turning brown"')
    if len(query) > MAX_QUERY_CHARACTERS:
        raise StepshotError(f"the query is over the limit of {MAX_QUERY_CHARACTERS} characters")
    return " ".join(query.encode(errors="replace").decode().split())
