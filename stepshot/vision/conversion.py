"""Converts the encoder's towers to OpenVINO's format."""

import io
import logging
import warnings
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import openvino as ov
from PIL import Image, ImageDraw, ImageFilter

from stepshot.vision.encoder import SIDE, TOKENS, TowerName
from stepshot.vision.towers import load_tower

CALIBRATION_PICTURES = 12
# These stay in floating point. A few inputs of five of the fc2 layers are up to 200 times the size of the
# rest, which eight bits cannot span; the others cost little time.
KEPT_EXACT = [r".*layers\.(5|8|9|10|11)\.mlp\.fc2.*", ".*embeddings.*", ".*head.*", "aten::linear.*"]


def convert(checkpoint: Path, tower: TowerName, is_int8: bool, file: Path) -> None:
    example = np.zeros((1, SIDE, SIDE, 3), np.uint8) if tower == "image" else np.ones((1, TOKENS), np.int64)
    # Tracing warns that it has fixed the shapes, which is what is wanted.
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        model = ov.convert_model(load_tower(checkpoint, tower), example_input=example, input=example.shape)
        ov.save_model(_quantized(model) if is_int8 else model, file, compress_to_fp16=not is_int8)


def _quantized(model: ov.Model) -> ov.Model:
    logging.getLogger("torch.utils.cpp_extension").setLevel(
        logging.ERROR
    )  # It would remark on CUDA's absence.
    import nncf
    from nncf.quantization.advanced_parameters import AdvancedSmoothQuantParameters

    nncf.set_log_level(logging.ERROR)
    return nncf.quantize(
        model,
        nncf.Dataset([_dead_leaves(seed)[None] for seed in range(CALIBRATION_PICTURES)]),
        subset_size=CALIBRATION_PICTURES,
        model_type=nncf.ModelType.TRANSFORMER,
        ignored_scope=nncf.IgnoredScope(
            patterns=KEPT_EXACT, types=["ScaledDotProductAttention"], validate=False
        ),
        advanced_parameters=nncf.AdvancedQuantizationParameters(
            smooth_quant_alphas=AdvancedSmoothQuantParameters(matmul=0.5), disable_bias_correction=True
        ),
    )


def _dead_leaves(seed: int) -> np.ndarray:
    """Overlapping shapes of all sizes have a photograph's statistics, so calibrating needs no photos."""
    random, side = np.random.default_rng(seed), 2 * SIDE
    palette = 0.6 * random.uniform(0, 255, (8, 1)) + 0.4 * random.uniform(0, 255, (8, 3))
    pen = ImageDraw.Draw(image := Image.new("RGB", (side, side)))
    for radius in np.sort(4 / np.sqrt(random.uniform(0.0004, 1, 1500)))[::-1]:
        x, y = random.uniform(0, side, 2)
        colour = tuple((random.choice(palette) * random.uniform(0.5, 1)).astype(int))
        draw = pen.ellipse if random.random() < 0.6 else pen.rectangle
        draw((x - radius, y - radius * random.random(), x + radius, y + radius), colour)
    return np.asarray(image.filter(ImageFilter.GaussianBlur(random.uniform(0, 3))).reduce(2))
