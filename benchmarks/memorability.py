"""How good the memorability head is: `python -m benchmarks.memorability DATA PART...`.

head         its scores, on photos left out
adaptation   what adapting it to a new domain gains
summaries    what it adds to summaries of kitchen12
dishes       what it does to kitchen12's dish pictures
weights      trains the head that ships

Every score comes from people, through the LNSIM photos. Nobody has played the game on cooking footage.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.summaries import measure_dishes, measure_summaries
from resources.corpus import FolderCorpus
from resources.memorability import encoder_name, photo_examples
from resources.models import CachedEncoder
from resources.project import Project
from stepshot.memorability.augmentation import ten_crops
from stepshot.memorability.head import SHIPPED, Head, blank_head, shipped_head
from stepshot.memorability.scored_photos import read_scores
from stepshot.memorability.training import FOLDS, Example, fit, held_out_scores, pictures_of, spearman
from stepshot.photos import read_photo
from stepshot.vision.thumbnails import WHOLE, open_thumbnail, sharpness

BLANK = blank_head("")
TARGETS, TARGET_SETS = 50, 3  # Ten crops of all the photos would take half an hour.


def with_interval(predicted: np.ndarray, examples: list[Example]) -> str:
    draws = np.random.default_rng(0).integers(len(examples), size=(500, len(examples)))
    resampled = [spearman(predicted[draw], [examples[at] for at in draw]) for draw in draws]
    low, high = np.percentile(resampled, [2.5, 97.5])
    return f"{spearman(predicted, examples):.3f} ({low:.3f} to {high:.3f})"


def saturation(thumbnail: bytes) -> float:
    return float(np.asarray(open_thumbnail(thumbnail).convert("HSV"))[..., 1].mean())


def nearest_photos(examples: list[Example], count: int) -> np.ndarray:
    """The mean score of the most similar photos in the other folds."""
    vectors, scores = pictures_of(examples), np.array([each.score for each in examples])
    folds = np.random.default_rng(0).permutation(len(examples)) % FOLDS
    likeness = np.where(folds[:, None] == folds, -1, vectors @ vectors.T)
    return scores[np.argsort(-likeness)[:, :count]].mean(1)


def measure_head(data: Path, encoder: CachedEncoder) -> None:
    photos = read_scores(data / "memorability")
    examples, thumbnails = photo_examples(photos, encoder), [read_photo(file) for file in photos]
    memorable, forgettable = encoder.texts(["a memorable photo", "a forgettable photo"]).astype(np.float32)
    methods = {
        "Sharpness": np.array([sharpness(each) for each in thumbnails]),
        "Colour saturation": np.array([saturation(each) for each in thumbnails]),
        "Asking the encoder in words": pictures_of(examples) @ (memorable - forgettable),
        "The 20 most similar photos": nearest_photos(examples, 20),
        "The head": held_out_scores(BLANK, examples),
    }
    print(f"Spearman on {len(examples)} photos, each left out in one of {FOLDS} folds (95% interval)")
    for name, predicted in methods.items():
        print(f"  {name}: {with_interval(predicted, examples)}")
    vectors, head, started_s = pictures_of(examples), shipped_head(), time.process_time()
    head.scores(vectors)
    print(f"  Scoring takes {(time.process_time() - started_s) / len(vectors) * 1e6:.0f} µs a frame")


def measure_adaptation(data: Path, encoder: CachedEncoder) -> None:
    """The two ends of the photos' main axis of variation stand for an old domain and a new one."""
    photos = read_scores(data / "memorability")
    files, examples = list(photos), photo_examples(photos, encoder)
    centred = pictures_of(examples) - pictures_of(examples).mean(0)
    place = centred @ np.linalg.svd(centred, full_matrices=False)[2][0]
    order, third = np.argsort(place * np.sign(place[0])), len(examples) // 3
    old, new = order[:third], np.random.default_rng(0).permutation(np.sort(order[-third:]))
    targets, tests = new[: TARGETS * TARGET_SETS], [examples[at] for at in new[TARGETS * TARGET_SETS :]]

    def cropped(at: int) -> Example:
        crops = encoder.frames(*zip(*ten_crops(read_photo(files[at]), WHOLE), strict=True))[:, 0]
        return replace(examples[at], views=np.vstack([examples[at].views, crops]))

    def tested(head: Head) -> float:
        return spearman(head.scores(pictures_of(tests)), tests) or 0

    options = {"none": [examples[at] for at in targets], "ten crops": [cropped(at) for at in targets]}
    print(f"Spearman on {len(tests)} photos of a new domain, after adapting to others of it")
    for name, start in {"the old domain": fit(BLANK, [examples[at] for at in old]), "nothing": BLANK}.items():
        print(f"  Starting from {name}: {tested(start):.3f}")
        for option, taught in options.items():
            each = [tested(fit(start, taught[at::TARGET_SETS])) for at in range(TARGET_SETS)]
            print(
                f"    {option}: {np.mean(each):.3f} ± {np.std(each, ddof=1):.3f} with {TARGETS} targets, "
                f"{tested(fit(start, taught)):.3f} with {len(taught)}"
            )


def train_shipped_head(data: Path, encoder: CachedEncoder) -> None:
    examples = photo_examples(read_scores(data / "memorability"), encoder)
    head = fit(blank_head(encoder_name(encoder.settings)), examples)
    SHIPPED.write_bytes(replace(head, trained_on="outdoor scenes").to_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=["head", "adaptation", "summaries", "dishes", "weights"])
    parser.add_argument("--sheets", type=Path, help="a folder for pictures of what each method chose")
    arguments = parser.parse_args()
    data, sheets = arguments.data, arguments.sheets
    encoder = Project(FolderCorpus(data / "kitchen12" / "en")).given("encoder", "").value
    if sheets:
        sheets.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts:
        match part:
            case "head":
                measure_head(data, encoder)
            case "adaptation":
                measure_adaptation(data, encoder)
            case "summaries":
                measure_summaries(data, encoder, sheets)
            case "dishes":
                measure_dishes(data, encoder, sheets)
            case "weights":
                train_shipped_head(data, encoder)


if __name__ == "__main__":
    main()
