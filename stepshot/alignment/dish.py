"""The frame that shows the finished dish."""

import numpy as np

from stepshot.alignment.scores import standardised

SHARPNESS_WEIGHT = 0.5


def dish_prompts(title: str) -> list[str]:
    return [f"a photo of {title}", "a finished dish, served and ready to eat"]


def dish_frame(dish: np.ndarray, chores: np.ndarray, frames: np.ndarray, sharpness: np.ndarray) -> int | None:
    """`frames` are those from the last step on. None if even the best is more like a chore than a dish."""
    margin = frames @ dish - (frames @ chores.T).max(1)
    if not (margin > 0).any():
        return None
    merit = standardised(frames @ dish + margin) + SHARPNESS_WEIGHT * standardised(np.log1p(sharpness)).clip(
        max=1
    )
    return int(np.where(margin > 0, merit, -np.inf).argmax())
