"""From match scores to each phrase's best moments."""

from dataclasses import dataclass

import numpy as np

from stepshot.alignment.decoder import posteriors

CANDIDATES = 6


@dataclass(frozen=True)
class Candidate:
    frame: int
    confidence: float


def _smoothed(rows: np.ndarray) -> np.ndarray:
    padded = np.pad(rows, ((0, 0), (1, 1)), mode="edge")
    return (2 * rows + padded[:, 2:] + padded[:, :-2]) / 4


def rank_moments(scores: np.ndarray, times_s: np.ndarray) -> list[list[Candidate]]:
    chances = posteriors(2 * _smoothed(scores), np.zeros(len(scores)))
    ranked = []
    for row, smooth in zip(chances, _smoothed(chances), strict=True):
        found: list[Candidate] = []
        while len(found) < CANDIDATES and smooth.max() >= 0:
            near = np.abs(times_s - times_s[frame := int(smooth.argmax())]) <= 3
            found.append(Candidate(frame, float(row[near].sum())))
            smooth[near] = -1
        ranked.append(found)
    return ranked
