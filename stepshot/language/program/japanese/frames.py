"""A Japanese step as frames: one clause for each action, its caption ending in the plain form."""

import re
from dataclasses import replace
from itertools import pairwise

from stepshot.language.model import Entity
from stepshot.language.program.frame import Frame, Mention
from stepshot.language.program.japanese.arguments import read_mentions
from stepshot.language.program.japanese.predicates import Morpheme, Predicate, find_predicates, sentences
from stepshot.language.program.nouns import PARTS, SHAPES, category, head
from stepshot.language.program.ontology import RECEIVING, classify, wordset

_OPENING = re.compile(
    r"(?:[、,，・\s]|から|その後|そのあと|そしたら|そうしたら|そして|それから|次に|続いて|後に?|あと|のち)*"
)
_TEMPERATURE = re.compile(r"\d+ ?(?:℃|度|°C|[WＷ])|[強中弱]+火|とろ火")
_PARTICLES = wordset("on off up down out aside")
# What these verbs take with を is part of the idiom, not something that is worked on: 湯を切る, 皮をむく.
_INCIDENTAL = {
    "drain": wordset("water oil juice liquid broth soup stock moisture"),
    "wipe": wordset("water moisture"),
    "squeeze": wordset("water moisture"),
    "simmer": wordset("moisture alcohol"),
    "peel": wordset("skin shell zest peel"),
}
_APPLIED = wordset("coat garnish top line cover")


def read_step(step: int, text: str, entities: list[Entity]) -> list[Frame]:
    frames: list[Frame] = []
    for words in sentences(text, entities):
        start, inner, joined = 0, [], False
        for predicate in find_predicates(words):
            frame = _frame(step, text, words, start, predicate, inner) if predicate.use == "action" else None
            if frame and _is_new_action(frame, frames, words[predicate.stop - 1]):
                frames.append(replace(frame, joined=joined))
                start, inner, joined = predicate.stop, [], True
            else:
                inner.append(replace(predicate, use="condition") if frame else predicate)
    return frames


def _is_new_action(frame: Frame, earlier: list[Frame], ending: Morpheme) -> bool:
    """炒めたら after 炒める only looks back, and an unknown verb counts only if it handles something."""
    if ending.text in ("たら", "だら") and earlier and earlier[-1].verb == frame.verb:
        return bool(frame.mentions) and frame.mentions != earlier[-1].mentions
    return bool(frame.verb or frame.mentions)


def _frame(
    step: int, text: str, words: list[Morpheme], first: int, predicate: Predicate, inner: list[Predicate]
) -> Frame:
    verb_start, end = words[predicate.first].start, words[predicate.stop - 1].end
    opening = _OPENING.match(text, words[first].start, verb_start)
    start = next(w.start for w in words[first:] if not opening or w.end > opening.end())
    clause = words[first : predicate.first]
    verb, particle = _split_particle(predicate.verb)
    mentions = _in_english_roles(verb, read_mentions(clause, inner, first))
    entities = list(dict.fromkeys(w.entity for w in words[first : predicate.stop] if w.entity))
    temperature = _TEMPERATURE.search(text, start, end)
    pairs = pairwise(mentions)
    return Frame(
        step=step,
        start=start,
        end=end,
        verb_start=verb_start,
        caption=text[start:verb_start] + predicate.plain + "。",
        word=_action_word(words, predicate),
        verb=verb,
        particle=particle,
        mentions=tuple(mentions),
        result=_result(verb, entities),
        time=next((entity.text for entity in entities if entity.tag == "D"), None),
        temperature=temperature[0] if temperature else None,
        quantity="、".join(entity.text for entity in entities if entity.tag == "Q") or None,
        condition=_condition(text, words, first, inner),
        alternatives=tuple(f"{one.text}または{other.text}" for one, other in pairs if other.alternative),
    )


def _split_particle(name: str | None) -> tuple[str | None, str | None]:
    verb, _, particle = (name or "").rpartition(" ")
    return (verb, particle) if particle in _PARTICLES else (name, None)


def _action_word(words: list[Morpheme], predicate: Predicate) -> str:
    """する alone says nothing, so it keeps its complement: みじん切りにする."""
    if predicate.plain != "する" or predicate.first < 2:
        return predicate.plain
    before = words[predicate.first - 1]
    noun = words[predicate.first - 2]
    complement = (noun.entity.text if noun.entity else noun.text) if before.pos.startswith("助") else ""
    return complement + before.text + "する"


def _in_english_roles(verb: str | None, mentions: list[Mention]) -> list[Mention]:
    """Japanese puts flour on meat (肉に粉をまぶす) where English coats meat with flour."""
    incidental = _INCIDENTAL.get(verb or "", ())
    mentions = [replace(m, part=None) if head(m.part) in incidental else m for m in mentions]
    mentions = [m for m in mentions if not (m.role == "object" and head(m.name) in incidental)]
    mentions = _with_parts_attached(mentions)
    objects = [mention for mention in mentions if mention.role == "object"]
    has_goal = any(mention.role == "goal" for mention in mentions)
    has_means = any(mention.role == "with" for mention in mentions)
    applied = verb in _APPLIED and not has_means and not any(m.part for m in objects)
    if objects and (verb in RECEIVING - {"marinate"} or verb == "cover") and (has_goal or applied):
        swapped = {"object": "with", "goal": "object"}
        return [replace(m, role=swapped.get(m.role, m.role), preposition=None) for m in mentions]
    if verb == "season" and not objects:
        return [replace(m, role="object") if m.role == "goal" else m for m in mentions]
    return mentions


def _with_parts_attached(mentions: list[Mention]) -> list[Mention]:
    """トマトは種を取る removes the tomato's seeds; 種を取る alone, those of the food at hand."""
    parts = [m for m in mentions if m.role == "object" and m.kind == "food" and _is_part(m)]
    if not parts:
        return mentions
    others = [mention for mention in mentions if mention not in parts]
    part = " and ".join(mention.name or "" for mention in parts)
    if any(mention.role == "object" for mention in others):
        return [replace(m, part=part) if m.role == "object" else m for m in others]
    return [*others, Mention("it", "object", parts[0].text, part=part)]


def _is_part(mention: Mention) -> bool:
    return mention.name in PARTS or (category(mention.name) == "part" and " " not in (mention.name or ""))


def _result(verb: str | None, entities: list[Entity]) -> str | None:
    shapes = (entity.concept for entity in entities if entity.tag == "Sf" and head(entity.concept) in SHAPES)
    shape = next(shapes, None) if classify(verb) in ("Cut", "Shape") and verb != "halve" else None
    return None if not shape else "in half" if shape == "halves" else f"into {shape.removesuffix('s')}s"


def _condition(text: str, words: list[Morpheme], first: int, inner: list[Predicate]) -> str | None:
    found = []
    for predicate in inner:
        until = predicate.stop < len(words) and words[predicate.stop].text == "まで"
        if predicate.use == "condition" or until:
            breaks = [i + 1 for i in range(first, predicate.first) if words[i].text in ("、", "を")]
            found.append(
                text[words[max(breaks, default=first)].start : words[predicate.stop - 1 + until].end]
            )
        first = predicate.stop if predicate.use == "condition" else first
    return "、".join(found) or None
