"""The frame that shows the finished dish."""

import numpy as np

from stepshot.alignment.scores import standardised

# What an unedited video shows at its end, if not the dish.
CHORES = (
    "opening the fridge",
    "opening a cupboard",
    "opening a drawer",
    "washing dishes in the sink",
    "washing hands",
    "wiping the counter",
    "throwing rubbish in the bin",
    "an empty kitchen counter",
    "walking through the kitchen",
    "a blurry photo",
    "turning the knob of the stove",
    "picking up a utensil",
    "a kitchen floor",
    "a person cooking",
    "a pan on the stove",
    "a cutting board",
    "hands holding a package",
    "drying hands with a towel",
    "loading the dishwasher",
    "a kitchen",
)
SHARPNESS_WEIGHT = 0.5
# A nearly finished dish looks much like a finished one, so the later frame is the better bet.
LATENESS_WEIGHT = 0.7


def dish_prompts(title: str) -> list[str]:
    return [f"a photo of {title}", "a finished dish, served and ready to eat"]


def dish_frame(
    dish: np.ndarray, chores: np.ndarray, frames: np.ndarray, sharpness: np.ndarray, bonus: np.ndarray
) -> int | None:
    """`frames` are those from the last step on. None if even the best is more like a chore than a dish.

    `bonus` is any other merit, in standard deviations. It never makes a chore the dish.
    """
    margin = frames @ dish - (frames @ chores.T).max(1)
    if not (margin > 0).any():
        return None
    merit = standardised(frames @ dish + margin) + LATENESS_WEIGHT * standardised(np.arange(len(frames)))
    merit += SHARPNESS_WEIGHT * standardised(np.log1p(sharpness)).clip(max=1) + bonus
    return int(np.where(margin > 0, merit, -np.inf).argmax())
