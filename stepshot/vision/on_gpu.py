"""Runs the encoder with torch, on a GPU."""

import platform
import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from stepshot.vision.encoder import Precision, TowerName

BATCH = 32
_LOADING = Lock()  # transformers alters torch while it loads a model, so two threads must not at once.


def find_gpu() -> str | None:
    """torch takes over a second to import, so it is asked only where there is a sign of a GPU."""
    if not shutil.which("nvidia-smi") and (platform.system(), platform.machine()) != ("Darwin", "arm64"):
        return None
    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return accelerator.type if accelerator else None


class TorchRuntime:
    def __init__(self, checkpoint: Callable[[], Path], device: str, precision: Precision) -> None:
        import torch

        has_bf16 = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        self._dtype = torch.bfloat16 if has_bf16 and precision != "fp32" else torch.float32
        self._checkpoint, self._device = checkpoint, device
        self._towers: dict[TowerName, Any] = {}
        self.name = f"torch-{device}-{self._dtype}"

    def load(self, tower: TowerName) -> None:
        from stepshot.vision.towers import load_tower

        with _LOADING:
            if tower not in self._towers:
                self._towers[tower] = load_tower(self._checkpoint(), tower).to(self._device, self._dtype)

    def run(self, tower: TowerName, inputs: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        import torch

        self.load(tower)
        inputs = iter(inputs)
        while batch := list(islice(inputs, BATCH)):
            # Kernels are chosen by batch size and round differently, so every batch is filled up.
            filled = torch.from_numpy(np.stack(batch + batch[:1] * (BATCH - len(batch))))
            yield from self._towers[tower](filled.to(self._device))[: len(batch)].cpu().numpy()
