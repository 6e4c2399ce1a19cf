"""Memorability as one merit among others, when a frame is chosen."""

from dataclasses import dataclass

import numpy as np

from stepshot.alignment.scores import standardised
from stepshot.memorability.head import Head


@dataclass(frozen=True)
class Bonus:
    head: Head | None = None
    weight: float = 0

    def of(self, vectors: np.ndarray) -> np.ndarray:
        """In standard deviations among these frames."""
        if self.head is None or not len(vectors):
            return np.zeros(len(vectors))
        return self.weight * standardised(self.head.scores(vectors))
