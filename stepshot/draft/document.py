"""A draft as a recipe, and as Markdown that knows whether it has been edited."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from stepshot.draft.repertoire import Food, food_named
from stepshot.draft.wording import Language, listed
from stepshot.publish.wording import wording_for
from stepshot.recipes.model import Ingredient, Recipe, Step

_TITLES = {"en": "{} (draft)", "ja": "{}の料理（下書き）"}
_NOTICES = {
    "en": "This is a draft, written by Stepshot from the video alone. Check every step, "
    "and add the amounts, the times and whatever it missed.",
    "ja": "Stepshotが動画だけから作った下書きです。"
    "各手順を確かめ、分量や時間、抜けているものを書き足してください。",
}
# No dish is named after these while there is anything else.
_STAPLES = ("liquid", "fat", "seasoning", "herb", "flour", "sauce")
_SECOND_IN_TITLE = 0.3  # A second food is named if it is seen at least this much of the first's time.


def draft_recipe(steps: Sequence[tuple[str, Sequence[str], int]], language: Language) -> Recipe:
    """Each step is its sentence, its foods' names and how many frames show it."""
    shown: Counter[Food] = Counter()
    for _, names, frames in steps:
        shown.update(dict.fromkeys(map(food_named, names), frames))
    by_time = [food for food, _ in shown.most_common()]
    main = [food for food in by_time if food.category not in _STAPLES] or by_time
    main = [food for food in main[:2] if shown[food] >= _SECOND_IN_TITLE * shown[main[0]]]
    title = _TITLES[language].format(listed(main, language))
    return Recipe(
        title[0].upper() + title[1:],
        language,
        [Step(text) for text, _, _ in steps],
        [Ingredient(listed([food], language)) for food in shown],
        _NOTICES[language],
    )


def to_markdown(recipe: Recipe) -> str:
    wording = wording_for(recipe.language)
    blocks = [
        f"# {recipe.title}",
        recipe.description,
        f"## {wording.ingredients}",
        "\n".join(f"- {ingredient.text}" for ingredient in recipe.ingredients),
        f"## {wording.method}",
        "\n".join(f"{number}. {step.text}" for number, step in enumerate(recipe.steps, 1)),
    ]
    body = "\n" + "\n\n".join(filter(None, blocks)) + "\n"
    return _front_matter(body.encode()) + body


def is_unedited(markdown: bytes) -> bool:
    body = markdown.partition(b"\n---\n")[2]
    return markdown == _front_matter(body).encode() + body


def _front_matter(body: bytes) -> str:
    """The checksum travels with the file, so an edit is noticed wherever it has been copied to."""
    return f"---\ndraft: true\nchecksum: sha256-{hashlib.sha256(body).hexdigest()[:16]}\n---\n"
