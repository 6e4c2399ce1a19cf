import pytest

from stepshot.detection.yolo_format import read_boxes
from stepshot.errors import BadInput


def data_set(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize(
    "files",
    [
        {"classes.txt": "pan\nねぎ\n", "a.jpg": "", "a.txt": "1 0.5 0.5 0.5 1"},
        {"classes.txt": "\ufeffpan\r\nねぎ \r\n\r\n", "a.JPG": "", "a.txt": "\ufeff1\t.5  .5 .5 1\r\n\r\n"},
        {
            "data.yaml": "names: [no, ねぎ]",
            "train/images/a.png": "",
            "train/labels/a.txt": "1.0 .5 .5 .5 1.02",
        },
        {"data.yaml": "names: {7: ねぎ}", "images/val/a.jpg": "", "labels/val/a.txt": "7 .25 0 .75 0 .5 1"},
    ],
)
def test_exports_of_one_box_all_read_the_same(tmp_path, files):
    [[thing]] = read_boxes(data_set(tmp_path, files | {"._a.jpg": ""})).values()
    assert (thing.name, thing.box) == ("ねぎ", (0.25, 0, 0.75, 1))


def test_a_picture_without_labels_is_background(tmp_path):
    files = {
        "classes.txt": "pan",
        "a.jpg": "",
        "a.txt": "0 .5 .5 1 1",
        "b.jpg": "",
        "c.jpg": "",
        "c.txt": "\n",
    }
    assert list(map(len, read_boxes(data_set(tmp_path, files)).values())) == [1, 0, 0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 .5 .5 .2 .2", "line 1: the class list has no class 3"),
        ("0 320 240 100 80", "as fractions"),
        ("0 .5 .5 .2", "as fractions"),
        ("0 nan .5 .2 .2", "as fractions"),
        ("pan .5 .5 .2 .2", "write a class number"),
        ("", "holds no boxes"),
    ],
)
def test_a_faulty_label_is_named(tmp_path, line, cause):
    with pytest.raises(BadInput, match=cause):
        read_boxes(data_set(tmp_path, {"classes.txt": "pan", "a.jpg": "", "a.txt": line}))
