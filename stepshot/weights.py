"""A small model in one safetensors file, whose header says what it is and in which format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from stepshot.errors import BadInput

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class WeightsFormat:
    key: str  # in the header
    version: int
    model: str  # as the user knows it
    command: str  # that trains one

    def to_bytes(self, arrays: Arrays, **about: Any) -> bytes:
        return save(arrays, {self.key: json.dumps({"format": self.version} | about)})

    @contextmanager
    def reading(self, file: Path) -> Iterator[tuple[Arrays, dict[str, Any]]]:
        """Gives what `to_bytes` took. If the model cannot be built from that, the file is blamed."""
        try:
            with safe_open(file, "numpy") as stored:
                about = json.loads((stored.metadata() or {})[self.key])
                if about.pop("format") > self.version:
                    raise BadInput(file, "was written by a newer Stepshot; upgrade to open it")
                yield stored.get_tensors(), about
        except (FileNotFoundError, SafetensorError, KeyError, ValueError, TypeError):
            raise BadInput(file, f"holds no {self.model}; `stepshot {self.command}` makes one") from None
