"""Any number of recipes, each with a text and a video of its own, that cost the models next to nothing."""

from pathlib import Path

import av
import numpy as np

from stepshot.atomic import replacing

FOODS = ("onion", "carrot", "potato", "tomato", "leek", "cabbage", "mushroom", "tofu", "salmon", "chicken")
ACTIONS = ("Chop", "Slice", "Wash", "Peel", "Fry", "Boil")
FRAMES, WIDTH, HEIGHT = 2, 96, 64


def recipe_id(number: int) -> str:
    return f"dish-{number:05d}"


def grow(corpus: Path, recipes: int) -> None:
    """Adds the recipes that `corpus` lacks. Each one's folder appears whole or not at all."""
    for number in range(recipes):
        if not (folder := corpus / recipe_id(number)).exists():
            with replacing(folder) as draft:
                draft.mkdir()
                _write_recipe(draft, number)


def _write_recipe(folder: Path, number: int) -> None:
    chance = np.random.default_rng(number)
    steps = [f"{chance.choice(ACTIONS)} the {food}." for food in chance.choice(FOODS, FRAMES, replace=False)]
    lines = [f"{place}. {step}" for place, step in enumerate(steps, 1)]
    (folder / "recipe.md").write_text("\n".join([f"# Dish {number}", "", *lines, ""]))
    (folder / "labels.csv").write_text("annotator,step,start_s,end_s\nsimulated,1,0,0.5\nsimulated,2,1,1.5\n")
    with av.open(str(folder / "video.mp4"), "w") as container:
        stream = container.add_stream("libx264", rate=1, options={"preset": "ultrafast", "g": "1"})
        stream.width, stream.height, stream.pix_fmt = WIDTH, HEIGHT, "yuv420p"
        for _ in range(FRAMES):
            tiles = chance.integers(0, 256, (HEIGHT // 16, WIDTH // 16, 3), np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(tiles.repeat(16, 0).repeat(16, 1))))
        container.mux(stream.encode())
