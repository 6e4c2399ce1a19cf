"""Retrieval's usual figures, with their spread."""

import numpy as np

FIGURES = "MedR | R@1 | R@5 | R@10"


def ranks(scores: np.ndarray, is_right: np.ndarray) -> np.ndarray:
    """For each row, the place of its best right answer, from 1. A tie counts against it."""
    best = np.where(is_right, scores, -np.inf).max(1, keepdims=True)
    return 1 + ((scores >= best) & ~is_right).sum(1)


def over_samples(samples: list[np.ndarray]) -> str:
    """The mean and the standard deviation of each figure over these sets of ranks."""
    figures = np.array([[np.median(each), *((each <= k).mean() for k in (1, 5, 10))] for each in samples])
    return _row(figures.mean(0), figures.std(0, ddof=1))


def bootstrapped(found: np.ndarray) -> str:
    """The figures of these ranks, with their standard deviations over resampled queries."""
    samples = np.vstack([found, np.random.default_rng(0).choice(found, (1000, len(found)))])
    figures = np.stack([np.median(samples, 1), *((samples <= k).mean(1) for k in (1, 5, 10))], 1)
    return _row(figures[0], figures[1:].std(0))


def _row(values: np.ndarray, spreads: np.ndarray) -> str:
    cells = zip(values, spreads, (1, 2, 2, 2), strict=True)
    return " | ".join(f"{value:.{digits}f} ± {spread:.{digits}f}" for value, spread, digits in cells)


def heading(*columns: str) -> None:
    line = " | ".join(columns)
    print(f"\n| {line} |\n{'|---' * (line.count('|') + 1)}|")
