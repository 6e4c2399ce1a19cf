"""The decoder against brute force over every path."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from stepshot.alignment.decoder import best_path, posteriors, total_weight

SCORES = st.floats(-4, 4)


@st.composite
def problems(draw):
    phrases, frames = draw(st.integers(1, 3)), draw(st.integers(1, 5))
    return draw(arrays(float, (phrases, frames), elements=SCORES)), draw(
        arrays(float, phrases, elements=SCORES)
    )


def scored_paths(match, skip, longest):
    """Each phrase takes a run of frames or none, and the runs follow each other."""
    frames = match.shape[1]
    runs = [range(a, b) for a in range(frames) for b in range(a + 1, min(a + longest, frames) + 1)]
    for path in product([range(0), *runs], repeat=len(match)):
        used = [frame for run in path for frame in run]
        if used == sorted(set(used)):
            yield path, sum(match[at, run].sum() if run else skip[at] for at, run in enumerate(path))


@given(problems())
def test_the_best_path_is_a_path_and_none_scores_higher(problem):
    scores = dict(scored_paths(*problem, longest=1))
    path = tuple(range(0) if frame is None else range(frame, frame + 1) for frame in best_path(*problem))
    assert scores[path] == pytest.approx(max(scores.values()))


@given(problems())
def test_posteriors_are_shares_of_the_weight_of_all_paths(problem):
    match, skip = problem
    covered, skipped, total = np.zeros(match.shape), np.zeros(len(skip)), 0
    for path, score in scored_paths(match, skip, longest=match.shape[1]):
        total += np.exp(score)
        for phrase, run in enumerate(path):
            covered[phrase, run] += np.exp(score)
            skipped[phrase] += 0 if run else np.exp(score)

    found_covered, found_skipped = posteriors(match, skip)
    assert found_covered == pytest.approx(covered / total, abs=1e-9)
    assert found_skipped == pytest.approx(skipped / total, abs=1e-9)
    assert total_weight(match, skip) == pytest.approx(np.log(total))
