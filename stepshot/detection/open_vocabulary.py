"""Detection with no model of its own: SigLIP 2's region vectors, scored against any words."""

from collections.abc import Sequence

import numpy as np

from stepshot.detection.model import Box, Detection
from stepshot.vision.regions import REGION_BOXES

# Without these, a region that shows none of the recipe's things would still have to be one of them.
BACKGROUND = ("a hand", "an empty countertop", "a floor", "a wall", "a kitchen cabinet", "a kitchen")
_SHARPNESS = 100  # about SigLIP 2's own logit scale


def prompts(vocabulary: Sequence[str]) -> list[str]:
    return [f"a photo of {thing}" for thing in (*vocabulary, *BACKGROUND)]


def chances(vectors: np.ndarray, prompt_vectors: np.ndarray) -> np.ndarray:
    """For each unit vector, the chance of each word of the vocabulary. The rest is background."""
    logits = _SHARPNESS * vectors.astype(np.float32) @ prompt_vectors.astype(np.float32).T
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return (weights / weights.sum(-1, keepdims=True))[..., : -len(BACKGROUND)]


def detect(
    regions: np.ndarray, window: Box, prompt_vectors: np.ndarray, vocabulary: Sequence[str]
) -> list[Detection]:
    """Each word's likeliest region of one frame. The regions divide `window`, which the encoder was shown."""
    left, top, right, bottom = window
    boxes = np.tile((left, top), 2) + REGION_BOXES * np.tile((right - left, bottom - top), 2)
    by_word = chances(regions, prompt_vectors).T
    return [
        Detection(word, float(row.max()), tuple(boxes[row.argmax()].tolist()))
        for word, row in zip(vocabulary, by_word, strict=True)
    ]
