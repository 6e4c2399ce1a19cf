"""A Cooklang file for each recipe, with `Name.jpg` for the dish and `Name.1.jpg` for its first step."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from stepshot.progress import track
from stepshot.publish.model import IllustratedRecipe
from stepshot.publish.pictures import clean_jpeg
from stepshot.publish.wording import wording_for
from stepshot.recipes.model import Recipe
from stepshot.recipes.prose import has_amount, is_japanese

_SPECIAL = re.compile(r"[\\@#~{}]|(?<=[-\[])-|^[=>(-]")
_NUMBER = r"(?:\d+ \d/\d+|[\d½⅓⅔¼¾⅛]+(?:[./]\d+)?)"
_UNIT = (
    r"k?g|ml|l|oz|lbs?|tb?sp|(?:cup|gram|ounce|pound|teaspoon|tablespoon|clove|slice|can|sprig|stick)s?"
    r"|(?:pinch|dash|bunch)(?:es)?"
)
_ENGLISH = re.compile(
    rf"(?:({_NUMBER}) ?(?:({_UNIT})\.? )?(?:of )?)?([^\W\d][\w' -]*)(?:[,(](.*))?", re.IGNORECASE
)
_JAPANESE_AMOUNT = re.compile(rf"([大小]さじ)?({_NUMBER})([^\W\d]*)")
_PLAIN = re.compile(r"[\w ,./'’〜～、・½⅓⅔¼¾⅛°-]*")


@dataclass(frozen=True)
class Mention:
    """Where a step names an ingredient, and the markup that takes its place."""

    start: int
    end: int
    markup: str


def export_cooklang(recipes: dict[str, IllustratedRecipe], folder: Path, base_url: str | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for recipe_id, illustrated in track(recipes.items(), "Writing Cooklang", len(recipes), "recipe"):
        (folder / f"{recipe_id}.cook").write_bytes(("\n\n".join(_blocks(illustrated.recipe)) + "\n").encode())
        if illustrated.dish:
            (folder / f"{recipe_id}.jpg").write_bytes(clean_jpeg(illustrated.dish))
        for number, _, shown in illustrated.numbered():
            if shown.picture:
                (folder / f"{recipe_id}.{number}.jpg").write_bytes(clean_jpeg(shown.picture))


def _blocks(recipe: Recipe) -> Iterator[str]:
    fields = {"title": recipe.title, "description": recipe.description, "servings": recipe.servings}
    # A JSON string is a YAML string. Escaping its dashes keeps a "---" in it from closing the block.
    quoted = {
        key: json.dumps(text, ensure_ascii=False).replace("--", r"-\u002d")
        for key, text in fields.items()
        if text
    }
    yield "\n".join(["---", *(f"{key}: {text}" for key, text in quoted.items()), "---"])
    mentions, unmentioned = _find_mentions(recipe)
    # Cooklang lists only the ingredients that steps name. A paragraph for the rest would count as a step.
    if unmentioned:
        yield f"> {wording_for(recipe.language).ingredients}: {_escaped('; '.join(unmentioned))}"
    section = None
    for step, found in zip(recipe.steps, mentions, strict=True):
        if step.section != section:
            yield "= " + _escaped(step.section or "").replace("=", "＝")
        section = step.section
        yield _marked_up(step.text, found)
    yield from (f"> {_escaped(note)}" for note in recipe.notes)


def _find_mentions(recipe: Recipe) -> tuple[list[list[Mention]], list[str]]:
    """Gives each ingredient the first free mention of its name; of its whole name, if there is one."""
    mentions: list[list[Mention]] = [[] for _ in recipe.steps]
    unmentioned = []
    for ingredient in recipe.ingredients:
        free = (
            (found, Mention(*place.span(), f"@{place[0]}{details}"))
            for pattern, details in _readings(ingredient.text)
            for step, found in zip(recipe.steps, mentions, strict=True)
            for place in re.finditer(pattern, step.text, re.IGNORECASE)
            if all(place.end() <= other.start or other.end <= place.start() for other in found)
        )
        if first := next(free, None):
            first[0].append(first[1])
        else:
            unmentioned.append(ingredient.text)
    return mentions, unmentioned


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """Patterns for the ingredient's name, longest first, each with the rest of it as `{amount}(note)`."""
    if is_japanese(text):
        name, _, amount = text.rpartition(" ") if " " in text else (text, "", "")
        amount, _, note = amount.removesuffix("）").partition("（")
        if name.isalnum() and (not amount or has_amount(amount)) and _is_plain(amount + note):
            counted = _JAPANESE_AMOUNT.fullmatch(amount)
            quantity = f"{counted[2]}%{counted[1] or ''}{counted[3]}".rstrip("%") if counted else amount
            yield rf"(?<![一-鿿ァ-ヶ]){name}(?![一-鿿ァ-ー])", f"{{{quantity}}}" + (note and f"({note})")
    elif parts := _ENGLISH.fullmatch(text):
        words, remark = parts[3].split(), re.sub(r"[()]", "", parts[4] or "").strip()
        quantity = "%".join(filter(None, parts.group(1, 2)))
        # In "salt and pepper" or "oil for frying", the last word is not the ingredient.
        can_shorten = not {"and", "or", "for", "to", "of", "with", "in"} & set(words)
        for start in range(len(words) if can_shorten else 1):
            note = ", ".join(filter(None, [" ".join(words[:start]), remark]))
            if _is_plain(note) and _is_plain(parts[3]):
                yield rf"\b{re.escape(' '.join(words[start:]))}\b", f"{{{quantity}}}" + (note and f"({note})")


def _is_plain(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text)) and "--" not in text


def _marked_up(text: str, mentions: list[Mention]) -> str:
    pieces = []
    done = 0
    for mention in sorted(mentions, key=lambda mention: mention.start):
        pieces += [_escaped(text[done : mention.start]), mention.markup]
        done = mention.end
    return "".join([*pieces, _escaped(text[done:])])


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text.replace("\n", " "))
