"""A query or an ingredient line as words, each with what the lexicon says that it may mean."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from stepshot.language.entities.english_rules import longest_entry
from stepshot.language.entities.find import analyse, find_entities
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.spelling import english_key
from stepshot.language.model import Tag
from stepshot.recipes.model import Recipe, Step

_JAPANESE = re.compile("[ぁ-ヿ一-鿿ｦ-ﾟ]")
_ENGLISH_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?|[,;&]")

Sense = tuple[Tag, str]  # with the concept's English name


@dataclass(frozen=True)
class Word:
    text: str  # in Japanese, the dictionary form
    senses: tuple[Sense, ...] = ()
    part_of_speech: str = ""  # Sudachi's, for Japanese words without a sense

    def name_as(self, tag: Tag) -> str | None:
        return dict(self.senses).get(tag)


def is_japanese(text: str) -> bool:
    return bool(_JAPANESE.search(text))


def words_of(text: str) -> list[Word]:
    text = unicodedata.normalize("NFKC", text)
    return list(_japanese_words(text) if is_japanese(text) else _english_words(text))


def _english_words(text: str) -> Iterator[Word]:
    tokens, start = _ENGLISH_WORD.findall(english_key(text)), 0
    while start < len(tokens):
        end, tags = longest_entry(tokens, start)
        if "F" in tags and tokens[start].endswith("ed") and lookup(tokens[start], "en", "Ac"):
            end, tags = start + 1, ["Ac"]  # "Fried rice" is rice that is fried.
        entry = " ".join(tokens[start:end])
        yield Word(entry, tuple((tag, found.name) for tag in tags if (found := lookup(entry, "en", tag))))
        start = end


def _japanese_words(text: str) -> Iterator[Word]:
    entities = {each.start: each for each in find_entities(Recipe("", "ja", [Step(text)]))}
    end = 0
    for token in analyse(text, "ja"):
        if entity := entities.get(token.idx):
            end = entity.end
            yield Word(entity.lemma, ((entity.tag, entity.concept),) if entity.concept else ())
        elif token.idx >= end and not token.is_space:
            yield Word(token.lemma_, part_of_speech=token.tag_)
