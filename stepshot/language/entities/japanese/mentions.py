"""Puts the Japanese rules together, the surest first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from stepshot.language.entities.japanese.nouns import find_nouns
from stepshot.language.entities.japanese.repairs import repaired
from stepshot.language.entities.japanese.unknown import find_unknown
from stepshot.language.entities.japanese.verbs import find_verbs
from stepshot.language.entities.japanese.words import Word, word_at, words_of
from stepshot.language.entities.measures import find_measures
from stepshot.language.entities.mention import Mention, covered, without_overlaps
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.senses import sense

if TYPE_CHECKING:
    from spacy.tokens import Doc

# A group of ingredients (★を, Aの) or the result of a step (①に, 2の).
_REFERENCE = re.compile(
    r"(?:[★☆●○◯◎■□◆◇▲△①-⑳]|(?<![A-Za-zＡ-Ｚａ-ｚ\d°/／.．〜～-])[A-EＡ-Ｅ1-9１-９])(?=[)）】\]］〉>＞]?[をのにとはもが])"
)


def japanese_mentions(doc: "Doc", listed: Mapping[str, str | None]) -> list[Mention]:
    words = repaired(words_of(doc))
    marked = without_overlaps(_marked(doc.text, words))
    nouns = without_overlaps([*marked, *find_nouns(_blanked(words, marked), listed)])
    nouns = _with_unknown(nouns, list(find_unknown(words, nouns, doc.vocab)))
    # 沸騰させる comes back as a longer verb, which replaces its noun.
    mentions = without_overlaps([*find_verbs(words, nouns), *nouns])
    mentions = list(_with_senses(list(_with_tool_states(mentions))))
    return without_overlaps([*mentions, *_results(words, mentions)])


def _marked(text: str, words: Sequence[Word]) -> Iterator[Mention]:
    """Measures and references, unless they are part of a word, like the "three" of 三つ葉."""
    starts, ends = {word.start for word in words}, {word.end for word in words}
    references = (Mention(match.start(), match.end(), "F", match[0]) for match in _REFERENCE.finditer(text))
    for mention in (*find_measures(text, "ja"), *references):
        if mention.start in starts and mention.end in ends:
            yield mention


def _blanked(words: Sequence[Word], marked: Sequence[Mention]) -> list[Word]:
    """No name reaches into a measure: 砂糖大さじ1 is no sugar spoon."""
    taken = covered(marked)
    return [word._replace(pos="空白") if word.start in taken else word for word in words]


def _with_unknown(known: Sequence[Mention], guessed: Sequence[Mention]) -> list[Mention]:
    """A guess that touches a known thing is part of its name, as in ウラド|豆."""
    merged: list[Mention] = []
    for mention in without_overlaps([*known, *guessed]):
        last = merged[-1] if merged else None
        touches = last is not None and last.end == mention.start and {last.tag, mention.tag} <= {"F", "T"}
        if last and touches and (last in guessed or mention in guessed):
            head = last if mention in guessed and last.concept else mention
            merged[-1] = head._replace(start=last.start, end=mention.end, lemma=last.lemma + mention.lemma)
        else:
            merged.append(mention)
    return merged


def _with_tool_states(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """大きめ describes a tool in 大きめの鍋; without a tool, 大きく describes nothing."""
    for mention, after in zip(mentions, [*mentions[1:], None], strict=False):
        before_tool = after is not None and after.tag == "T" and after.start - mention.end <= 1
        if mention.tag == "Sf" and before_tool and (state := lookup(mention.lemma, "ja", "St")):
            yield mention._replace(tag="St", concept=state.name)
        elif before_tool or mention.tag != "St" or not mention.lemma.endswith("い"):
            yield mention


def _with_senses(mentions: Sequence[Mention]) -> Iterator[Mention]:
    meanings = [None, *(lookup(each.concept or "", "en", each.tag) for each in mentions), None]
    for mention, previous, following in zip(mentions, meanings, meanings[2:], strict=False):
        food = sense(mention.lemma, previous, following)
        yield mention._replace(tag="F", concept=food.name) if food else mention


def _results(words: Sequence[Word], mentions: Sequence[Mention]) -> Iterator[Mention]:
    """もの after an action is the food that it made: 混ぜたもの."""
    actions = {mention.end: mention for mention in mentions if mention.tag == "Ac"}
    for place, word in enumerate(words):
        action = actions.get(word_at(words, place - 2).end)
        if word.text in ("もの", "物") and word_at(words, place - 1).text in ("た", "だ") and action:
            verb = lookup(action.concept or "", "en", "Ac")
            name = "mixture" if verb and verb.category == "mix" else None
            yield Mention(word.start, word.end, "F", word.text, name)
