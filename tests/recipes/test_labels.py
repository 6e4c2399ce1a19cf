import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.errors import BadInput
from stepshot.recipes.labels import Label, read_labels

HEADER = "annotator,step,start_s,end_s\n"
LABELS = [Label("甲", 1, None, None, 91.5, 95.0), Label("甲", 2, None, None, None, None)]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels.csv"

    def read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_labels(path)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    "text",
    [
        HEADER + "甲,1,91.5,95\n甲,2,,\n",
        "sep=;\r\nAnnotator;Step;Start (s);End (s)\r\n甲;1;91,5;95\r\n;;;\r\n甲;2;;\r\n",
        "Leeks\n\nstep\tannotator\tstart\tend\tnote\n1.0\t甲\t1:31.5\t00:01:35\tblurred\n2\t甲\n",
        '"annotator", "step", "start_s", "end_s"\n"甲", "１", "９１．５", "95 s"\n"甲", 2, NA, NA',
    ],
)
def test_as_spreadsheets_save_it(read, text, encoding):
    assert read(text, encoding) == LABELS


def test_phrase_and_camera(read):
    assert read("annotator,step,phrase,camera,start_s,end_s\na,1,2,top,3,3") == [
        Label("a", 1, 2, "top", 3, 3)
    ]


@given(st.integers(0, 999_999))
def test_clock_and_seconds_agree(read, hundredths):
    minutes, rest = divmod(hundredths, 6000)
    (label,) = read(f"{HEADER}a,1,{minutes}:{rest / 100:05.2f},{hundredths / 100}")
    assert label.start_s == label.end_s


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,0,1,2", "counting from 1"),
        ("a,1,soon,2", "'soon'"),
        ("a,1,-1,2", "'-1'"),
        ("a,1,1,", "only one time"),
        ("a,1,5,2", "before it starts"),
        (",1,1,2", "needs both"),
        ("a,1,1,5,2,5", "more cells"),
        ("a,1,1:31:00,1:35:00", "91 or 5460 seconds"),
        ('a,1,"1,204",1300', "1.204 or 1204 seconds"),
    ],
)
def test_bad_rows_are_named(read, row, cause):
    with pytest.raises(BadInput, match=f"line 2: .*{cause}"):
        read(HEADER + row)


def test_missing_column(read):
    with pytest.raises(BadInput, match="header row"):
        read("step,start_s,end_s\n1,2,3")
