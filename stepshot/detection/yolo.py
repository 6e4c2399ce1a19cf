"""Detection with Ultralytics, from any YOLO weights."""

import io
import shutil
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import Image

from stepshot.atomic import scratch_folder
from stepshot.detection.model import Detection
from stepshot.detection.offline import offline_ultralytics, ultralytics_folder
from stepshot.errors import BadInput, explain

# The files that Ultralytics would download in order to read prompts, by the text model that weights name.
_TEXT_MODELS = {
    "clip": "clip/ViT-B-32.pt",
    "mobileclip": "mobileclip_blt.ts",
    "mobileclip2": "mobileclip2_b.ts",
}


class Yolo:
    def __init__(self, weights: Path) -> None:
        self._weights = weights
        with offline_ultralytics() as ultralytics:
            self._model = load_model(ultralytics, weights)
        self._prompts: list[str] = []

    @property
    def takes_prompts(self) -> bool:
        """True of YOLO-World, and of YOLOE unless its vocabulary has been built in."""
        return hasattr(self._model, "set_classes") and not hasattr(self._model.model.model[-1], "lrpc")

    def detect(self, jpeg: bytes, vocabulary: Sequence[str], least_probability: float) -> list[Detection]:
        with offline_ultralytics():
            if self.takes_prompts and list(vocabulary) != self._prompts:
                self._require_text_model()
                self._model.set_classes(list(vocabulary))
                self._prompts = list(vocabulary)
            picture = Image.open(io.BytesIO(jpeg))
            [result] = self._model.predict(picture, conf=least_probability, save=False, verbose=False)
        boxes = result.boxes if result.obb is None else result.obb
        corners = boxes.xyxy.cpu().numpy() / (picture.size * 2)
        return [
            Detection(result.names[int(number)], float(probability), tuple(box.clip(0, 1).tolist()))
            for number, probability, box in zip(boxes.cls, boxes.conf, corners, strict=True)
        ]

    def _require_text_model(self) -> None:
        family = getattr(self._model.model, "text_model", "clip").partition(":")[0]
        file = ultralytics_folder() / "weights" / _TEXT_MODELS[family]
        if not find_spec("clip") or not file.is_file():
            raise BadInput(
                self._weights, f"needs a text model for prompts; install Ultralytics' CLIP and save {file}"
            )


def load_model(ultralytics: Any, model: Path) -> Any:
    """From a file, or from the name of an architecture that Ultralytics ships, such as yolo11n.yaml."""
    if not model.exists():
        if model.suffix != ".yaml":  # Ultralytics would try to download it.
            raise BadInput(model, "no such file")
        model = Path(model.name)
    try:
        with scratch_folder(ultralytics_folder()) as scratch:
            # It drops apostrophes from a checkpoint's path, and downloads what it then cannot find.
            is_checkpoint = model.suffix.lower() == ".pt"
            loaded = ultralytics.YOLO(
                shutil.copyfile(model, scratch / "model.pt") if is_checkpoint else model
            )
    except Exception as error:  # whatever unpickling or parsing the file ran into
        raise BadInput(model, f"is not a model that Ultralytics can load ({explain(error)})") from error
    if loaded.task not in ("detect", "segment", "pose", "obb"):
        raise BadInput(model, f"gives no boxes, since its task is to {loaded.task}")
    return loaded
