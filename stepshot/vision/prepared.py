"""The encoder's towers in OpenVINO's format, converted once and kept in the user's cache folder."""

import hashlib
import re
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from filelock import FileLock

from stepshot.atomic import remove, replacing
from stepshot.errors import StepshotError
from stepshot.progress import announce
from stepshot.vision.encoder import TowerName
from stepshot.vision.hub import models_folder

# The modules whose code shapes a converted model.
_CONVERTED_BY = ("towers.py", "regions.py", "conversion.py")


def prepared(model: str, checkpoint: Callable[[], Path], tower: TowerName, is_int8: bool) -> Path:
    """The tower's file. `model` is a name and a revision, joined by @."""
    sources = [Path(__file__).with_name(name).read_bytes() for name in _CONVERTED_BY]
    method = hashlib.sha256(b"".join([model.encode(), version("openvino").encode(), *sources]))
    shelf = models_folder() / re.sub(r"\W+", "-", f"{model} {'int8' * is_int8}").strip("-")
    folder = shelf / method.hexdigest()[:12]
    if not folder.exists():
        # One at a time, whoever asks, since each takes gigabytes.
        with FileLock(models_folder() / "preparing.lock"):
            if not folder.exists():
                _convert(model.rpartition("@")[0], checkpoint(), is_int8, folder)
    return folder / f"{tower}.xml"


def _convert(model: str, checkpoint: Path, is_int8: bool, folder: Path) -> None:
    """In a process of its own, since tracing a model disturbs other threads, and keeps its memory."""
    announce(f"Preparing {model} for this processor (once)")
    for outdated in folder.parent.glob("*/"):
        remove(outdated)
    with replacing(folder) as draft:
        arguments = [str(checkpoint), "int8" if is_int8 else "floats", str(draft)]
        command = [sys.executable, "-P", "-m", __name__, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            last_line = done.stderr.strip().rpartition("\n")[2]
            cause = "it was killed, perhaps for lack of memory" if done.returncode < 0 else last_line
            raise StepshotError(f"{model}: cannot be prepared ({cause})")


if __name__ == "__main__":
    from stepshot.vision.conversion import convert

    source, precision, destination = sys.argv[1:]
    for name in get_args(TowerName):
        convert(Path(source), name, precision == "int8", Path(destination, f"{name}.xml"))
