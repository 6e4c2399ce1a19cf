"""Rebuilds the affordance counts: python -m stepshot.language.program.learn DATA

Reads YouCook2's English steps and RISeC's train recipes (both MIT). RISeC's dev recipes are never opened.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from stepshot.language.entities.find import find_entities
from stepshot.language.program.affordances import COUNTS
from stepshot.language.program.nouns import category, head
from stepshot.language.program.ontology import CLASS_OF
from stepshot.language.program.reading import read_frames
from stepshot.recipes.model import Recipe, Step


def training_steps(data: Path) -> list[str]:
    lines = (data / "youcook2" / "steps.jsonl").read_text(encoding="utf-8").splitlines()
    steps = [json.loads(line)["en"] for line in lines]
    for path in sorted((data / "risec" / "train").glob("*.txt")):
        steps += re.findall(r"^\d+\) (.+)", path.read_text(encoding="utf-8"), re.M)
    return steps


def count_pairs(steps: Iterable[str]) -> Counter[tuple[str, str]]:
    """How often each verb has each food as its stated object."""
    recipe = Recipe("", "en", [Step(text) for text in steps])
    return Counter(
        (frame.word, head(mention.name))
        for frame in read_frames(recipe, find_entities(recipe, english="lexicon"))
        for mention in frame.stated("object", "food")
        if frame.word in CLASS_OF and category(mention.name)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    pairs = count_pairs(training_steps(parser.parse_args().data))
    rows = [f"{verb}\t{food}\t{count}\n" for (verb, food), count in sorted(pairs.items())]
    COUNTS.write_text("".join(["verb\tfood\tcount\n", *rows]), encoding="utf-8")
    print(f"{pairs.total()} uses of {len(pairs)} pairs written to {COUNTS}")


if __name__ == "__main__":
    main()
