"""An English step as frames: one clause for each action, with a caption that stands alone."""

import re
from dataclasses import replace
from itertools import pairwise

from stepshot.language.model import Entity
from stepshot.language.program.english.arguments import (
    Chunk,
    mentions_of,
    result_of,
    split_chunks,
    subject_of,
)
from stepshot.language.program.english.clauses import (
    Clause,
    caption_of,
    given_verbs,
    is_accompaniment,
    lender_of,
    split_clauses,
)
from stepshot.language.program.english.verbs import find_verbs
from stepshot.language.program.english.words import (
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    Word,
    sentences,
    text_at,
)
from stepshot.language.program.frame import Frame, Mention
from stepshot.language.program.nouns import PRODUCTS, VAGUE, category, singular
from stepshot.language.program.ontology import classify
from stepshot.language.wordset import wordset

_AMOUNT = r"(?:\d[\d./]*|[½¼¾]|an?|one|two|three|four|five|six|ten|fifteen|twenty|thirty|few|several)"
_TIME = re.compile(
    rf"\b(?:{_AMOUNT}(?: ?(?:to|or|-|–) ?| )){{0,2}}{_AMOUNT} ?(?:more |additional )?"
    r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?)\b|\bovernight\b",
    re.I,
)
_TEMPERATURE = re.compile(
    r"\b\d{2,3} ?(?:(?:degrees?|[°º]) ?(?:[CF]\b|celsius|fahrenheit)?|[CF]\b|[℃℉])|\bgas (?:mark )?\d"
    r"|\b(?:low|medium|high|moderate|gentle)(?:[- ](?:low|high))? (?:heat|flame)",
    re.I,
)
_PARTICLES = wordset("in on over off out up down aside together away")
_BRINGING_IN = wordset("put pop chuck stream add pour drop sift cut rub tip crack throw sprinkle")
_STREWING = wordset("sprinkle squeeze pour drizzle scatter")
_NO_FOOD = PRONOUNS | _PARTICLES | wordset("more back some")
_ALTERNATIVELY = wordset("alternatively alternately or")


def read_step(
    step: int, text: str, entities: list[Entity], listed: frozenset[str], given: list[range] | None = None
) -> list[Frame]:
    """`given` holds the offsets of the actions where they are already known."""
    frames: list[Frame] = []
    split = sentences(text, entities)
    commands = [find_verbs(words) if given is None else given_verbs(words, given) for words in split]
    if given is None and not any(commands):
        commands = [find_verbs(words, suggestions=True) for words in split]
    for words, verbs in zip(split, commands, strict=True):
        if frames and words[0].text in _ALTERNATIVELY and given is None:
            other_way = text[words[0].start : words[-1].end]
            frames[-1] = replace(frames[-1], alternatives=(*frames[-1].alternatives, other_way))
            continue
        clauses = split_clauses(text, words, verbs, fold_alternatives=given is None)
        for position, clause in enumerate(clauses):
            frame = _frame(step, text, clause, lender_of(clauses, position), listed)
            if position and lender_of(clauses, position - 1):
                frame = _about_the_same(frame)
            accompanies = position > 0 and is_accompaniment(clause, clauses[position - 1], words)
            frames.append(replace(frame, joined=position > 0, accompanies=accompanies))
    return frames


def _about_the_same(frame: Frame) -> Frame:
    """In "grease and flour a pan", the second verb does not get a pan of its own."""
    same = (replace(m, modifiers=("same",), amount=None) if m.role == "object" else m for m in frame.mentions)
    return replace(frame, mentions=tuple(same))


def _frame(step: int, text: str, clause: Clause, lender: Clause | None, listed: frozenset[str]) -> Frame:
    words, verb = clause.words, clause.verb
    particle, rest = _particle(clause)
    fronted, fronted_conditions = split_chunks(words[: verb.first], preposition="for")
    between, _ = split_chunks(_between(clause), "with" if words[verb.first].text == "use" else "")
    chunks, conditions = split_chunks(rest)
    punctuated = bool(re.search("[,.]", text))
    borrowed = _borrowed(lender, listed, punctuated) if lender else []
    chunks = borrowed + between + chunks + [c for c in fronted if c.preposition != "to"]
    mentions = [m for c in chunks if not result_of(c) for m in mentions_of(c, listed, punctuated)]
    mentions = _tidied(mentions)
    if not any(m.role == "object" and (m.kind != "it" or m.part) for m in mentions):
        found = _unknown_object(verb.lemma, chunks) or _subject(fronted_conditions, listed)
        mentions = found + [m for m in mentions if m.role != "object" or not found]
    written = text[words[0].start : clause.end]
    asides = [text[aside[0].start : aside[-1].end] for aside in fronted_conditions + conditions]
    return Frame(
        step=step,
        start=words[0].start,
        end=clause.end,
        verb_start=words[verb.index].start,
        caption=caption_of(text, clause, borrowed),
        word=verb.lemma,
        verb=verb.lemma,
        makes=_product(words[: verb.first]) or _product(rest),
        particle=particle,
        mentions=tuple(mentions),
        result=next(filter(None, map(result_of, chunks)), None),
        time=_first(_TIME, written),
        temperature=_first(_TEMPERATURE, written),
        quantity=_quantity(words, mentions),
        condition="; ".join(asides) or None,
        alternatives=(written,) * (clause.other_way < clause.end) + _either_or(mentions),
    )


