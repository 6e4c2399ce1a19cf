"""The cooking program of a recipe."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from stepshot.language.model import Entity, Instruction, Phrase
from stepshot.language.program.interpreter import Event, interpret
from stepshot.language.program.kitchen import Noun
from stepshot.language.program.pantry import stock_pantry
from stepshot.language.program.query import to_english
from stepshot.language.program.reading import read_frames
from stepshot.recipes.model import Recipe


def build_program(recipe: Recipe, entities: list[Entity], phrases: list[Phrase]) -> list[Instruction]:
    """One instruction for each of `split_phrases`' phrases, and before it those that it implies."""
    events, _ = interpret(stock_pantry(recipe), read_frames(recipe, entities))
    by_phrase: dict[tuple[int, int], list[tuple[int, Event]]] = {}
    finished: Counter[int] = Counter()
    for number, event in enumerate(events, 1):
        step = event.frame.step
        by_phrase.setdefault((step, finished[step] + 1), []).append((number, event))
        finished[step] += not event.implied

    program: list[Instruction] = []
    index_of: dict[int, int] = {}
    for phrase in phrases:
        for number, event in by_phrase.get((phrase.step, phrase.phrase), []):
            index_of[number] = len(program) + 1
            after = [index_of[earlier] for earlier in event.after]
            program.append(
                replace(_instruction(event, phrase, recipe.language), index=len(program) + 1, after=after)
            )
        if phrase.action is None:
            program.append(_note(phrase, len(program) + 1, entities))
    return program


def _instruction(event: Event, phrase: Phrase, language: str) -> Instruction:
    frame = event.frame
    place = event.appliance or event.vessel
    located = Instruction(
        index=0,
        step=phrase.step,
        phrase=phrase.phrase,
        implied=event.implied,
        action=event.action,
        ingredients=_texts(
            food.noun for food in sorted(event.foods, key=lambda food: (food.line is None, food.line or 0))
        ),
        location=place.name if place else None,
    )
    places = [noun for noun in (event.vessel, event.appliance) if noun]
    if event.implied:
        foods = [food.noun for food in event.foods]
        return _with_things(located, [], foods, places)
    stated = [Noun(m.text, m.name) for m in frame.mentions if m.kind == "food" and not m.alternative]
    filled = [noun for role in ("object", "with", "goal", "source") for noun in event.filled.get(role, [])]
    tools = [Noun(m.text, m.name) for m in frame.mentions if m.kind == "tool" and not m.alternative]
    return replace(
        _with_things(located, stated, filled, tools + [p for p in places if p not in event.named_tools]),
        verb=frame.verb,
        method=" ".join(filter(None, (frame.verb, frame.particle))) or None,
        time=frame.time,
        temperature=frame.temperature,
        quantity=frame.quantity,
        condition=frame.condition,
        alternatives=list(frame.alternatives),
        english=to_english(event, in_english=language == "en"),
    )


def _with_things(row: Instruction, stated: list[Noun], filled: list[Noun], tools: list[Noun]) -> Instruction:
    said = _names(stated)
    filled = [noun for noun in filled if noun.name is None or noun.name not in said]
    return replace(
        row,
        foods=_texts(stated + filled),
        tools=_texts(tools),
        food_names=_names(stated + filled),
        tool_names=_names(tools),
        omitted_food_names=_names(filled),
    )


def _note(phrase: Phrase, index: int, entities: list[Entity]) -> Instruction:
    """Text without an action stays where it is written."""

    def nouns(tag: str) -> Iterator[Noun]:
        return (Noun(e.text, e.concept) for e in entities if e.step == phrase.step and e.tag == tag)

    note = Instruction(
        index, phrase.step, phrase.phrase, False, "Note", after=[index - 1] if index > 1 else []
    )
    return _with_things(note, list(nouns("F")), [], list(nouns("T")))


def _texts(nouns: Iterable[Noun]) -> list[str]:
    return list(dict.fromkeys(noun.text for noun in nouns))


def _names(nouns: Iterable[Noun]) -> list[str]:
    return list(dict.fromkeys(noun.name for noun in nouns if noun.name))
