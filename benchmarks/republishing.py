"""Processor time from a click in the review page to the republished page.

python -m benchmarks.republishing CORPUS, with STEPSHOT_HOME at a scratch folder, since it makes corrections.
"""

import statistics
import sys
import time
from pathlib import Path

from pipelines.review import app, messages
from pipelines.review.desk import Desk
from resources.corpus import open_corpus
from resources.user_data import user_data_folder


def main(corpus: Path) -> None:
    if any(user_data_folder().glob("*/")):
        sys.exit(f"{user_data_folder()} holds someone's corrections; set STEPSHOT_HOME to a scratch folder")
    desk = Desk(open_corpus(corpus))
    recipe_id = desk.corpus.recipe_ids()[0]
    view = app.show_recipe(desk, messages.OfRecipe(recipe=recipe_id), b"")
    desk.updater.runner()
    spent_s = []
    for step in view["steps"]:
        camera, time_s = step["alternatives"][-1]
        place = {"recipe": recipe_id, "version": view["version"], "step": step["step"]}
        started = time.process_time()
        app.save_correction(desk, messages.Chosen(choice="frame", camera=camera, time_s=time_s, **place), b"")
        spent_s.append(time.process_time() - started)
    print(f"{len(spent_s)} clicks: median {statistics.median(spent_s):.2f} s, slowest {max(spent_s):.2f} s")
    print("In turn:", *(f"{each:.2f}" for each in spent_s))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
