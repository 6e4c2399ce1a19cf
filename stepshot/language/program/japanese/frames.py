"""A Japanese step as frames: one clause for each action, its caption ending in the plain form."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from stepshot.language.model import Entity
from stepshot.language.program.frame import Frame, Mention, Role
from stepshot.language.program.japanese.arguments import WHEREABOUTS, read_mentions
from stepshot.language.program.japanese.predicates import Morpheme, Predicate, find_predicates, sentences
from stepshot.language.program.kitchen import faintness
from stepshot.language.program.nouns import PARTS, PRODUCTS, SHAPES, category, head
from stepshot.language.program.ontology import RECEIVING, STOVETOP, classify
from stepshot.language.wordset import wordset

_OPENING = re.compile(
    r"(?:[、,，・→⇒\s]|から|が、|けど、|その後|そのあと|そしたら|そうしたら|そして|それから|次に|続いて|後に?|あと|のち)*"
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
_SHAPE_OF = {"diced": "cubes", "sliced": "slices", "chopped": "small pieces", "半分": "halves"}
_SHAPE_SAID = wordset("halve dice chop grind score")
_COATINGS = ("egg", "mixture", "flour", "sweet")
_IN_A_MEDIUM = wordset("fry deep-fry stir-fry saute boil simmer soak dissolve")
_APPLIED = wordset("coat rub garnish top line cover")


def read_step(step: int, text: str, entities: list[Entity]) -> list[Frame]:
    frames: list[Frame] = []
    for words in sentences(text, entities):
        inner: list[Predicate] = []
        start, joined = 0, False
        for predicate in _with_chained_modifiers(words, list(find_predicates(words))):
            frame = _frame(step, text, words, start, predicate, inner) if predicate.use == "action" else None
            if frame and _is_new_action(frame, frames, words[predicate.stop - 1]):
                frames.append(replace(frame, joined=joined))
                start, inner, joined = predicate.stop, [], True
            else:
                inner.append(replace(predicate, use="condition") if frame else predicate)
    return frames


def _with_chained_modifiers(words: list[Morpheme], predicates: list[Predicate]) -> Iterator[Predicate]:
    """In 蒸してつぶしたかぼちゃ, both verbs describe the pumpkin."""
    for predicate, following in zip_longest(predicates, predicates[1:]):
        chained = following and following.use == "modifier" and following.first == predicate.stop
        starts_phrase = predicate.first == 0 or words[predicate.first - 1].text in ("、", "と", "や")
        yield replace(predicate, use="modifier") if chained and starts_phrase else predicate


def _is_new_action(frame: Frame, earlier: list[Frame], ending: Morpheme) -> bool:
    """炒めたら after 炒める only looks back, and an unknown verb counts only if it handles something."""
    if ending.text in ("たら", "だら") and earlier and earlier[-1].verb == frame.verb:
        return bool(frame.mentions) and frame.mentions != earlier[-1].mentions
    return bool(frame.verb or frame.stated("object"))


def _frame(
    step: int, text: str, words: list[Morpheme], first: int, predicate: Predicate, inner: list[Predicate]
) -> Frame:
    verb_start, end = words[predicate.first].start, words[predicate.stop - 1].end
    opening = _OPENING.match(text, words[first].start, verb_start)
    start = next(w.start for w in words[first:] if not opening or w.end > opening.end())
    clause = words[first : predicate.first]
    mentions = read_mentions(clause, inner, first)
    verb, particle = _sense(predicate, mentions)
    mentions = _in_english_roles(verb, _with_parts_attached(_without_idiom(verb, mentions)))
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


def _action_word(words: list[Morpheme], predicate: Predicate) -> str:
    """する alone says nothing, so it keeps its complement: みじん切りにする."""
    if predicate.plain != "する" or predicate.first < 2:
        return predicate.plain
    before = words[predicate.first - 1]
    noun = words[predicate.first - 2]
    complement = (noun.entity.text if noun.entity else noun.text) if before.pos.startswith("助") else ""
    return complement + before.text + "する"


def _sense(predicate: Predicate, mentions: list[Mention]) -> tuple[str | None, str | None]:
    """The English verb and its particle."""
    verb, _, particle = (predicate.verb or "").rpartition(" ")
    if particle in _PARTICLES:
        return verb, particle
    if predicate.verb == "pour" and re.search("(かけ|掛け)", predicate.plain):
        return "pour", "over"
    if predicate.verb == "line" and any(m.kind == "food" and m.role == "object" for m in mentions):
        return "lay", None
    if predicate.verb == "soak" and any(m.role == "goal" and category(m.name) in _COATINGS for m in mentions):
        return "dip", None
    if predicate.verb == "roll" and any(mention.role == "with" for mention in mentions):
        return "wrap", None
    return predicate.verb, None


def _without_idiom(verb: str | None, mentions: list[Mention]) -> list[Mention]:
    incidental = _INCIDENTAL.get(verb or "", ())
    mentions = [replace(m, part=None) if head(m.part) in incidental else m for m in mentions]
    kept = [m for m in mentions if not (m.role == "object" and head(m.name) in incidental)]
    return [
        m for m in kept if not (m.role == "goal" and m.kind == "food" and head(m.name) in SHAPES - PRODUCTS)
    ]


def _in_english_roles(verb: str | None, mentions: list[Mention]) -> list[Mention]:
    """Japanese puts flour on meat (肉に粉をまぶす) where English coats meat with flour."""
    mentions = [replace(m, role="goal", preposition="in") if _is_where(verb, m) else m for m in mentions]
    roles = {mention.role for mention in mentions}
    objects = [mention for mention in mentions if mention.role == "object"]
    applied = verb in _APPLIED and "with" not in roles and not any(_receives(verb, m) for m in objects)
    receiving = verb in RECEIVING - {"marinate"} or verb in ("cover", "score", "pierce")
    if receiving and ("goal" in roles or applied):
        swapped: dict[Role, Role] = {"object": "with", "goal": "object"}
        return [replace(m, role=swapped.get(m.role, m.role), preposition=None) for m in mentions]
    return mentions


def _is_where(verb: str | None, mention: Mention) -> bool:
    """鍋の肉を油で炒める fries it in the pot and in oil, not from the pot or with oil."""
    if mention.preposition == WHEREABOUTS:
        return classify(verb) not in ("Move", "Separate")
    return verb in _IN_A_MEDIUM and mention.role == "with" and category(mention.name) in ("fat", "liquid")


def _receives(verb: str | None, mention: Mention) -> bool:
    """Whether the object is what gets covered (ボウルを覆う), not the cover."""
    is_coated = (
        verb in ("coat", "rub") and not faintness(category(mention.name)) and head(mention.name) != "crumb"
    )
    return (
        bool(mention.part) or mention.kind == "it" or is_coated or head(mention.name) in STOVETOP | {"bowl"}
    )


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
    """The shape, where the verb does not already say it."""
    if classify(verb) not in ("Cut", "Shape", "Separate") or verb in _SHAPE_SAID:
        return None
    for entity in entities:
        shape = _SHAPE_OF.get(entity.concept or entity.text, entity.concept)
        shape = "cubes" if entity.text.endswith("角") else shape
        if shape == "halves":
            return "in half"
        if shape and entity.tag == "Sf" and head(shape) in SHAPES and (verb, shape) != ("slice", "slices"):
            return f"into {shape.removesuffix('s')}s"
    return None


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
