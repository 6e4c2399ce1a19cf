"""The settings of the paper's methods and their detectors."""

from typing import Literal

from pydantic import Field, PositiveInt, model_validator

from resources.settings.section import ModelName, Section


class PaperSettings(Section):
    scene_weight: float = Field(default=0.5, ge=0, le=1)
    """How much scene importance counts in `cos+viterbi+scene`. At 1 it multiplies the cosine outright."""
    fill_omitted: bool = False
    """Whether a phrase's vector includes the foods and tools that it leaves out. In the paper it does not."""


class DetectionSettings(Section):
    detector: Literal["open_vocabulary", "ultralytics"] = "open_vocabulary"
    """What finds foods and tools for the paper's methods."""
    weights: str = ""
    """A YOLO weights file for `ultralytics`. Without one it uses those from `stepshot train-detector`."""
    min_probability: float = Field(default=0.1, gt=0, le=1)
    """Detections that are less sure are dropped."""

    @model_validator(mode="after")
    def _weights_are_used(self) -> "DetectionSettings":
        if self.weights and self.detector != "ultralytics":
            raise ValueError('weights are used only with detector = "ultralytics"')
        return self


class SceneSettings(Section):
    model: ModelName = "timm/resnet50.a1_in1k"
    """A Hugging Face name or a local folder, with timm's ResNet-50 architecture."""
    revision: str = "767268603ca0cb0bfe326fa87277f19c419566ef"
    """The model's commit."""


class TrainingSettings(Section):
    model: str = "yolo11n.yaml"
    """A weights file to fine-tune, or one of Ultralytics' architectures to train from nothing."""
    boxes: str = ""
    """A folder of pictures with YOLO-format boxes. Without one, touch and release regions are used."""
    min_probability: float = Field(default=0.3, ge=0, le=1)
    """A touch or release region is left out if the encoder is less sure of what it holds."""
    epochs: PositiveInt = 60
    """How many times training goes through the pictures."""
    side_px: int = Field(default=320, ge=64, multiple_of=32)
    """The pictures' longer side, in training and in detecting with the result."""
