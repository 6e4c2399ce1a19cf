"""Runs the encoder with OpenVINO, which on a processor loads and runs faster than torch."""

import mmap
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from pathlib import Path
from threading import Lock

import numpy as np
import openvino as ov

from stepshot.vision.encoder import Precision, TowerName
from stepshot.vision.prepared import prepared

# Activations get a scale for each group of this many, as they are computed. A few are 200 times the size of
# the rest, and one calibrated scale for a whole layer would lose the small ones.
INT8_GROUP = 128


class OpenVinoRuntime:
    def __init__(self, checkpoint: Callable[[], Path], model: str, precision: Precision) -> None:
        self._checkpoint, self._model = checkpoint, model
        self._core = ov.Core()
        has_bf16 = "BF16" in self._core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")
        self._floats = "bf16" if has_bf16 and precision != "fp32" else "f32"
        self._is_int8 = precision in ("auto", "int8")
        self._towers: dict[TowerName, ov.CompiledModel] = {}
        self._weights: dict[TowerName, mmap.mmap] = {}
        self._loading = {"image": Lock(), "text": Lock()}
        self.name = f"openvino-{'int8-' * self._is_int8}{self._floats}"

    def load(self, tower: TowerName) -> None:
        with self._loading[tower]:
            if tower not in self._towers:
                # An input to each core: faster than sharing one out, and the sums keep their order.
                options = {
                    "PERFORMANCE_HINT": "THROUGHPUT",
                    "INFERENCE_PRECISION_HINT": self._floats,
                    "DYNAMIC_QUANTIZATION_GROUP_SIZE": INT8_GROUP,
                    "ENABLE_CPU_PINNING": False,
                }
                file = prepared(self._model, self._checkpoint, tower, self._is_int8)
                with file.with_suffix(".bin").open("rb") as stored:
                    self._weights[tower] = mmap.mmap(stored.fileno(), 0, access=mmap.ACCESS_COPY)
                weights = ov.Tensor(np.frombuffer(self._weights[tower], np.uint8), shared_memory=True)
                model = self._core.read_model(file.read_bytes(), weights)
                self._towers[tower] = self._core.compile_model(model, "CPU", options)
                self._release_file(tower)

    def run(self, tower: TowerName, inputs: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        self.load(tower)
        model = self._towers[tower]
        # Twice as many as can run at once, so that no core waits for Python.
        requests = [model.create_infer_request() for _ in range(2 * model.get_property("NUM_STREAMS"))]
        running: deque[ov.InferRequest] = deque()
        for request, one in zip(cycle(requests), inputs, strict=False):
            if len(running) == len(requests):
                yield _output(running.popleft())
            request.start_async(one[None])
            running.append(request)
        yield from map(_output, running)
        self._release_file(tower)

    def _release_file(self, tower: TowerName) -> None:
        """OpenVINO runs on a repacked copy of the weights, so the file's pages would double the memory."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self._weights[tower].madvise(mmap.MADV_DONTNEED)


def _output(request: ov.InferRequest) -> np.ndarray:
    request.wait()
    return request.get_output_tensor().data[0].copy()
