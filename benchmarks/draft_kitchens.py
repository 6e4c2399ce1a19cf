"""Whole drafts of kitchen12's videos, against their recipes. Nothing here was trained on them."""

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assets.rows import matrix
from benchmarks.draft_methods import YouCook2
from benchmarks.trials import video_tables
from stepshot.draft.cutting import cut
from stepshot.draft.gist import clauses_of, pairs_of
from stepshot.draft.habits import shipped_habits
from stepshot.draft.metrics import precision_recall_f1
from stepshot.draft.model import SHIPPED_TRANSFORMER, Captioner, Segment
from stepshot.draft.recognizer import Recognizer
from stepshot.draft.steps import steps_in
from stepshot.language.lexicon.concepts import lookup
from stepshot.recipes.labels import read_labels
from stepshot.recipes.read import read_recipe

SUBSET = 4  # videos, for SmolVLM's sake
BLIND_PAIRS = 7  # About as many as a draft has.
CLEANING = re.compile(r"\b(wash|rinse|scrub|clean|wipe|dry|soap|sponge|dishwasher)")

Pairs = set[tuple[str, str]]


@dataclass(frozen=True)
class Video:
    name: str
    frames: Segment
    sharpness: np.ndarray
    times_s: np.ndarray  # Only for scoring.
    pairs: Pairs


def report(youcook2: YouCook2, methods: Sequence[str], show: bool) -> None:
    folders = sorted((youcook2.data / "kitchen12" / "en").iterdir())
    every = [_video(youcook2.data, folder) for folder in folders]
    subset = random.Random(0).sample(every, SUBSET)
    recognizer = Recognizer(youcook2.looks, shipped_habits())
    _report_cuts(youcook2.data, every, recognizer)

    print("method       videos  pairs: P    R    F1  by kind of action: F1  foods: F1")
    counts = Counter(pair for each in youcook2.stills.unpictured for pair in sorted(pairs_of(each.caption)))
    blind = {pair for pair, _ in counts.most_common(BLIND_PAIRS)}
    for videos in (every, subset):
        _print_scores("blind", [blind] * len(videos), videos)
    for method in methods:
        captioner, found = _captioner(youcook2, method, recognizer), {}
        for video in subset if method == "smolvlm" else every:
            texts = [
                step.text for step in steps_in(video.frames, video.sharpness, recognizer, captioner, "en")
            ]
            found[video.name] = _pairs(texts)
            if show:
                print(f"  {video.name}: {' '.join(texts)}")
        for videos in [subset] if method == "smolvlm" else [every, subset]:
            _print_scores(method, [found[video.name] for video in videos], videos)


def narrations(data: Path) -> dict[str, list[dict[str, str]]]:
    by_video = defaultdict(list)
    for row in csv.DictReader((data / "kitchen12" / "narrations.csv").read_text().splitlines()):
        by_video[row["recipe_id"]].append(row)
    return by_video


def _video(data: Path, folder: Path) -> Video:
    tables = video_tables(data, folder.name)
    seen = tables["frame_embeddings"]
    frames = Segment(matrix(seen["embedding"]), tables["keyframes"]["thumbnail"].to_list())
    pairs = _pairs(step.text for step in read_recipe(folder / "recipe.md").steps)
    return Video(folder.name, frames, seen["sharpness"].to_numpy(), seen["time_s"].to_numpy(), pairs)


def _captioner(youcook2: YouCook2, method: str, recognizer: Recognizer) -> Captioner:
    if method == "transformer":
        from stepshot.draft.transformer import load_transformer

        return load_transformer(SHIPPED_TRANSFORMER)
    return recognizer if method == "recognizer" else getattr(youcook2, method)()


def _pairs(sentences: Iterable[str]) -> Pairs:
    return {pair for sentence in sentences for pair in pairs_of(sentence)}


def _print_scores(method: str, found: list[Pairs], videos: list[Video]) -> None:
    def by_kind(pairs: Pairs) -> set:
        return {(concept.category, food) for verb, food in pairs if (concept := lookup(verb, "en", "Ac"))}

    def foods(pairs: Pairs) -> set:
        return {food for _, food in pairs}

    wanted = [video.pairs for video in videos]
    exact = " ".join(f"{each:.2f}" for each in precision_recall_f1(found, wanted))
    kinds, named = (
        precision_recall_f1([*map(fold, found)], [*map(fold, wanted)])[2] for fold in (by_kind, foods)
    )
    print(f"{method:12} {len(videos):6} {exact:>20} {kinds:22.2f} {named:10.2f}", flush=True)


def _report_cuts(data: Path, videos: list[Video], recognizer: Recognizer) -> None:
    """Which frames are kept, by what the labels and narrations say that they show."""
    everything, kept = Counter[str](), Counter[str]()
    said = narrations(data)
    for video in videos:
        labels = read_labels(data / "kitchen12" / "en" / video.name / "labels.csv")
        washing_up = [
            (float(row["start_s"]), float(row["end_s"]))
            for row in said[video.name]
            if CLEANING.search(row["narration"])
            and not any(each.foods for each in clauses_of(row["narration"]))
        ]
        in_step = _inside(video.times_s, [(label.start_s, label.end_s) for label in labels])
        kinds = np.select([in_step, _inside(video.times_s, washing_up)], ["a step", "washing up"], "other")
        everything.update(kinds.tolist())
        kept.update(kinds[frame] for each in cut(recognizer, video.frames.vectors) for frame in each.frames)
    for kind, count in sorted(everything.items()):
        print(f"frames of {kind}: {count}, of which {kept[kind] / count:.0%} are in a drafted step")


def _inside(times_s: np.ndarray, spans: Sequence[tuple]) -> np.ndarray:
    return np.array([any(start <= time_s <= end for start, end in spans) for time_s in times_s])
