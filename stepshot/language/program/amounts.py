"""Amounts, in ingredient lines and in steps."""

import re
import unicodedata
from functools import lru_cache

from stepshot.language.program.nouns import UNITS, singular

SHARE = "share"  # the unit of "half of the butter"
_SHARES = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "some": 1 / 2, "most": 3 / 4, "little": 1 / 4}
_NUMBERS = {
    word: n
    for n, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_MILLILITRES = {"cup": 240, "tablespoon": 15, "tbsp": 15, "tbs": 15, "teaspoon": 5, "tsp": 5, "ml": 1}
_MILLILITRES |= {"milliliter": 1, "l": 1000, "litre": 1000, "liter": 1000, "pint": 473, "quart": 946}
_MILLILITRES |= {"大さじ": 15, "小さじ": 5, "カップ": 200, "cc": 1}
_GRAMS = {"g": 1, "gram": 1, "kg": 1000, "kilogram": 1000, "ounce": 28, "oz": 28, "pound": 454, "lb": 454}
_JAPANESE = re.compile(
    r"(大さじ|小さじ|カップ)?\s*(\d+(?:[./]\d+)?(?:と\d/\d)?)\s*(kg|g|ml|cc|カップ|[個本枚片つ丁束切尾玉])?",
    re.I,
)

Amount = tuple[float | None, str | None]


def _number(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    if match := re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(?:/([1-9]\d?))?", text):
        return float(match[1]) / int(match[2] or 1)
    return _NUMBERS.get(text)


def _comparable(amount: float, unit: str | None) -> Amount:
    """In millilitres or grams where the unit allows, so that spoons can be taken from a cup."""
    if unit in _MILLILITRES:
        return amount * _MILLILITRES[unit], "ml"
    if unit in _GRAMS:
        return amount * _GRAMS[unit], "g"
    return amount, unit if unit in UNITS else None


def read_amount(words: list[str]) -> Amount:
    """From the English words before a noun: "1 1/2 cups", "one", "half of the"."""
    numbers = [number for word in words if (number := _number(word)) is not None]
    unit = next((singular(word) for word in words if singular(word) in UNITS), None)
    if not numbers or "inch" in words:
        return next(((_SHARES[word], SHARE) for word in words if word in _SHARES), (None, None))
    amount = numbers[0] + (numbers[1] if len(numbers) > 1 and numbers[1] < 1 else 0)
    return (amount, SHARE) if amount < 1 and not unit and "of" in words else _comparable(amount, unit)


def read_japanese_amount(text: str) -> Amount:
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    if "半量" in text or "半分の" in text:
        return 1 / 2, SHARE
    match = _JAPANESE.search(text)
    if not match or not (match[1] or match[3]):
        return None, None
    amount = sum(_number(term) or 0 for term in match[2].split("と"))
    return _comparable(amount, match[1] or match[3].lower())


@lru_cache(maxsize=1024)
def read_line_amount(line: str) -> Amount:
    """From an English ingredient line, with its ranges, package sizes and fraction signs.

    Leave the food out of `line`: the library spends most of its time guessing the food's density.
    """
    from ingredient_slicer import IngredientSlicer

    try:
        sliced = IngredientSlicer(line)
        return _comparable(float(sliced.quantity()), singular(sliced.standardized_unit() or ""))
    except (ArithmeticError, ValueError, TypeError, IndexError):  # no amount, or one such as 1/0
        return None, None
