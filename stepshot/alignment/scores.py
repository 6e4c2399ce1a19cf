"""How well each frame matches each phrase."""

from dataclasses import dataclass

import numpy as np

from stepshot.alignment.tuning import DEFAULT, Tuning

CENTRE_REGION = 5


@dataclass(frozen=True)
class Queries:
    """Unit vectors of text."""

    phrases: np.ndarray
    foods: np.ndarray  # One for each phrase; NaN where it names no food.
    everyday_foods: np.ndarray


@dataclass(frozen=True)
class Frames:
    """In order of time."""

    cameras: np.ndarray
    vectors: np.ndarray  # (frames, regions, dimensions)
    sharpness: np.ndarray


@dataclass(frozen=True)
class Scores:
    """Each is (phrases, frames)."""

    score: np.ndarray  # Says where a phrase is, in standard deviations above its average over the video.
    similarity: np.ndarray  # The plain cosine, which says whether it is there at all.
    food_score: np.ndarray  # How far the frame prefers its food to everyday ones; NaN without a food.


def score_frames(queries: Queries, frames: Frames, tuning: Tuning = DEFAULT) -> Scores:
    score = np.zeros((len(queries.phrases), len(frames.vectors)))
    for camera in np.unique(frames.cameras):
        seen = frames.cameras == camera
        score[:, seen] = standard_scores(
            queries.phrases, frames.vectors[seen], frames.sharpness[seen], tuning
        )

    whole, centre = (frames.vectors[:, region].T for region in (0, CENTRE_REGION))
    food_score = np.maximum(_food_score(queries, whole), _food_score(queries, centre))
    return Scores(score, queries.phrases @ whole, food_score)


def _food_score(queries: Queries, views: np.ndarray) -> np.ndarray:
    everyday = queries.everyday_foods @ views
    return (queries.foods @ views - everyday.mean(0)) / everyday.std(0)


def standard_scores(
    phrases: np.ndarray, vectors: np.ndarray, sharpness: np.ndarray, tuning: Tuning = DEFAULT
) -> np.ndarray:
    own = phrases - tuning.contrast * phrases.mean(0) * (len(phrases) > 1)
    whole, centre = (standardised(own @ vectors[:, region].T) for region in (0, CENTRE_REGION))
    crispness = standardised(np.log1p(sharpness)).clip(max=1)
    return standardised(whole + tuning.centre * centre) + tuning.sharpness * crispness


def shows_something_new(frames: Frames, tuning: Tuning = DEFAULT) -> np.ndarray:
    """A still scene is one piece of evidence however long it lasts, so only its first frame counts."""
    is_new = np.zeros(len(frames.vectors), bool)
    last: dict[str, np.ndarray] = {}
    for frame, (camera, vector) in enumerate(zip(frames.cameras, frames.vectors[:, 0], strict=True)):
        if camera not in last or last[camera] @ vector < tuning.repeat_cosine:
            is_new[frame], last[camera] = True, vector
    return is_new


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean(-1, keepdims=True)) / np.maximum(values.std(-1, keepdims=True), 1e-6)
