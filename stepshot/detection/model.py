"""What every detector returns."""

from dataclasses import dataclass

Box = tuple[float, float, float, float]  # x0, y0, x1 and y1, as fractions of the frame


@dataclass(frozen=True)
class Detection:
    name: str  # in the detector's own words
    probability: float
    box: Box


def area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def shared_area(one: Box, other: Box) -> float:
    return area((max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])))
