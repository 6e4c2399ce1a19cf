"""Omitted arguments against RISeC, and base ingredients against CURD.

python -m benchmarks.programs DATA [--split train] [--english lexicon]
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise
from pathlib import Path
from xml.etree import ElementTree

from stepshot.language.entities.find import English, find_entities
from stepshot.language.parse import parse_recipe
from stepshot.language.program.english.frames import read_step
from stepshot.language.program.interpreter import Event, interpret
from stepshot.language.program.pantry import stock_pantry
from stepshot.language.program.reading import read_frames
from stepshot.recipes.model import Ingredient, Recipe, Step


@dataclass(frozen=True, order=True)
class Action:
    step: int
    start: int
    end: int


@dataclass(frozen=True)
class Risec:
    recipe: Recipe
    actions: list[Action]
    links: list[tuple[Action, Action]]  # an action, and the one whose result it takes without naming it


@dataclass(frozen=True)
class Curd:
    recipe: Recipe
    pairs: set[tuple[int, int]]  # a step, and the line of an ingredient that it involves


def read_risec(annotations: Path) -> Risec:
    text = annotations.with_suffix(".txt").read_text(encoding="utf-8")
    brat = annotations.read_text(encoding="utf-8")
    lines = list(re.finditer(r"^(?:\d+\) )?(.+)", text, re.M))
    spans, actions = {}, set()
    for key, tag, start, end in re.findall(r"^(T\d+)\t(\w+) (\d+) (?:[\d; ]+ )?(\d+)\t", brat, re.M):
        step, line = next((n, line) for n, line in enumerate(lines, 1) if line.end() > int(start))
        spans[key] = Action(step, int(start) - line.start(1), int(end) - line.start(1))
        if tag == "AC":
            actions.add(spans[key])
    relations = re.findall(r"^R\d+\t\w+_[XYZ] Arg1:(T\d+) Arg2:(T\d+)", brat, re.M)
    recipe = Recipe(annotations.stem, "en", [Step(line[1]) for line in lines])
    return Risec(recipe, sorted(actions), [(spans[a], spans[b]) for a, b in relations])


def read_curd(path: Path) -> Curd:
    """Runs the MILK program far enough to know which listed ingredients each of its variables holds."""
    holds: dict[str, set[int]] = {}
    ingredients: list[Ingredient] = []
    steps: list[Step] = []
    pairs: set[tuple[int, int]] = set()
    for line in ElementTree.parse(path).getroot():
        text, command = line.findtext("originaltext", "").strip(), line.findtext("annotation", "")
        variables = re.findall(r"\bing\d+", re.sub(r'"[^"]*"', "", command))
        if command.startswith("create_ing") and not steps and not text.endswith("."):
            if not ingredients or ingredients[-1].text != text:
                ingredients.append(Ingredient(text))
            holds[variables[0]] = {len(ingredients) - 1}
            continue
        if not steps or steps[-1].text != text:
            steps.append(Step(text))
        used = set().union(*(holds.get(variable, set()) for variable in variables))
        holds |= {variable: used for variable in variables if variable not in holds}
        pairs |= {(len(steps), ingredient) for ingredient in used}
    return Curd(Recipe(path.name.partition(".")[0], "en", steps, ingredients), pairs)


def curd_files(data: Path, split: str) -> list[Path]:
    def key(title: str) -> str:
        return re.sub("[^a-z0-9]", "", title.lower())

    titles = {key(path.stem.partition("_")[2]) for path in (data / "risec" / split).glob("*.ann")}
    return [
        path for path in sorted((data / "curd").glob("*.xml")) if key(path.name.partition(".")[0]) in titles
    ]


def run(recipe: Recipe, english: English, actions: list[Action] | None = None) -> list[Event]:
    entities = find_entities(recipe, english)
    if actions is None:
        return interpret(stock_pantry(recipe), read_frames(recipe, entities))[0]
    frames = []
    for number, step in enumerate(recipe.steps, 1):
        spans = [range(action.start, action.end) for action in actions if action.step == number]
        frames += read_step(number, step.text, [e for e in entities if e.step == number], frozenset(), spans)
    return interpret([], frames)[0]


def action_of(event: Event, gold: Risec) -> Action:
    """The gold action that holds the event's verb, or else one that matches nothing."""
    step, start = event.frame.step, event.frame.verb_start
    return next(
        (a for a in gold.actions if a.step == step and a.start <= start < a.end), Action(step, start, 0)
    )


