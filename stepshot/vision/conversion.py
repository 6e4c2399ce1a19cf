"""Converts the encoder's towers to OpenVINO's format."""

import warnings
from pathlib import Path

import numpy as np
import openvino as ov

from stepshot.vision.encoder import SIDE, TOKENS, TowerName
from stepshot.vision.towers import load_tower


def convert(checkpoint: Path, tower: TowerName, is_int8: bool, file: Path) -> None:
    example = np.zeros((1, SIDE, SIDE, 3), np.uint8) if tower == "image" else np.ones((1, TOKENS), np.int64)
    # Tracing warns that it has fixed the shapes, which is what is wanted.
    with warnings.catch_warnings(action="ignore"):
        model = ov.convert_model(load_tower(checkpoint, tower), example_input=example, input=example.shape)
    ov.save_model(model, file)