def _unknown_object(verb: str, chunks: list[Chunk]) -> list[Mention]:
    """Whatever is added is a food, known or not."""
    words = chunks[0].words if verb == "add" and chunks and not chunks[0].preposition else []
    name = " ".join(
        word.text for word in words if word.text.isalpha() and not word.is_adverb and not word.tag
    )
    is_name = len(words) == len(name.split()) == 1 and name not in _NO_FOOD
    return [Mention("food", "object", name, name)] if is_name else []


def _subject(conditions: list[list[Word]], listed: frozenset[str]) -> list[Mention]:
    """In "when the turnips are cool, peel them", the turnips. Hot oil, though, is only a signal."""
    subjects = filter(None, map(subject_of, conditions))
    foods = [m for chunk in subjects for m in mentions_of(chunk, listed, True) if m.kind == "food"]
    return [m for m in foods if category(m.name) in ("vegetable", "fruit", "meat", "fish", "bread", "grain")]


def _tidied(mentions: list[Mention]) -> list[Mention]:
    """Nothing is an alternative to nothing, and "the sauce from step 2" is one argument."""
    kept: list[Mention] = []
    for mention in mentions:
        if mention.kind == "step" and kept and kept[-1].kind in ("food", "it"):
            kept[-1] = replace(kept[-1], kind="step", text=mention.text, name=None)
        else:
            kept.append(replace(mention, alternative=mention.alternative and bool(kept)))
    return kept


def _quantity(words: list[Word], mentions: list[Mention]) -> str | None:
    tagged = dict.fromkeys(word.entity for word in words if word.entity and word.tag == "Q")
    counted = [f"{m.amount:g}" for m in mentions if m.kind == "food" and m.amount and not m.unit]
    return ", ".join([entity.text for entity in tagged] or counted) or None


def _product(words: list[Word]) -> str | None:
    """The name that "for the glaze" or "to form a soft dough" gives to the result."""
    spelled = " ".join(word.text for word in words)
    named = re.search(
        r"(?:^for|\bto (?:make|form|prepare))(?: the| an?)?(?: [a-z]+)?? ([a-z]+)(?: [,:]|$)", spelled
    )
    return named[1] if named and singular(named[1]) in PRODUCTS - VAGUE else None


def _between(clause: Clause) -> list[Word]:
    """The words between a light verb and its action: "the dough" in "allow the dough to rise"."""
    words = clause.words[clause.verb.first + 1 : clause.verb.index]
    link = "a" if clause.words[clause.verb.first].text == "give" else "to"  # "give the eggs a quick whisk"
    return words[: max((i for i, word in enumerate(words) if word.text == link), default=len(words))]


def _particle(clause: Clause) -> tuple[str | None, list[Word]]:
    """ "Stir in the flour" has a particle and an object, where "stir in a bowl" has a place."""
    shares_object = text_at(clause.rest, 0) == "or"  # "grate or chop the nuts"
    rest = clause.rest[2:] if shares_object else [w for w in clause.rest if w.start < clause.other_way]
    first, action = text_at(rest, 0), classify(clause.verb.lemma)
    if first in _PARTICLES - {"in", "on", "over"} and text_at(rest, 1) != "of":
        return first, rest[1:]
    if first in ("in", "on", "over") and _takes_particle(clause.verb.lemma, first, rest[1:]):
        return first, rest[1:]
    for index, word in enumerate(rest):
        if word.text in SUBORDINATORS or word.text in ("to", ","):
            break
        stranded = text_at(rest, index + 1) in PREPOSITIONS | SUBORDINATORS | {"", ","}
        if word.text in _PARTICLES and stranded and (word.text != "on" or action != "Heat"):
            return word.text, rest[:index] + rest[index + 1 :]
    return None, rest


def _takes_particle(verb: str, particle: str, after: list[Word]) -> bool:
    chunks, _ = split_chunks(after)
    if not chunks or chunks[0].preposition or result_of(replace(chunks[0], preposition="in")):
        return False
    nouns = list(mentions_of(chunks[0], frozenset(), True))
    if verb in ("turn", "switch"):
        return particle == "on"
    if any(noun.kind in ("tool", "heat") for noun in nouns) or (particle == "on" and not nouns):
        return False
    if particle == "on":
        return verb in _STREWING and nouns[0].kind == "food"
    kind = category(nouns[0].name) if nouns else None
    if particle == "over":  # "pour over the sauce" pours the sauce, and "pour over the fish" something else
        return verb in _STREWING and kind in ("sauce", "liquid", "fat", "herb") and nouns[0].name != "ice"
    if verb == "toss":  # the peas go in, but nothing is tossed into "the flour"
        return kind in ("vegetable", "fruit", "meat", "fish", "grain")
    return verb in _BRINGING_IN or (classify(verb) == "Mix" and verb != "dissolve")


def _borrowed(lender: Clause, listed: frozenset[str], punctuated: bool) -> list[Chunk]:
    chunks, _ = split_chunks(_particle(lender)[1])
    return [c for c in chunks if not c.preposition and any(mentions_of(c, listed, punctuated))]


def _either_or(mentions: list[Mention]) -> tuple[str, ...]:
    pairs = pairwise(mentions)
    return tuple(f"{first.text} or {second.text}" for first, second in pairs if second.alternative)


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    return match[0].strip() if match else None