def resolved(gold: Risec, english: English) -> Iterator[tuple[Action, Action, Action | None]]:
    """Each gold link with our answer. Where we saw no omission, that is the action's latest input."""
    events = run(gold.recipe, english, gold.actions)
    for action, antecedent in gold.links:
        own = [event for event in events if action_of(event, gold) == action]
        omitted = [number for event in own for number in event.antecedents]
        inputs = [n for event in own for n in event.after if events[n - 1] not in own]
        answer = max(omitted or inputs, default=None)
        yield action, antecedent, action_of(events[answer - 1], gold) if answer else None


def predicted_links(gold: Risec, english: English) -> set[tuple[Action, Action]]:
    events = run(gold.recipe, english)
    return {(action_of(e, gold), action_of(events[n - 1], gold)) for e in events for n in e.antecedents}


def predicted_pairs(gold: Curd, english: English) -> set[tuple[int, int]]:
    events = run(gold.recipe, english)
    return {(e.frame.step, food.line) for e in events for food in e.foods if food.line is not None}


def f1_row(name: str, counts: Counter[str]) -> str:
    precision, recall = counts["right"] / counts["predicted"], counts["right"] / counts["gold"]
    f1 = 2 * counts["right"] / (counts["predicted"] + counts["gold"])
    return f"{name:<46} F1 {f1:.3f}  (precision {precision:.3f}, recall {recall:.3f}, {counts['gold']} gold)"


def tally(gold: set, predicted: set) -> Counter[str]:
    return Counter(gold=len(gold), predicted=len(predicted), right=len(gold & predicted))


def report_resolution(recipes: list[Risec], english: English) -> None:
    seen: Counter[tuple[bool, bool]] = Counter()
    for gold in recipes:
        for action, antecedent, answer in resolved(gold, english):
            is_previous = (antecedent, action) in pairwise(gold.actions)
            seen[is_previous, answer == antecedent] += 1
    previous, others = (seen[kind, True] + seen[kind, False] for kind in (True, False))
    print(f"{'RISeC, gold actions: always the previous one':<46} {previous} of {seen.total()}")
    print(f"{'RISeC, gold actions: Stepshot':<46} {seen[True, True] + seen[False, True]} of {seen.total()}")
    print(f"{'  where it is the previous action':<46} {seen[True, True]} of {previous}")
    print(f"{'  where it is another':<46} {seen[False, True]} of {others}")


def report_omissions(recipes: list[Risec], english: English) -> None:
    counts: Counter[str] = Counter()
    errors: Counter[str] = Counter()
    for gold in recipes:
        ours, theirs = predicted_links(gold, english), set(gold.links)
        counts += tally(theirs, ours)
        for action, _ in ours - theirs:
            errors["wrong antecedent" if action in dict(theirs) else "not marked in RISeC"] += 1
        errors["not found"] += sum(action not in dict(ours) for action, _ in theirs)
    print(f1_row("RISeC, raw text: omitted arguments", counts))
    print("  errors:", ", ".join(f"{count} {kind}" for kind, count in errors.most_common()))


def report_ingredients(recipes: list[Curd], english: English) -> None:
    counts = sum((tally(gold.pairs, predicted_pairs(gold, english)) for gold in recipes), Counter[str]())
    print(f1_row(f"CURD, {len(recipes)} recipes: (sentence, ingredient)", counts))


def japanese_recipes(data: Path, count: int = 50) -> list[Recipe]:
    """The steps of YouCook2's first videos, one recipe for each."""
    lines = (data / "youcook2" / "steps.jsonl").read_text(encoding="utf-8").splitlines()
    videos = groupby(map(json.loads, lines), lambda row: row["video"])
    return [Recipe(video, "ja", [Step(row["ja"]) for row in rows]) for video, rows in islice(videos, count)]


def report_speed(name: str, recipes: list[Recipe], english: English) -> None:
    """The first recipe loads the models. Run this before anything has cached the others' analysis."""
    times_ms = []
    for recipe in recipes:
        start_s = time.process_time()
        parse_recipe(recipe, english)
        times_ms.append(1000 * (time.process_time() - start_s))
    loaded = times_ms[1:]
    print(
        f"{f'CPU ms to parse a recipe, {name}':<46} median {statistics.median(loaded):.0f}, "
        f"most {max(loaded):.0f}; {sum(ms >= 200 for ms in loaded)} of {len(loaded)} take 200 or more"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--english", choices=["trained", "lexicon"], default="trained")
    options = parser.parse_args()
    risec = [read_risec(path) for path in sorted((options.data / "risec" / options.split).glob("*.ann"))]
    curd = [read_curd(path) for path in curd_files(options.data, options.split)]
    report_speed("English", [gold.recipe for gold in curd], options.english)
    report_speed("Japanese", japanese_recipes(options.data), options.english)
    report_resolution(risec, options.english)
    report_omissions(risec, options.english)
    report_ingredients(curd, options.english)


if __name__ == "__main__":
    main()
