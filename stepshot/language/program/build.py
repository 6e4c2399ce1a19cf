"""The cooking program of a recipe."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from stepshot.language.lexicon.concepts import lookup
from stepshot.language.model import Entity, Instruction, Phrase
from stepshot.language.program.flow import direct_inputs
from stepshot.language.program.frame import FILLED_ROLES
from stepshot.language.program.interpreter import Event, interpret
from stepshot.language.program.kitchen import Noun
from stepshot.language.program.pantry import stock_pantry
from stepshot.language.program.query import to_english
from stepshot.language.program.reading import read_frames
from stepshot.recipes.model import Recipe

# Nothing shows what these depend on, so they stay between their neighbours.
_FIXED_IN_PLACE = ("Note", "Start")


def build_program(recipe: Recipe, entities: list[Entity], phrases: list[Phrase]) -> list[Instruction]:
    """One instruction for each of `split_phrases`' phrases, and before it those that it implies."""
    events, _ = interpret(stock_pantry(recipe), read_frames(recipe, entities))
    numbers = _event_numbers(events)
    program: list[Instruction] = []
    index_of: dict[int, int] = {}
    for phrase in phrases:
        for number in numbers[phrase.step, phrase.phrase]:
            event = events[number - 1]
            index_of[number] = len(program) + 1
            row = Instruction(len(program) + 1, phrase.step, phrase.phrase, event.implied, event.action)
            row = replace(row, after=[index_of[earlier] for earlier in event.after])
            program.append(_describe(row, event, recipe.language))
        if phrase.action is None:
            row = Instruction(len(program) + 1, phrase.step, phrase.phrase, False, "Note")
            program.append(_describe_note(row, [entity for entity in entities if entity.step == phrase.step]))
    return _with_final_edges(program)


def _event_numbers(events: list[Event]) -> dict[tuple[int, int], list[int]]:
    """By step and phrase."""
    numbers = defaultdict(list)
    finished: Counter[int] = Counter()
    for number, event in enumerate(events, 1):
        step = event.frame.step
        numbers[step, finished[step] + 1].append(number)
        finished[step] += not event.implied
    return numbers


def _with_final_edges(program: list[Instruction]) -> list[Instruction]:
    after = {row.index: row.after for row in program}
    start = 0
    for previous, row in pairwise(program):
        start = previous.index if previous.action == "Start" else start
        after[row.index] = row.after or [start] * bool(start)
        if previous.action in _FIXED_IN_PLACE or row.action in _FIXED_IN_PLACE:
            after[row.index] = [*after[row.index], previous.index]
    direct = direct_inputs(after)
    return [replace(row, after=direct[row.index]) for row in program]


def _describe(row: Instruction, event: Event, language: str) -> Instruction:
    frame = event.frame
    places = [noun for noun in (event.vessel, event.appliance) if noun]
    as_listed = sorted(event.foods, key=lambda food: (food.line is None, food.line or 0))
    row = replace(row, ingredients=_texts(food.noun for food in as_listed))
    row = replace(row, location=places[-1].name if places else None)
    if event.implied:
        return _with_things(row, [], [food.noun for food in event.foods], _in_language(places, language))
    named = [mention for mention in frame.mentions if not mention.alternative and mention.role != "except"]
    foods = [Noun(mention.text, mention.name) for mention in named if mention.kind == "food"]
    tools = [Noun(mention.text, mention.name) for mention in named if mention.kind == "tool"]
    filled = _in_language([noun for role in FILLED_ROLES for noun in event.filled.get(role, [])], language)
    tools += _in_language([place for place in places if place not in event.named_tools], language)
    return replace(
        _with_things(row, foods, filled, tools),
        verb=frame.verb,
        method=" ".join(filter(None, (frame.verb, frame.particle))) or None,
        time=frame.time,
        temperature=frame.temperature,
        quantity=frame.quantity,
        condition=frame.condition,
        alternatives=list(frame.alternatives),
        english=to_english(event, in_english=language == "en"),
    )


def _describe_note(row: Instruction, entities: list[Entity]) -> Instruction:
    foods, tools = ([Noun(e.text, e.concept) for e in entities if e.tag == tag] for tag in ("F", "T"))
    return _with_things(row, foods, [], tools)


def _with_things(row: Instruction, stated: list[Noun], filled: list[Noun], tools: list[Noun]) -> Instruction:
    said = _names(stated)
    filled = [noun for noun in filled if noun.name not in said]
    return replace(
        row,
        foods=_texts(stated + filled),
        tools=_texts(tools),
        food_names=_names(stated + filled),
        tool_names=_names(tools),
        omitted_food_names=_names(filled),
    )


def _in_language(nouns: list[Noun], language: str) -> list[Noun]:
    """The pan that a Japanese recipe only implies is still called フライパン."""

    def translated(noun: Noun) -> Noun:
        concept = lookup(noun.text, "en") if noun.text == noun.name else None
        return noun._replace(text=concept.japanese[0]) if concept and concept.japanese else noun

    return [translated(noun) for noun in nouns] if language == "ja" else nouns


def _texts(nouns: Iterable[Noun]) -> list[str]:
    return list(dict.fromkeys(noun.text for noun in nouns))


def _names(nouns: Iterable[Noun]) -> list[str]:
    return list(dict.fromkeys(noun.name for noun in nouns if noun.name))
