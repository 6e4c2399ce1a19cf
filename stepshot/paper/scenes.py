"""Scene importance: how much a key frame's appearance differs from that of the one before."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from stepshot.vision.hub import download
from stepshot.vision.on_gpu import find_gpu

_BATCH = 4
_IMAGENET_MEAN, _IMAGENET_STD = 255 * np.array([(0.485, 0.456, 0.406), (0.229, 0.224, 0.225)], np.float32)


def scene_changes(features: np.ndarray) -> np.ndarray:
    """The Euclidean distance from each of one camera's unit vectors to the one before; NaN for the first."""
    return np.r_[np.nan, np.linalg.norm(np.diff(features.astype(np.float32), axis=0), axis=1)]


def importances(changes: np.ndarray) -> np.ndarray:
    """Each change's rank from 0 to 1, which unlike its size means the same for every camera.

    Equal changes share their rank, and an unknown one gets the middle.
    """
    known = np.sort(changes[~np.isnan(changes)])
    ranks = (np.searchsorted(known, changes, "left") + np.searchsorted(known, changes, "right")) / 2
    return np.where(np.isnan(changes), 0.5, ranks / max(len(known), 1))


class Appearance:
    """ResNet-50's pooled features, as unit vectors."""

    def __init__(self, model: str, revision: str) -> None:
        import torch

        self._model, self._revision = model, revision
        self._device = find_gpu() or "cpu"
        has_bf16 = self._device == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
        self._dtype = torch.bfloat16 if has_bf16 else torch.float32
        self.name = f"{model}@{revision} on {self._device} in {self._dtype}"

    def embed(self, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        return self._embed(self._network, frames)  # Loaded now, and not inside the caller's progress bar.

    def _embed(self, network: Any, frames: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        import torch

        frames = iter(frames)
        while batch := list(islice(frames, _BATCH)):
            # Every batch is filled up, so that a frame's rounding does not depend on how many were asked for.
            filled = np.stack(batch + batch[:1] * (_BATCH - len(batch)))
            pixels = torch.from_numpy((filled - _IMAGENET_MEAN) / _IMAGENET_STD).permute(0, 3, 1, 2)
            features = network(pixels.to(self._device, self._dtype))[: len(batch)].float()
            yield from torch.nn.functional.normalize(features).cpu().numpy()

    @cached_property
    def _network(self) -> Any:
        import timm
        import torch
        from safetensors.torch import load_file

        weights = load_file(
            download(self._model, self._revision, ["model.safetensors"]) / "model.safetensors"
        )
        with torch.device("meta"):  # spares the random initialisation
            network: Any = timm.create_model("resnet50")
        network.load_state_dict(weights, assign=True)
        network.reset_classifier(0)
        return (
            network.eval()
            .requires_grad_(False)
            .to(self._device, self._dtype, memory_format=torch.channels_last)
        )
