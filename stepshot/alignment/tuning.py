"""The default method's constants. docs/matching.md says how they were chosen, and what each is worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # A query loses this much of the recipe's mean query, to leave what is its own.
    contrast: float = 0.4
    # The weight of the middle region beside the whole view's 1. The hands are usually there.
    centre: float = 0.4
    # The weight of a frame's sharpness.
    sharpness: float = 0.1
    # A frame whose vector is this near to the last one kept shows nothing new.
    repeat_cosine: float = 0.985
    # How much of the second look's change to a score is taken. It saw few frames, so it understates it.
    second_look: float = 1.2
    # A phrase lasts while its score stays this many standard deviations above its average.
    threshold: float = 2.0
    # The log odds against a phrase being anywhere but in its place in the order.
    out_of_order: float = 8.0
    # The log odds against the cook having swapped two steps that do not depend on each other.
    swap: float = 1.0
    # The middle of a good stretch is safer than a lone peak, so a frame gets this much of each neighbour's
    # chance. At a half, the worse of two cameras that take turns would do as well as the better.
    neighbours: float = 0.45


DEFAULT = Tuning()
