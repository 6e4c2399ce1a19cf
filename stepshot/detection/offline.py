"""Lets Ultralytics run without reaching the network, writing outside our cache or changing the process."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import ModuleType

import numpy as np
import platformdirs

from stepshot.atomic import write_atomically

# Each of these reports to a service if its package happens to be installed.
_REPORTERS = ("sync", "clearml", "comet", "dvc", "mlflow", "raytune", "tensorboard", "wandb")
_FONTS = ("Arial.ttf", "Arial.Unicode.ttf")


def ultralytics_folder() -> Path:
    return platformdirs.user_cache_path("stepshot") / "Ultralytics"


@contextmanager
def offline_ultralytics() -> Iterator[ModuleType]:
    """The package. What it does to the environment, threads, random state and Pillow is undone afterwards."""
    import cv2
    import torch
    from PIL import Image

    with ExitStack() as undo:
        undo.callback(_set_environment, dict(os.environ))
        undo.callback(setattr, Image, "open", Image.open)
        undo.callback(cv2.setNumThreads, cv2.getNumThreads())
        undo.callback(torch.set_num_threads, torch.get_num_threads())
        undo.callback(torch.use_deterministic_algorithms, torch.are_deterministic_algorithms_enabled())
        undo.enter_context(torch.random.fork_rng(devices=[]))
        undo.enter_context(np.printoptions())

        folder = ultralytics_folder()
        os.environ.pop("ULTRALYTICS_API_KEY", None)  # With one, training is streamed to their platform.
        os.environ.update(
            YOLO_CONFIG_DIR=str(folder.parent), YOLO_VERBOSE="false", MPLCONFIGDIR=str(folder / "matplotlib")
        )
        if "ultralytics" not in sys.modules:
            _prepare(folder)
        import ultralytics

        yield ultralytics


def _prepare(folder: Path) -> None:
    folders = {f"{name}_dir": str(folder / name) for name in ("datasets", "weights", "runs")}
    write_atomically(folder / "settings.json", json.dumps(folders | dict.fromkeys(_REPORTERS, False)))
    # It downloads these even when told that it is offline. Nothing is plotted, so they are never read.
    for font in _FONTS:
        (folder / font).touch()


def _set_environment(variables: dict[str, str]) -> None:
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables)
