"""Converts one of the encoder's towers to OpenVINO's format."""

from pathlib import Path

import nncf
import numpy as np
import openvino as ov

from stepshot.vision.encoder import TOKENS, TowerName, side_of
from stepshot.vision.towers import load_tower

# The layers before and after the transformer, which cost little time.
KEPT_EXACT = [".*patch_embedding.*", ".*head.*", "aten::linear.*"]


def convert(checkpoint: Path, tower: TowerName, is_int8: bool, file: Path) -> None:
    side = side_of(checkpoint)
    example = np.zeros((1, side, side, 3), np.uint8) if tower == "image" else np.ones((2, TOKENS), np.int64)
    # With a fixed batch size, OpenVINO would unpack the whole table of tokens at every load.
    shape = example.shape if tower == "image" else (-1, TOKENS)
    model = ov.convert_model(load_tower(checkpoint, tower), example_input=example, input=shape)
    ov.save_model(_quantized(model) if is_int8 else model, file, compress_to_fp16=not is_int8)


def _quantized(model: ov.Model) -> ov.Model:
    exact = nncf.IgnoredScope(patterns=KEPT_EXACT, validate=False)
    return nncf.compress_weights(model, mode=nncf.CompressWeightsMode.INT8_SYM, ignored_scope=exact)
