"""Captions of YouCook2's stills. Each is written by a model that saw no still or sentence of its video."""

import random
from collections.abc import Sequence

import numpy as np

from benchmarks.draft_methods import FOLDS, YouCook2, fold_of
from stepshot.draft.metrics import bleu4, ciders

SUBSET = 50  # stills, for SmolVLM's sake
RESAMPLES = 2000


def report(youcook2: YouCook2, methods: Sequence[str]) -> None:
    examples = youcook2.examples
    references, videos = [each.caption for each in examples], np.array([each.video for each in examples])
    every = list(range(len(examples)))
    subset = sorted(random.Random(0).sample(every, SUBSET))
    baseline = np.array(ciders(_captions(youcook2, "nearest", every), references))
    print("method       stills  BLEU-4  CIDEr  times nearest (95% interval, by video)")
    for method in methods:
        scored = [subset] if method == "smolvlm" else [every, subset]
        captions = _captions(youcook2, method, scored[0])
        scores = np.array(ciders(captions, references))
        for places in scored:
            bleu = bleu4([captions[each] for each in places], [references[each] for each in places])
            times = _ratio(scores[places], baseline[places], videos[places])
            print(
                f"{method:12} {len(places):6} {bleu:7.3f} {scores[places].mean():6.3f}  {times}", flush=True
            )


def _captions(youcook2: YouCook2, method: str, places: list[int]) -> list[str]:
    """One for every still, empty but at these places."""
    examples, captions, surprises = youcook2.examples, [""] * len(youcook2.examples), []
    for fold in range(FOLDS):
        model = getattr(youcook2, method)(fold)
        own = [place for place in places if fold_of(examples[place].video) == fold]
        for place in own:  # One at a time, since a video's other stills would be a help.
            [captions[place]] = model.caption([examples[place].segment])
        if method == "transformer":
            surprises.append(model.surprise([examples[place] for place in own]))
    if surprises:
        losses, hits = map(np.concatenate, zip(*surprises, strict=True))
        print(f"{method}: perplexity {np.exp(losses.mean()):.1f}, token accuracy {hits.mean():.3f}")
    return captions


def _ratio(scores: np.ndarray, baseline: np.ndarray, videos: np.ndarray) -> str:
    _, numbers = np.unique(videos, return_inverse=True)
    ours, theirs = np.bincount(numbers, scores), np.bincount(numbers, baseline)
    drawn = np.random.default_rng(0).integers(len(ours), size=(RESAMPLES, len(ours)))
    low, high = np.percentile(ours[drawn].sum(1) / theirs[drawn].sum(1), [2.5, 97.5])
    return f"{ours.sum() / theirs.sum():.2f} ({low:.2f} to {high:.2f})"
