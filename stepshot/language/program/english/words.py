"""A step as sentences of words, and the function words that give a sentence its shape."""

import re
from dataclasses import dataclass

from stepshot.language.model import Entity
from stepshot.language.program.nouns import plain
from stepshot.language.program.ontology import CLASS_OF
from stepshot.language.wordset import wordset

DETERMINERS = wordset("a an the each every some any all your this these those both another its their")
PRONOUNS = wordset("it them they this these")
PREPOSITIONS = wordset("""
    to into onto in on over inside under underneath around between among amongst through atop across
    along alongside from off with without using at for by against per like within beside upon except""")
CONDITIONALS = wordset("until till til if when once unless")
SUBORDINATORS = CONDITIONALS | wordset("while whilst so as because before after which that where since")
AUXILIARIES = wordset("is are was were be been has have will should can may might must would could does")
NEGATIONS = wordset("not don't dont doesn't didn't isn't never avoid nor try")
CONNECTORS = wordset(", ; : and then but & - – — now next")
_ADVERBS = wordset("then now next first also just meanwhile again well please immediately further very right")
_NOT_ADVERBS = wordset("apply jelly belly")
_ABBREVIATIONS = wordset("tbsp tbs tsp oz lb lbs approx min mins no in pkg qt e i g c f deg hr hrs etc")

_RESPELLED = {"sautee": "saute", "stirfry": "stir-fry", "panfry": "pan-fry", "w/": "with", "w/o": "without"}
_RESPELLED |= {"dry-roast": "toast", "pan-roast": "pan-fry", "pot-roast": "braise", "chargrill": "grill"}
# The words that make one verb with each of these, as in "pan fry" and "dry-roast".
_MANNERS = {
    "fry": wordset("stir deep shallow pan air dry flash oven"),
    "roast": wordset("dry oven pan pot slow air"),
    "bake": wordset("oven blind par pre"),
    "cook": wordset("slow pressure par pre"),
    "boil": wordset("hard soft par"),
    "sear": wordset("pan reverse"),
    "toast": wordset("dry pan"),
    "grill": wordset("char pan"),
    "heat": wordset("pre"),
    "soak": wordset("pre"),
    "chop": wordset("rough fine"),
    "dice": wordset("rough fine"),
}
_MAY_END_A_CLAUSE = wordset("pan pot oven dry soft hard fine")

_WORD = re.compile(r"\b[wW]/(?:o\b)?|\d+(?:[./]\d+)*(?:-in\b)?|[^\W\d_]+(?:['’-][^\W\d_]+)*|\n|\S")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True)
class Word:
    text: str  # lower case, without accents
    start: int
    end: int
    entity: Entity | None

    @property
    def tag(self) -> str | None:
        return self.entity.tag if self.entity else None

    @property
    def is_adverb(self) -> bool:
        return self.text in _ADVERBS or (self.text.endswith("ly") and self.text not in _NOT_ADVERBS)

    @property
    def gerund_of(self) -> str | None:
        """The verb whose -ing form this is."""
        if not self.text.endswith("ing"):
            return None
        stem = self.text[:-3]
        return next((verb for verb in (stem, stem + "e", stem[:-1]) if verb in CLASS_OF), None)


def sentences(text: str, entities: list[Entity]) -> list[list[Word]]:
    """Words in brackets are left out: they are asides, never the action."""
    entity_at = {offset: entity for entity in entities for offset in range(entity.start, entity.end)}
    visible = _ASIDE.sub(lambda aside: " " * len(aside[0]), text)
    found: list[list[Word]] = [[]]
    for match in _WORD.finditer(visible):
        if match[0] in ".!?\n":
            if _ends_sentence(match, found[-1]):
                found.append([])
            continue
        if not match[0].isalnum() and len(match[0]) == 1 and (not found[-1] or match[0] in '"“”*'):
            continue  # a bullet, an emoji or a quotation mark
        if match[0] == ")" and len(found[-1]) == 1 and len(found[-1][0].text) == 1:
            found[-1].clear()  # the "a)" of a list inside the step
            continue
        word = Word(_spelling(match[0]), match.start(), match.end(), entity_at.get(match.start()))
        if _follows_manner(word, found[-1]):
            manner = found[-1].pop()
            word = Word(_spelling(f"{manner.text}-{word.text}"), manner.start, word.end, word.entity)
        found[-1].append(word)
    return [sentence for sentence in found if sentence]


def _spelling(written: str) -> str:
    """A verb keeps its manner only if the ontology has the pair: "deep-fry", but "sear" for "pan-sear"."""
    spelling = plain(written).replace("’", "'")
    spelling = _RESPELLED.get(spelling, spelling).removeprefix("re-")
    manner, _, verb = spelling.rpartition("-")
    if manner not in _MANNERS.get(verb, ()):
        return spelling
    return next(form for form in (spelling, manner + verb, verb) if form in CLASS_OF)


def _follows_manner(word: Word, before: list[Word]) -> bool:
    """True for the last word of "then pan fry", but not of "in a large pan fry"."""
    manner, opener = text_at(before, len(before) - 1), text_at(before, len(before) - 2)
    if manner not in _MANNERS.get(word.text, ()):
        return False
    return manner not in _MAY_END_A_CLAUSE or opener in CONNECTORS | {"", "or"} or before[-2].is_adverb


def _ends_sentence(stop: re.Match[str], before: list[Word]) -> bool:
    if stop[0] != "." or not before or before[-1].text.rpartition("-")[2] not in _ABBREVIATIONS:
        return True
    return stop.string[stop.end() : stop.end() + 4].lstrip()[:1].isupper()


def text_at(words: list[Word], index: int) -> str:
    return words[index].text if 0 <= index < len(words) else ""
