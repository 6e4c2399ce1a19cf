"""Fits the constants of stepshot/alignment/certainty.py, and checks them with each cook left out.

python -m benchmarks.calibration DATA
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.cases import Case, as_written, drawn, padded, with_absent_steps
from benchmarks.trials import Pick, Trial
from resources.settings import MatchingSettings
from stepshot.alignment.align import align
from stepshot.alignment.certainty import phrase_evidence, video_evidence
from stepshot.alignment.scores import Scores

SEEDS = range(3)
FRAMES_OF_AN_EDIT = 30


def fit(name: str, rows: list[tuple], weights: dict | None = None) -> tuple[np.ndarray, np.ndarray]:
    """From (cook, answer, *evidence). Returns the answers, and their chances from fits without that cook."""
    cooks, answers, *columns = map(np.array, zip(*rows, strict=True))
    evidence = np.column_stack(columns)
    model = make_pipeline(scaler := StandardScaler(), curve := LogisticRegression(class_weight=weights))
    left_out = cross_val_predict(
        model, evidence, answers, groups=cooks, cv=LeaveOneGroupOut(), method="predict_proba"
    )
    model.fit(evidence, answers)
    slopes = curve.coef_[0] / scaler.scale_
    print(f"{name} = {tuple(np.round([*slopes, curve.intercept_[0] - slopes @ scaler.mean_], 2).tolist())}")
    return answers, left_out[:, 1]


def refusals(answers: np.ndarray, chances: np.ndarray, least: float) -> None:
    false, true = (np.mean(chances[answers == answer] < least) for answer in (False, True))
    print(f"  cook left out: {false:.2f} of the false and {true:.2f} of the true fall below {least}")


def presence(data: Path, corpora: list[list[Case]]) -> None:
    rows = []
    for trial in (
        Trial(data, with_absent_steps(data, case, cases, seed))
        for cases in corpora
        for case in cases
        for seed in SEEDS
    ):
        _, scores, found = trial.default
        evidence = phrase_evidence(scores, found.first_chances)
        rows += [
            (trial.case.cook, bool(target.spans), *evidence[at])
            for target, phrases in trial.phrases_of_targets()
            for at in phrases
        ]
    is_shown, chances = fit("PRESENCE", rows)
    refusals(is_shown, chances, MatchingSettings().min_presence)


def right_video(data: Path, cases: list[Case], others: list[Case]) -> None:
    videos = sorted({case.video for case in cases})
    pairs = [(case, case.video) for case in cases + others]
    pairs += [(case, video) for case in cases for video in videos if video[:3] != case.cook]
    rows = []
    for case, video in pairs:
        times_s, scores, _ = (trial := Trial(data, replace(case, video=video))).default
        for stride in (1, max(len(times_s) // FRAMES_OF_AN_EDIT, 1)):
            kept = Scores(*(values[:, ::stride] for values in vars(scores).values()))
            chances = align(kept, times_s.to_numpy()[::stride], trial.plan).first_chances
            rows.append((video[:3], video == case.video, *video_evidence(kept, chances)))
    # Calling the right video wrong costs all of its pictures, which is far worse than the reverse.
    is_right, chances = fit("RIGHT_VIDEO", rows, {True: 10, False: 1})
    refusals(is_right, chances, 0.5)


def confidence(data: Path, cases: list[Case]) -> None:
    rows = []
    for trial in (Trial(data, case) for case in cases):
        times_s, _, found = trial.default
        for target, phrases in trial.phrases_of_targets():
            for best in (found.candidates[at][0] for at in phrases if found.presence[at] >= 0.5):
                rows.append((trial.case.cook, Pick(target, times_s[best.frame], 0).hits(3), *best.evidence))
    is_hit, chances = fit("CONFIDENCE", rows)
    is_sure = chances >= 0.8
    print(f"  cook left out: {is_sure.mean():.2f} of picks reach 0.8, with hit3 {is_hit[is_sure].mean():.2f}")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    english, japanese = as_written(data, "en"), as_written(data, "ja")
    presence(data, [english, japanese])
    right_video(data, english + japanese, [*map(padded, english), *drawn(data, 0)])
    confidence(data, [*english, *japanese, *drawn(data, 0)])
