"""Boxes as labelling tools export them for YOLO: a text file for each picture."""

import codecs
from pathlib import Path

from stepshot.detection.model import Box, Detection
from stepshot.errors import BadInput, explain
from stepshot.recipes.text_file import read_text

MAX_BYTES = 1_000_000
_PICTURES = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff")
_CLASS_LISTS = ("data.yaml", "dataset.yaml", "data.yml", "classes.txt", "obj.names")
_OVERHANG = 0.05  # Tools let a box pass the edge a little. Far more means that it is in pixels.


def data_set_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadInput(folder, "no such folder")
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )


def read_boxes(folder: Path) -> dict[Path, list[Detection]]:
    """Each picture's boxes. As in Ultralytics, a picture without a label file shows none of the classes."""
    files = data_set_files(folder)
    names = {number: name for number, name in _class_names(folder, files).items() if name}
    pictures = [file for file in files if file.suffix.lower() in _PICTURES]
    boxes = {picture: _read_labels(_label_file(picture), names) for picture in pictures}
    if not any(boxes.values()):
        raise BadInput(folder, "holds no boxes; images/a.jpg needs labels/a.txt, or a.txt beside it")
    return boxes


def yolo_line(class_number: int, box: Box) -> str:
    x0, y0, x1, y1 = box
    return f"{class_number} {(x0 + x1) / 2:.6f} {(y0 + y1) / 2:.6f} {x1 - x0:.6f} {y1 - y0:.6f}\n"


def _class_names(folder: Path, files: list[Path]) -> dict[int, str]:
    import yaml

    file = next((file for name in _CLASS_LISTS for file in files if file.name.lower() == name), None)
    if not file:
        raise BadInput(folder, "needs a data.yaml or a classes.txt that names the classes")
    text = read_text(file, MAX_BYTES)
    if file.suffix.lower() not in (".yaml", ".yml"):
        return dict(enumerate(line.strip() for line in text.strip().splitlines()))
    try:
        names = yaml.load(text, yaml.BaseLoader)["names"]  # All as text, so that a class "no" stays one.
        return dict(enumerate(names)) if isinstance(names, list) else {int(n): names[n] for n in names}
    except (yaml.YAMLError, KeyError, TypeError, ValueError) as error:
        raise BadInput(file, f"needs `names`, a list of the classes ({explain(error)})") from None


def _label_file(picture: Path) -> Path:
    beside = picture.with_suffix(".txt")
    images = next((folder for folder in picture.parents if folder.name == "images"), None)
    return (
        images.with_name("labels") / beside.relative_to(images) if images and not beside.exists() else beside
    )


def _read_labels(file: Path, names: dict[int, str]) -> list[Detection]:
    things = []
    lines = read_text(file, MAX_BYTES).splitlines() if _has_content(file) else []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            class_number, *values = map(float, line.split())
            things.append(Detection(names[int(class_number)], 1.0, _box(values)))
        except KeyError as error:
            raise BadInput(file, f"line {number}: the class list has no class {error}") from None
        except (ValueError, OverflowError):
            cause = "write a class number, then x, y, width and height as fractions of the picture"
            raise BadInput(file, f"line {number}: {cause}") from None
    return things


def _has_content(file: Path) -> bool:
    return file.exists() and bool(file.read_bytes().removeprefix(codecs.BOM_UTF8).strip())


def _box(values: list[float]) -> Box:
    """From a centre and a size, or from the outline of a segment."""
    if len(values) == 4:
        x, y, width, height = values
        corners = [x - width / 2, y - height / 2, x + width / 2, y + height / 2]
    elif len(values) >= 6 and len(values) % 2 == 0:
        corners = [min(values[::2]), min(values[1::2]), max(values[::2]), max(values[1::2])]
    else:
        raise ValueError
    x0, y0, x1, y1 = (min(max(value, 0), 1) for value in corners)
    if x0 >= x1 or y0 >= y1 or not all(-_OVERHANG <= value <= 1 + _OVERHANG for value in corners):
        raise ValueError
    return x0, y0, x1, y1
