"""Scores the default method and the paper's three, through the product's own marts.

python -m benchmarks.methods DATA              on both kitchen12 corpora; results go under STEPSHOT_HOME
python -m benchmarks.methods --trained FOLDER  trains YOLO on the simulated kitchen, and aligns with it
"""

import argparse
import os
import time
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from pipelines.commands.run import run
from pipelines.commands.train_detector import train_detector
from resources.home import results_folder
from resources.warehouse import Warehouse
from stepshot.detection.categories import category_of
from stepshot.detection.yolo_format import yolo_line
from stepshot.sample.camera import render
from stepshot.sample.corpus import write_sample_corpus
from stepshot.sample.film import FRAMES_PER_S, act_out
from stepshot.sample.script import load_script
from stepshot.sample.truth import true_objects

RECIPES = ("avocado-toast", "miso-soup", "tomato-spaghetti")
TRAINING_SEEDS = (1, 2)  # The corpus that is aligned has seed 0.
EVERY_NTH_FRAME = 7
SURE = 0.25  # Ultralytics' own threshold
# The second look is slow, and serves only the default method, which no detector affects.
SETTINGS = 'second_look.frames = 0\n[training]\nboxes = "boxes"\nepochs = 40\nside_px = 160\n'


def report(corpus: Path, name: str, level: str) -> None:
    if not run(corpus):
        raise SystemExit(1)
    warehouse = Warehouse(results_folder(corpus))
    metrics = warehouse.select("from metrics", ["metrics"]).filter(level=level, reference="OR")
    for row in metrics.to_dicts():
        hits = ["{:.2f} ({:.2f}–{:.2f})".format(row[hit], *row[f"{hit}_95"]) for hit in ("hit0", "hit3")]
        rates = [f"{row[rate] or 0:.2f}" for rate in ("precision", "f_measure")]
        print("|", " | ".join([name, f"`{row['method']}`", *hits, *rates]), "|")


def report_detections(corpus: Path) -> None:
    """Compares each key frame's categories with those that the simulator drew in it."""
    vectors = Warehouse(results_folder(corpus)).select("from detection_vectors", ["detection_vectors"])
    films = {recipe_id: act_out(load_script(recipe_id)) for recipe_id in RECIPES}
    true, found = set(), set()
    for recipe_id, camera, time_s, categories, probabilities in vectors.rows():
        things = true_objects(films[recipe_id], camera, round(time_s * FRAMES_PER_S))
        true |= {(recipe_id, time_s, category_of(thing.name)) for thing in things}
        found |= {
            (recipe_id, time_s, name) for name, p in zip(categories, probabilities, strict=True) if p >= SURE
        }
    right = len(true & found)
    print(f"Categories in key frames: precision {right / len(found):.2f}, recall {right / len(true):.2f}")


def write_true_boxes(folder: Path, recipe_ids: Sequence[str], seeds: Sequence[int], every: int) -> None:
    """The simulator's frames and boxes, as a labelling tool would export them."""
    folder.mkdir(exist_ok=True)
    classes: dict[str, int] = {}
    for film in (act_out(load_script(recipe_id), seed) for recipe_id in recipe_ids for seed in seeds):
        camera = film.script.cameras[0]
        for index, (_, rgb) in enumerate(render(film, camera)):
            if index % every == 0:
                file = folder / f"{film.script.recipe_id}-{film.seed}-{index}.jpg"
                Image.fromarray(rgb).reduce(2).save(file, quality=90)
                lines = [
                    yolo_line(classes.setdefault(each.name, len(classes)), each.box)
                    for each in true_objects(film, camera, index)
                ]
                file.with_suffix(".txt").write_text("".join(lines))
    (folder / "classes.txt").write_text("\n".join(classes))


def report_trained(home: Path) -> None:
    os.environ["STEPSHOT_HOME"] = str(home)
    write_sample_corpus(corpus := home / "corpus", RECIPES)
    write_true_boxes(home / "boxes", RECIPES, TRAINING_SEEDS, EVERY_NTH_FRAME)
    (home / "settings.toml").write_text(SETTINGS)
    report(corpus, "Open vocabulary", "phrase")
    report_detections(corpus)
    started_s = time.process_time()
    if not train_detector(corpus):
        raise SystemExit(1)
    print(f"Training took {time.process_time() - started_s:.0f} s of processor time")
    (home / "settings.toml").write_text(f'{SETTINGS}[detection]\ndetector = "ultralytics"\n')
    report(corpus, "Trained YOLO", "phrase")
    report_detections(corpus)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("data", type=Path, nargs="?", help="the folder that holds kitchen12")
    what.add_argument("--trained", type=Path, metavar="FOLDER", help="a new folder to work in")
    arguments = parser.parse_args()
    print("| Corpus | Method | hit0 (recall) | hit3 | Precision | F |\n|---|---|---|---|---|---|")
    if arguments.trained:
        report_trained(arguments.trained.resolve())
    else:
        report(arguments.data / "kitchen12" / "en", "English", "step")
        report(arguments.data / "kitchen12" / "ja", "Japanese", "step")


if __name__ == "__main__":
    main()
