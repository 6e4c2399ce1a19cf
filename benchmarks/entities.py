"""Scores the entity finder: python -m benchmarks.entities DATA"""

import argparse
import json
import random
import re
import statistics
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from stepshot.language.entities.find import English, find_entities
from stepshot.language.entities.tagger.corpus import Annotated, join_words, read_conll
from stepshot.language.lexicon.spelling import english_key, singulars
from stepshot.language.model import Entity, Tag
from stepshot.recipes.model import Recipe, Step

TAGS = get_args(Tag)
SAMPLED_MENTIONS = 200
RISEC_TAGS = {"FOOD": "F", "TOOL": "T", "AC": "Ac"}

Span = tuple[int, int, str]
Tally = Counter[tuple[str, str]]  # by tag and "gold", "found" or "right"


def entities_of(text: str, language: str, english: English = "trained") -> list[Entity]:
    return find_entities(Recipe("", language, [Step(text)]), english)


def count(gold: Iterable[Span], found: Iterable[Span]) -> Tally:
    gold, found = set(gold), set(found)
    groups = {"gold": gold, "found": found, "right": gold & found}
    return Counter((tag, kind) for kind, spans in groups.items() for _, _, tag in spans)


def f1(tally: Tally, tags: Sequence[str] = TAGS) -> float:
    gold, found, right = (sum(tally[tag, kind] for tag in tags) for kind in ("gold", "found", "right"))
    return 2 * right / (gold + found) if gold + found else float("nan")


def english_tally(recipes: Sequence[Annotated], english: English) -> Tally:
    """A span is right if both its ends and its tag are."""
    tallies = (
        count(spans, ((e.start, e.end, e.tag) for e in entities_of(text, "en", english)))
        for text, spans in recipes
    )
    return sum(tallies, Counter())


def risec_coverage(folder: Path, english: English) -> dict[str, float]:
    """The share of its spans that one of ours with the same tag touches; it draws their ends differently."""
    touched: dict[str, list[bool]] = {tag: [] for tag in RISEC_TAGS.values()}
    for path in sorted(folder.glob("*.txt")):
        found = entities_of(path.read_text(encoding="utf-8"), "en", english)
        labels = path.with_suffix(".ann").read_text(encoding="utf-8")
        for kind, start, end in re.findall(
            rf"^T\d+\t({'|'.join(RISEC_TAGS)}) (\d+) (\d+)", labels, re.MULTILINE
        ):
            tag = RISEC_TAGS[kind]
            touched[tag].append(
                any(e.tag == tag and e.start < int(end) and int(start) < e.end for e in found)
            )
    return {tag: statistics.mean(hits) for tag, hits in touched.items()}


def read_japanese(path: Path) -> list[Annotated]:
    """Reads word/TAG-B lines."""
    sentences = []
    for line in path.read_text(encoding="utf-8").splitlines():
        pairs = (item.rsplit("/", 1) for item in line.split(" ") if item)
        sentences.append(join_words([(word, "-".join(label.split("-")[::-1])) for word, label in pairs], ""))
    return sentences


def japanese_tally(sentences: Sequence[Annotated]) -> Tally:
    tallies = (
        count(spans, (as_stem(entity, spans) for entity in entities_of(text, "ja")))
        for text, spans in sentences
    )
    return sum(tallies, Counter())


def as_stem(entity: Entity, gold: Sequence[Span]) -> Span:
    """The corpus leaves out the kana that inflect: 切|る, and for adjectives 薄|く."""
    for start, end, tag in gold:
        inflects = tag in ("Ac", "Af") or entity.lemma.endswith("い")
        if inflects and start == entity.start and re.fullmatch("[ぁ-ん]{1,2}", entity.text[end - start :]):
            return start, end, entity.tag
    return entity.start, entity.end, entity.tag


def is_held_out(video: str) -> bool:
    """A quarter of the videos; the lexicon and rules were made without reading their steps."""
    return zlib.crc32(video.encode()) % 4 == 0


def named_in(name: str | None, english_step: str) -> bool:
    """Whether the whole name occurs in the step, each word in the singular or plural."""
    wanted, words = (re.findall("[a-z]+", english_key(text)) for text in (name or "", english_step))
    windows = (words[start : start + len(wanted)] for start in range(len(words) - len(wanted) + 1))
    return bool(wanted) and any(
        all(set(singulars(a)) & set(singulars(b)) for a, b in zip(wanted, window, strict=True))
        for window in windows
    )


def food_mentions(steps: Sequence[dict[str, str]]) -> list[tuple[Entity, str]]:
    """Each with the English step that its sentence translates."""
    return [(e, step["en"]) for step in steps for e in entities_of(step["ja"], "ja") if e.tag == "F"]


def print_row(name: str, tally: Tally) -> None:
    cells = (f"{f1(tally, [tag]):5.2f}" for tag in TAGS)
    print(f"{name:32}{sum(tally[tag, 'gold'] for tag in TAGS):6} {f1(tally):6.3f}", *cells)


def main(data: Path) -> None:
    english = read_conll(data / "rne-en" / "dev.conll03")
    japanese = read_japanese(data / "rne-ja" / "gold.iob2")
    lines = (data / "youcook2" / "steps.jsonl").read_text(encoding="utf-8").splitlines()
    steps = [step for step in map(json.loads, lines) if is_held_out(step["video"])]

    print(f"{'':32}{'spans':>6} {'F1':>6}", *(f"{tag:>5}" for tag in TAGS))
    trained = english_tally(english, "trained")
    print_row("English, trained", trained)
    print_row("English, lexicon alone", english_tally(english, "lexicon"))
    print_row("Japanese, all", japanese_tally(japanese))
    print_row("Japanese, odd lines (seen)", japanese_tally(japanese[::2]))
    print_row("Japanese, even lines (held out)", japanese_tally(japanese[1::2]))
    print(f"\nEnglish, trained, with Ac2 and At as misses: {f1(trained, [*TAGS, 'Ac2', 'At']):.3f}")
    for mode in get_args(English):
        shares = risec_coverage(data / "risec" / "dev", mode)
        print(f"RISeC's spans found, {mode}:", *(f"{tag} {share:.3f}" for tag, share in shares.items()))

    foods = food_mentions(steps)
    for some in (random.Random(0).sample(foods, SAMPLED_MENTIONS), foods):
        named = statistics.mean(food.concept is not None for food, _ in some)
        right = statistics.mean(named_in(food.concept, step) for food, step in some)
        print(f"Of {len(some)} Japanese foods, {named:.1%} have a name, {right:.1%} one in the English step")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Scores the entity finder.")
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
