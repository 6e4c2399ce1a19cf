"""Japanese entities that are not verbs: foods, tools and their states."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from stepshot.language.entities.mention import Mention
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.naming import name_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_LONGEST_NAME = 6  # tokens
_OPENS = ("名詞", "接頭辞", "形容詞", "形状詞", "副詞", "連体詞", "動詞")


def find_things(doc: "Doc", ingredients: Sequence[str]) -> Iterator[Mention]:
    start = 0
    while start < len(doc):
        for end in range(min(start + _LONGEST_NAME, len(doc)), start, -1):
            if mention := _thing(doc[start:end], ingredients):
                yield mention
                break
        start = end


def _thing(span: "Span", ingredients: Sequence[str]) -> Mention | None:
    if not span[0].tag_.startswith(_OPENS) or span[-1].tag_.startswith(("助", "動詞", "補助")):
        return None
    if name := name_of(span.text, "ja"):
        return Mention(span.start_char, span.end_char, name.head.tag, span.text, name.english)
    lemma = span.text.removesuffix(span[-1].text) + span[-1].lemma_
    if state := lookup(lemma, "ja", "Sf") or lookup(lemma, "ja", "St"):
        return Mention(span.start_char, span.end_char, state.tag, lemma, state.name)
    return None
