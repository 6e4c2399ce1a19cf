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

_RESPELLED = {"sautee": "saute", "pre-heat": "preheat", "stirfry": "stir-fry"}

_WORD = re.compile(r"\d+(?:[./]\d+)*(?:-in\b)?|[^\W\d_]+(?:['’-][^\W\d_]+)*|\n|\S")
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
        spelling = plain(match[0]).replace("’", "'")
        spelling = _RESPELLED.get(spelling, spelling).removeprefix("re-")
        word = Word(spelling, match.start(), match.end(), entity_at.get(match.start()))
        if spelling == "fry" and text_at(found[-1], len(found[-1]) - 1) in ("stir", "deep", "shallow"):
            manner = found[-1].pop()
            word = Word(f"{manner.text}-fry", manner.start, word.end, word.entity)
        found[-1].append(word)
    return [sentence for sentence in found if sentence]


def _ends_sentence(stop: re.Match[str], before: list[Word]) -> bool:
    if stop[0] != "." or not before or before[-1].text.rpartition("-")[2] not in _ABBREVIATIONS:
        return True
    return stop.string[stop.end() : stop.end() + 4].lstrip()[:1].isupper()


def text_at(words: list[Word], index: int) -> str:
    return words[index].text if 0 <= index < len(words) else ""
