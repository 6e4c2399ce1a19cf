"""A sentence cut into clauses, one for each action."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from stepshot.language.program.english.arguments import Chunk
from stepshot.language.program.english.verbs import Verb, find_verbs
from stepshot.language.program.english.words import (
    CONNECTORS,
    PREPOSITIONS,
    SUBORDINATORS,
    Word,
    text_at,
)
from stepshot.language.program.ontology import classify
from stepshot.language.wordset import wordset

_ASIDE = re.compile(r" ?\([^()]*\)")
_OPENERS = wordset("then now next and but also finally first lastly meanwhile")


@dataclass(frozen=True)
class Clause:
    words: list[Word]
    verb: Verb  # its indices count within `words`
    end: int  # offset, past any aside in brackets
    other_way: int  # the offset of "fry" in "bake them, or fry them"; `end` if there is no alternative

    @property
    def rest(self) -> list[Word]:
        return self.words[self.verb.index + 1 :]


def given_verbs(words: list[Word], given: list[range]) -> list[Verb]:
    found = {verb.index: verb for verb in find_verbs(words)}
    spans = [[i for i, word in enumerate(words) if word.start in span] for span in given]
    indices = sorted({next((i for i in span if i in found), span[0]) for span in spans if span})
    verbs = [found.get(i) or Verb(i, i, words[i].gerund_of or words[i].text) for i in indices]
    return [replace(verb, first=verb.index) if verb.first in indices else verb for verb in verbs]


def split_clauses(text: str, words: list[Word], verbs: list[Verb], fold_alternatives: bool) -> list[Clause]:
    others = [v for v in verbs[1:] if fold_alternatives and text_at(words, v.first - 1) == "or"]
    verbs = [verb for verb in verbs if verb not in others]
    starts = [0] + [_clause_start(words, last, verb) for last, verb in pairwise(verbs)]
    clauses = []
    for verb, start, stop in zip(verbs, starts, [*starts[1:], len(words)], strict=False):
        while start < verb.first and words[start].text in CONNECTORS | _OPENERS:
            start += 1
        while stop > verb.index + 1 and words[stop - 1].text in CONNECTORS | {"before", "by", "or"}:
            stop -= 1
        aside = _ASIDE.match(text, words[stop - 1].end)
        end = aside.end() if aside else words[stop - 1].end
        other_way = next((words[other.first].start for other in others if start < other.index < stop), end)
        inside = Verb(verb.first - start, verb.index - start, verb.lemma)
        clauses.append(Clause(words[start:stop], inside, end, other_way))
    return clauses


def _clause_start(words: list[Word], last: Verb, verb: Verb) -> int:
    """Whatever is fronted ("; in a bowl, mix") belongs to the verb that follows it."""
    start = verb.first
    while start - 1 > last.index and words[start - 1].is_adverb and words[start - 1].text != "well":
        start -= 1
    if text_at(words, start - 1) != "," and words[start].text != "then":
        start = start if text_at(words, start - 1) in CONNECTORS | {"before", "by"} else verb.first
    for index in range(start - 1, last.index, -1):
        fronts = text_at(words, index + 1) in (PREPOSITIONS | SUBORDINATORS) - {"until"}
        if words[index].text == ";" or (words[index].text in ("and", "then") and fronts):
            return index + 1 if fronts or text_at(words, start - 1) == "," else start
    return start


def lender_of(clauses: list[Clause], position: int) -> Clause | None:
    """In "peel and chop the garlic", the later clause whose object this one shares."""
    clause = clauses[position]
    if clause.rest or clause.verb.first != clause.verb.index:
        return None
    lender = next((later for later in clauses[position + 1 : position + 6] if later.rest), None)
    if not lender or lender.verb.first != lender.verb.index or lender.rest[0].text in PREPOSITIONS - {"off"}:
        return None
    if classify(clause.verb.lemma) == "Cover":  # "cover and simmer the rice" covers the pot
        return None
    prepares = classify(clause.verb.lemma) in ("Cut", "Clean", "Measure")
    return lender if prepares or classify(lender.verb.lemma) not in ("Move", "Separate", "Set") else None


def is_accompaniment(clause: Clause, previous: Clause, sentence: list[Word]) -> bool:
    """True for the stirring in "cook and stir" and in "cook, stirring often"."""
    verb = clause.words[clause.verb.index]
    if verb.gerund_of and clause.verb.first == clause.verb.index:
        return text_at(sentence, sentence.index(verb) - 1) != "before"
    return verb.text == "stir" and not previous.rest and classify(previous.verb.lemma) == "Heat"


def caption_of(text: str, clause: Clause, borrowed: list[Chunk]) -> str:
    start, verb = clause.words[0].start, clause.words[clause.verb.index]
    caption = text[start : clause.end]
    if verb.gerund_of and clause.verb.first == clause.verb.index:  # "before slicing it" gives "Slice it"
        caption = clause.verb.lemma + text[verb.end : clause.end]
    if borrowed:
        caption += " " + text[borrowed[0].words[0].start : borrowed[-1].words[-1].end]
    return caption[0].upper() + " ".join(caption.split())[1:] + "."
