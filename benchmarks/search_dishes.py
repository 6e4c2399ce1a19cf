"""Recipes from photos and photos from recipes, on `dishes`.

The default's prompts and constants were chosen on the queries at even places, so only the others count.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.search_figures import FIGURES, bootstrapped, heading, over_samples, ranks
from resources.project import Project
from resources.search_vectors import cosines, embed_photos, embed_prompts
from stepshot.alignment.scores import unit
from stepshot.language.model import Instruction
from stepshot.language.parse import parse_recipe
from stepshot.photos import read_photo
from stepshot.recipes.model import Ingredient, Recipe, Step
from stepshot.search.pairs import Pair, read_pairs
from stepshot.search.paper_model import train
from stepshot.search.prompts import recipe_prompts
from stepshot.search.ranking import claims, photo_scores, settled
from stepshot.search.vocabulary import Vocabulary

DIRECTIONS = ("photo to recipe", "recipe to photo")
SHUFFLES = 5
TITLE, DEFAULT = "SigLIP 2, title only", "Default"


@dataclass(frozen=True)
class Method:
    recipes: np.ndarray
    photos: np.ndarray
    heeds_rivals: bool
    larger: np.ndarray | None = None  # The larger encoder's cosines, (photos, recipes).

    def ranks(self, among: np.ndarray) -> np.ndarray:
        """(directions, queries), where these pairs are both the queries and the candidates."""
        recipes, photos = self.recipes[among], self.photos[among]
        of_recipes, claimed = photos @ recipes.T, claims(photos, recipes)
        of_photos = (
            [photo_scores(each, photos, claimed) for each in recipes] if self.heeds_rivals else of_recipes.T
        )
        directions = [of_recipes, np.array(of_photos)]
        if self.larger is not None:
            larger = self.larger[np.ix_(among, among)]
            directions = [
                np.array([settled(scores, row.take) for scores, row in zip(first, second, strict=True)])
                for first, second in zip(directions, (larger, larger.T), strict=True)
            ]
        return np.stack([ranks(scores, np.eye(len(among), dtype=bool)) for scores in directions])


def report(data: Path, project: Project) -> None:
    pairs, encoder = read_pairs(data / "dishes" / "recipes.jsonl"), project.given("encoder", "").value
    thumbnails = [read_photo(pair.photo) for pair in pairs]
    photos = embed_photos(encoder, thumbnails)
    whole = unit(encoder.frames(thumbnails)[:, 0].astype(np.float32))
    titles = unit(encoder.texts([pair.title for pair in pairs]).astype(np.float32))
    prompts = list(map(_prompts, pairs))
    captions = np.stack([embed_prompts(encoder, each) for each in prompts])
    larger = cosines(project.given("second_look", "").value.encoder, prompts, thumbnails)
    methods = {
        TITLE: Method(titles, whole, False),
        "Title only, with rivals": Method(titles, whole, True),
        "Default, without rivals": Method(captions, photos, False, larger),
        "Default, without the second look": Method(captions, photos, True),
        DEFAULT: Method(captions, photos, True, larger),
    }
    _among_all({name: method.ranks(np.arange(len(pairs))) for name, method in methods.items()})
    _in_folds({name: methods[name] for name in (TITLE, DEFAULT)}, pairs, photos, project)


def _prompts(pair: Pair) -> list[str]:
    recipe = Recipe(pair.title, "en", list(map(Step, pair.steps)), list(map(Ingredient, pair.ingredients)))
    return recipe_prompts(recipe, [Instruction(**row) for row in parse_recipe(recipe)["program"]])


def _among_all(found: dict[str, np.ndarray]) -> None:
    heading("Direction", "Method", FIGURES, "Top-1 errors", "The same on the tuning half")
    for place, direction in enumerate(DIRECTIONS):
        for name, each in found.items():
            held_out, tuning = each[place, 1::2], each[place, 0::2]
            errors = f"{(held_out > 1).sum()} | {(tuning > 1).sum()}"
            print(f"| {direction} | {name} | {bootstrapped(held_out)} | {errors} |")
    title, default = ((found[name][:, 1::2] > 1).sum(0) for name in (TITLE, DEFAULT))
    samples = np.random.default_rng(0).integers(len(title), size=(10_000, len(title)))
    low, high = np.percentile(1 - default[samples].sum(1) / title[samples].sum(1), [2.5, 97.5])
    fewer = 1 - default.sum() / title.sum()
    print(
        f"\nBoth directions: {fewer:.0%} fewer top-1 errors (95% interval {low:.0%} to {high:.0%}).",
        flush=True,
    )


def _in_folds(methods: dict[str, Method], pairs: list[Pair], photos: np.ndarray, project: Project) -> None:
    vocabulary = Vocabulary(project.settings.encoder.model, project.settings.encoder.revision)
    tokens = [vocabulary.tokens(each.title, each.ingredients, each.steps) for each in pairs]
    found: dict[str, list[np.ndarray]] = {}
    for seed in range(SHUFFLES):
        halves = np.array_split(np.random.default_rng(seed).permutation(len(pairs)), 2)
        for learnt, tested in (halves, halves[::-1]):
            epochs = project.settings.search.epochs
            model, _ = train([tokens[at] for at in learnt], photos[learnt], vocabulary, epochs)
            paper = Method(model.recipes(tokens), model.photos(photos), False)
            for name, method in ({"The paper's model": paper} | methods).items():
                found.setdefault(name, []).append(method.ranks(tested)[:, tested % 2 == 1])
    heading("Direction", "Method", FIGURES)
    for place, direction in enumerate(DIRECTIONS):
        for name, folds in found.items():
            print(f"| {direction} | {name} | {over_samples([fold[place] for fold in folds])} |")
