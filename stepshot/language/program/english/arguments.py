"""A clause's arguments: the noun phrases between its commas and prepositions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from stepshot.language.program.amounts import read_amount
from stepshot.language.program.english.words import (
    AUXILIARIES,
    CONDITIONALS,
    DETERMINERS,
    NEGATIONS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    Word,
    text_at,
)
from stepshot.language.program.frame import Kind, Mention, Role
from stepshot.language.program.nouns import PARTS, PRODUCTS, REMOVABLE_PARTS, SHAPES, UNITS, singular
from stepshot.language.program.ontology import APPLIANCES, CLASS_OF, VESSELS
from stepshot.language.wordset import wordset

_ROLES: dict[str, Role] = {
    "": "object",
    "except": "except",
    **dict.fromkeys(("from", "off"), "source"),
    **dict.fromkeys(("with", "using"), "with"),
}
_NO_ARGUMENT = wordset("at for by per like within without")
_AFTER_PURPOSE = SUBORDINATORS | wordset("in on for with over")
_PURPOSES = frozenset(CLASS_OF) | wordset("allow let help prevent avoid ensure catch")
_HEAT = wordset("heat temperature flame burner gas low medium high medium-low medium-high")
_EVERYTHING = wordset("ingredient everything all rest wet")
_MANNERS = wordset("stream choice twice volume motion flavor flavour")
_NOT_THINGS = _MANNERS | wordset("""
    minute min second hour hr day week time speed degree inch cm mm taste direction instruction way hand
    finger f c batch amount bit little while boil simmer place room package consistency process step
    recipe x total more other one apart thickness size addition order lot door""")
_TRAILERS = wordset("together aside up down out back away apart over uncovered covered overnight lengthwise")


@dataclass
class Chunk:
    """A noun phrase, with the preposition that governs it."""

    preposition: str
    alternative: bool = False
    words: list[Word] = field(default_factory=list)


def split_chunks(words: list[Word], preposition: str = "") -> tuple[list[Chunk], list[list[Word]]]:
    """The noun phrases, and the conditions ("until it is soft") that were stepped over."""
    chunks, conditions = [Chunk(preposition)], []
    index = 0
    while index < len(words):
        word = words[index]
        if _opens_aside(words, index):
            end = _end_of_aside(words, index)
            if word.text in CONDITIONALS or text_at(words, index + 1) in ("soon", "needed", "desired"):
                conditions.append(words[index:end])
            chunks.append(Chunk("for"))
            index = end
            continue
        if word.text in PREPOSITIONS and not _is_range(words, index):
            chunks.append(Chunk(word.text))
        elif word.text == "of" and text_at(words, index - 1) == "out":
            chunks.append(Chunk("from"))
        elif word.text in (",", "and", "&", "or", "then", "plus") and not _inside_name(words, index):
            chunks.append(Chunk(chunks[-1].preposition, alternative=word.text == "or"))
        else:
            chunks[-1].words.append(word)
        index += 1
    return [chunk for chunk in chunks if chunk.words], conditions


def _is_range(words: list[Word], index: int) -> bool:
    return text_at(words, index - 1)[:1].isdigit() and text_at(words, index + 1)[:1].isdigit()


def _inside_name(words: list[Word], index: int) -> bool:
    return text_at(words, index - 1) == "half" == text_at(words, index + 1)


def _opens_aside(words: list[Word], index: int) -> bool:
    word, following = words[index], words[index + 1] if index + 1 < len(words) else None
    if word.text in SUBORDINATORS | NEGATIONS | AUXILIARIES - {"can"} or word.text in (";", ":"):
        return True
    if word.text in ("than", "leaving", "let") or (word.text == "by" and following and following.gerund_of):
        return True
    if word.text == "to" and following:  # a purpose: "to coat"
        is_place = following.tag in ("F", "T") or following.text in ("top", "plate")
        return (following.text in _PURPOSES and not is_place) or following.tag in ("Ac", "Af")
    meanwhile = word.text.endswith("ing") and word.text not in ("remaining", "using", "boiling")
    return meanwhile and word.tag not in ("F", "T", "Sf", "St") and text_at(words, index - 1) == ","


def _end_of_aside(words: list[Word], start: int) -> int:
    if words[start].text == "to":
        resume = (i for i in range(start + 2, len(words)) if words[i].text in _AFTER_PURPOSE)
        return next(resume, len(words))
    for index in range(start + 1, len(words)):
        if words[start].text == "than" and words[index].text in ("on", "in", "into"):
            return index
        if words[index].text in (",", ";") or words[index].text in CONDITIONALS - {words[start].text}:
            return index
    return len(words)


def subject_of(condition: list[Word]) -> Chunk | None:
    """ "the turnips" in "when the turnips are cool"."""
    verb = next((index for index, word in enumerate(condition) if word.text in AUXILIARIES), 0)
    return Chunk("", words=condition[1:verb]) if verb > 1 else None


def result_of(chunk: Chunk) -> str | None:
    """ "into thin slices" says what the food becomes, not where it goes."""
    spelled = [word.text for word in chunk.words if word.text not in _TRAILERS] or [""]
    shaped = singular(spelled[-1]) in SHAPES - {"shape", "part"} and "of" not in spelled
    if not shaped or chunk.preposition not in ("into", "in", "to") or "the" in spelled:
        return None
    described = [w for w in spelled if re.fullmatch("[a-z][a-z-]*", w) and w not in _NOT_THINGS]
    return " ".join(["in" if chunk.preposition == "in" else "into", *described])


def mentions_of(chunk: Chunk, listed: frozenset[str], punctuated: bool) -> Iterator[Mention]:
    """`listed` holds the words of the ingredient list, which vouch for nouns that the tagger missed."""
    if chunk.preposition in _NO_ARGUMENT:
        return
    counted = [word for word in chunk.words if not word.is_adverb or word.text in ("first", "next")]
    words = [word for word in counted if word.text not in _TRAILERS]
    base = Mention("food", _ROLES.get(chunk.preposition, "goal"), "", None, chunk.preposition or None)
    base = replace(base, alternative=chunk.alternative)
    cut = max((i for i, word in enumerate(words) if word.text == "of" and not _in_food(words, i)), default=-1)
    outer, inner = words[: max(cut, 0)], words[cut + 1 :]
    outer_head = singular(text_at(outer, len(outer) - 1))
    if outer_head in VESSELS - UNITS - {"sheet", "surface"}:  # a pot of water
        yield from _nouns(
            outer,
            [],
            base if base.role == "goal" else replace(base, role="goal", preposition="in"),
            listed,
            punctuated,
        )
    elif outer_head in REMOVABLE_PARTS and base.role == "object":
        base = replace(base, part=outer[-1].text)
    yield from _nouns(inner, outer, base, listed, punctuated) or _nouns(outer, [], base, listed, punctuated)


def _in_food(words: list[Word], index: int) -> bool:
    return words[index].tag == "F" and 0 < index < len(words) - 1


def _nouns(
    words: list[Word], outer: list[Word], base: Mention, listed: frozenset[str], punctuated: bool
) -> list[Mention]:
    if not words:
        return []
    if text_at(words, len(words) - 2) == "step" and words[-1].text.isdigit():
        return [replace(base, kind="step", role="object", text=words[-1].text)]
    found = []
    for noun in _noun_runs(words, listed, punctuated):
        before = [word.text for word in outer + words if word.start < noun[0].start]
        text = " ".join(word.text for word in noun)
        entity = noun[-1].entity
        whole = entity is not None and entity.start == noun[0].start and entity.end == noun[-1].end
        amount, unit = read_amount(before)
        found.append(
            replace(
                base,
                kind=_kind(noun, before),
                text=text,
                name=(entity.concept if entity and whole else None) or text,
                modifiers=tuple(before),
                part=text if _kind(noun) == "it" and singular(text) in REMOVABLE_PARTS else base.part,
                amount=amount,
                unit=unit,
            )
        )
    return found


def _noun_runs(words: list[Word], listed: frozenset[str], punctuated: bool) -> list[list[Word]]:
    """Usually one noun; several only in a list typed without commas."""

    def is_noun(word: Word) -> bool:
        stem = singular(word.text)
        if word.text in DETERMINERS - PRONOUNS - {"all"} or not word.text[0].isalpha():
            return False
        if word.tag in ("F", "T"):
            return stem not in _MANNERS
        return stem in listed or (word is words[-1] and _could_be_noun(stem, words))

    runs = [list(run) for noun, run in groupby(words, is_noun) if noun]
    if not runs and words[0].text in ("the", "your") and len(words) > 1 and words[1].text.isalpha():
        runs = [] if singular(words[1].text) in _NOT_THINGS or words[-1].tag != "Sf" else [words[1:2]]
    if not punctuated:
        return [list(same) for run in runs for _, same in groupby(run, lambda word: word.entity)]
    # In "3 cups sugar" and "chocolate chip cookies" alike, the last run holds the head.
    named = [run for run in runs if _kind(run) in ("food", "tool")]
    return (named or runs)[-1:]


def _could_be_noun(stem: str, words: list[Word]) -> bool:
    if stem in _NOT_THINGS or stem in UNITS - VESSELS:
        return False
    closed = PRODUCTS | PARTS | SHAPES | VESSELS | APPLIANCES | _HEAT | _EVERYTHING
    if stem in closed or words[-1].text in PRONOUNS:
        return True
    return (
        words[0].text in DETERMINERS
        and len(words) > 1
        and stem != "dry"
        and words[-1].tag not in ("D", "Q", "Sf", "St")
    )


def _kind(noun: list[Word], before: Sequence[str] = ()) -> Kind:
    last, stem = noun[-1], singular(noun[-1].text)
    if stem in _HEAT:
        return "heat"
    if stem in _EVERYTHING:
        return "all"
    if stem == "side":  # "seam side down"
        return "it"
    if stem in ("surface", "counter", "worktop"):
        said = {*before, *(word.text for word in noun)}
        return "tool" if stem != "surface" or said & {"floured", "work", "flat", "a"} else "it"
    if last.text in PRONOUNS or (len(noun) == 1 and stem in (PARTS | SHAPES) - PRODUCTS and last.tag != "T"):
        return "it"
    is_tool = last.tag == "T" or stem in APPLIANCES | {"dish"} or (stem in VESSELS and last.tag != "F")
    return "tool" if is_tool else "food"
