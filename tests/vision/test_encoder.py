"""Every way of running the encoder against transformers' own fp32."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
import torch
from PIL import Image
from transformers import AutoModel, AutoTokenizer

from resources.settings import EncoderSettings
from stepshot.alignment.scores import unit
from stepshot.errors import StepshotError
from stepshot.sample.camera import render
from stepshot.sample.film import act_out
from stepshot.sample.script import load_script
from stepshot.vision import on_gpu, prepared
from stepshot.vision.encoder import SIDE, Encoder

SETTINGS = EncoderSettings()
TEXTS = ["Chop the  onion, 1/2 cup", "玉ねぎを切る。", "stir " * 100]


@pytest.fixture(scope="module")
def encoder():
    return Encoder(SETTINGS.model, SETTINGS.revision, "auto")


@pytest.fixture(scope="module")
def frames():
    film = act_out(load_script("tomato-spaghetti"))
    shown = islice(render(film, film.script.cameras[0]), 10, 100, 30)
    return np.stack(
        [Image.fromarray(rgb).resize((SIDE, SIDE), Image.Resampling.BILINEAR) for _, rgb in shown]
    )


@pytest.fixture(scope="module")
def exact(encoder, frames):
    model = AutoModel.from_pretrained(encoder.checkpoint()).requires_grad_(False)
    tokens = AutoTokenizer.from_pretrained(SETTINGS.model, revision=SETTINGS.revision)(
        [text.lower() for text in TEXTS],
        padding="max_length",
        max_length=64,
        truncation=True,
        return_tensors="pt",
    )
    pixels = torch.from_numpy(frames).permute(0, 3, 1, 2) / 127.5 - 1
    outputs = model.vision_model(pixel_values=pixels), model.text_model(input_ids=tokens.input_ids)
    return [unit(output.pooler_output.numpy()) for output in outputs]


def test_the_default_runtime_is_faithful(encoder, frames, exact):
    assert (np.array(list(encoder.embed_frames(frames)))[:, 0] * exact[0]).sum(1).min() > 0.98
    assert (np.array(list(encoder.embed_texts(TEXTS))) * exact[1]).sum(1).min() > 0.995


def test_a_frame_s_vectors_do_not_depend_on_its_company(encoder, frames):
    assert np.array_equal(list(encoder.embed_frames(frames))[-1], next(encoder.embed_frames(frames[-1:])))


def test_the_runtime_for_gpus_is_exact_in_fp32(encoder, frames, exact, monkeypatch):
    monkeypatch.setattr(on_gpu, "BATCH", 2)
    runtime = on_gpu.TorchRuntime(encoder.checkpoint, on_gpu.find_gpu() or "cpu", "fp32")
    assert (np.array(list(runtime.run("image", frames)))[:, 0] * exact[0]).sum(1) == pytest.approx(
        1, abs=1e-3
    )


def test_both_towers_can_be_asked_for_at_once_on_first_use(frames, exact, tmp_path, monkeypatch):
    """As when one loads in the background while an asset needs the other."""
    monkeypatch.setattr(prepared, "models_folder", lambda: tmp_path)
    encoder = Encoder(SETTINGS.model, SETTINGS.revision, "auto")
    with ThreadPoolExecutor(2) as pool:
        image = pool.submit(lambda: next(encoder.embed_frames(frames))[0])
        text = pool.submit(lambda: next(encoder.embed_texts(TEXTS)))
    assert image.result() @ exact[0][0] > 0.98
    assert text.result() @ exact[1][0] > 0.995


def test_a_model_that_cannot_be_converted_is_named_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(prepared, "models_folder", lambda: tmp_path)
    with pytest.raises(StepshotError, match=r"^mine: cannot be prepared \(.*config.json'\)$"):
        prepared.prepared("mine@1", lambda: tmp_path, "text", is_int8=True)
    assert not list(tmp_path.glob("*/*"))
