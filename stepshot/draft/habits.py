"""What the recognizer learns: which action goes with which food and vessel, and how far to trust its eyes."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property

import numpy as np

from stepshot.draft.gist import clauses_of
from stepshot.draft.looks import LOGIT_SCALE, Looks
from stepshot.draft.model import SHIPPED_RECOGNIZER, Example
from stepshot.draft.repertoire import Gist, actions, foods, gist_of, vessels

# A food that the sentences never name is still as likely as one that they name this often.
UNSEEN_COUNT = 10
# This share of an action's foods are taken to be any that it suits, not those that it was seen with.
UNSEEN_SHARE = 0.3
BIAS_PENALTY = 2

Counts = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Habits:
    """Keyed by name, so that the repertoire can grow without training again."""

    foods_of: Counts  # by action
    vessels_of: Counts
    usual_frame: list[float]
    scales: dict[str, float]  # by kind: actions, foods or vessels
    biases: Counts  # by kind and name

    @cached_property
    def pair_prior(self) -> np.ndarray:
        """(actions, foods): the chance of each pair before anything is seen."""
        seen = _matrix(self.foods_of, foods())
        possible = suited() * (seen.sum(0) + UNSEEN_COUNT)
        unseen = UNSEEN_SHARE * (seen.sum(1, keepdims=True) + UNSEEN_COUNT) * _shares(possible)
        return (seen + unseen) / (seen + unseen).sum()

    @cached_property
    def vessel_prior(self) -> np.ndarray:
        """(actions, vessels): the chance of each vessel given the action. Zeros for one that takes none."""
        possible = [[vessel.name in action.vessels for vessel in vessels()] for action in actions()]
        return _shares((_matrix(self.vessels_of, vessels()) + 1) * possible)

    def evidence(self, kind: str, looks: Looks, vectors: np.ndarray, trust: float) -> np.ndarray:
        """(frames, members of that kind): how much each frame adds to the log of their chances."""
        biases = [self.biases[kind].get(member.name, 0) for member in KINDS[kind]()]
        return trust * self.scales[kind] * self.likeness(kind, looks, vectors) + biases

    def likeness(self, kind: str, looks: Looks, vectors: np.ndarray) -> np.ndarray:
        texts = getattr(looks, kind)
        return LOGIT_SCALE * (vectors - self.usual_frame) @ (texts - texts.mean(0)).T

    def to_json(self) -> str:
        return json.dumps(asdict(self), sort_keys=True) + "\n"


KINDS: dict[str, Callable[[], Sequence]] = {"actions": actions, "foods": foods, "vessels": vessels}


@cache
def shipped_habits() -> Habits:
    return Habits(**json.loads(SHIPPED_RECOGNIZER.read_bytes()))


@cache
def suited() -> np.ndarray:
    """(actions, foods)"""
    return np.array([[action.suits(food) for food in foods()] for action in actions()])


def learn_habits(sentences: Iterable[str], examples: Sequence[Example], looks: Looks) -> Habits:
    """The counts come from sentences, which need no pictures."""
    gists = [gist for sentence in sentences for gist in _gists_in(sentence)]
    pairs, places = _tallies(gists)
    vectors = np.stack([example.segment.vectors.mean(0) for example in examples])
    usual = [round(float(each), 4) for each in vectors.mean(0)]
    counted = Habits(_counts(pairs, foods()), _counts(places, vessels()), usual, {}, {})
    return _calibrated(counted, looks, vectors, [_gists_in(example.caption) for example in examples])


def _calibrated(habits: Habits, looks: Looks, vectors: np.ndarray, said: list[list[Gist]]) -> Habits:
    """Maximizes the likelihood of the captions' (action, food, vessel) triples."""
    import torch

    tallies = ([tally / max(len(gists), 1) for tally in _tallies(gists)] for gists in said)
    totals = [(pairs.sum(1), pairs.sum(0), places.sum(0), places.sum(1)) for pairs, places in tallies]
    *wanted, placed = (torch.tensor(np.stack(column)) for column in zip(*totals, strict=True))
    likeness = [torch.tensor(habits.likeness(kind, looks, vectors)) for kind in KINDS]
    pair_prior, vessel_prior = torch.tensor(habits.pair_prior), torch.tensor(habits.vessel_prior)
    scales = torch.full([len(KINDS)], 0.5, requires_grad=True)
    biases = [torch.zeros(each.shape[1], requires_grad=True) for each in likeness]
    optimizer = torch.optim.LBFGS([scales, *biases], max_iter=40, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        evidence = [scale * each + bias for scale, each, bias in zip(scales, likeness, biases, strict=True)]
        action, food, vessel = (each.exp() for each in evidence)
        total = wanted[0].sum(1) @ (action * (food @ pair_prior.T)).sum(1).log()
        total += (placed * (vessel @ vessel_prior.T).clamp(min=1e-30).log()).sum()
        total -= sum((each * target).sum() for each, target in zip(evidence, wanted, strict=True))
        total = (total + BIAS_PENALTY * torch.cat(biases).square().sum()) / len(vectors)
        total.backward()
        return total

    optimizer.step(loss)
    return replace(
        habits,
        scales={kind: round(scale, 3) for kind, scale in zip(KINDS, scales.tolist(), strict=True)},
        biases={kind: _named(bias.tolist(), KINDS[kind]()) for kind, bias in zip(KINDS, biases, strict=True)},
    )


@cache
def _gists_in(sentence: str) -> list[Gist]:
    clauses = (
        replace(clause, foods=tuple(dict.fromkeys(filter(None, map(_plainer, clause.foods)))))
        for clause in clauses_of(sentence)
    )
    return list(filter(None, map(gist_of, clauses)))


def _plainer(name: str) -> str | None:
    """The repertoire's name for a food: cheese for "cheddar cheese", and chicken for "chicken breast"."""
    words, known = name.split(), {food.name for food in foods()}
    shorter = [*(" ".join(words[at:]) for at in range(len(words))), words[0]]
    return next((each for each in shorter if each in known), None)


def _tallies(gists: list[Gist]) -> tuple[np.ndarray, np.ndarray]:
    """(actions, foods) and (actions, vessels)"""
    pairs, places = np.zeros((len(actions()), len(foods()))), np.zeros((len(actions()), len(vessels())))
    for gist in gists:
        action = actions().index(gist.action)
        pairs[action, [foods().index(food) for food in gist.foods]] += 1 / len(gist.foods)
        if gist.vessel:
            places[action, vessels().index(gist.vessel)] += 1
    return pairs, places


def _counts(matrix: np.ndarray, columns: Sequence) -> Counts:
    return {action.name: _named(row, columns) for action, row in zip(actions(), matrix.tolist(), strict=True)}


def _named(values: list[float], members: Sequence) -> dict[str, float]:
    return {member.name: round(value, 2) for member, value in zip(members, values, strict=True) if value}


def _matrix(counts: Counts, columns: Sequence) -> np.ndarray:
    return np.array([[counts.get(row.name, {}).get(each.name, 0.0) for each in columns] for row in actions()])


def _shares(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(matrix.sum(1, keepdims=True), 1e-9)
