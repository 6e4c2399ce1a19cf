"""Reads `labels.csv`: when each step can be seen, according to whom."""

import re
from dataclasses import dataclass
from pathlib import Path

from stepshot.spreadsheet import Row, Spreadsheet, narrow

_SHEET = Spreadsheet(
    columns=("annotator", "step", "start_s", "end_s"),
    optional=("phrase", "camera"),
    aliases={"start": "start_s", "end": "end_s"},
)
_SECONDS = re.compile(r"(\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,2})?")
_CLOCK = re.compile(r"(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]?\d(?:[.,]\d+)?)")
_WHOLE = re.compile(r"(\d{1,6})(?:[.,]0*)?")
# What spreadsheets, R, pandas and databases write in an empty cell.
_BLANKS = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}


@dataclass(frozen=True)
class Label:
    """Equal times mean one frame; no times mean that no frame suits the step."""

    annotator: str
    step: int
    phrase: int | None
    camera: str | None
    start_s: float | None
    end_s: float | None


def read_labels(path: Path) -> list[Label]:
    return _SHEET.read(path, _label)


def _label(row: Row, delimiter: str) -> Label:
    step = _whole(row, "step")
    start_s, end_s = (_seconds(row, column, delimiter) for column in ("start_s", "end_s"))
    if not row.get("annotator") or step is None:
        raise ValueError("needs both an annotator and a step")
    if (start_s is None) != (end_s is None):
        raise ValueError("has only one time; give both (the same one for a single frame) or neither")
    if start_s is not None and end_s is not None and end_s < start_s:
        raise ValueError(f"ends at {row['end_s']}, before it starts at {row['start_s']}")
    return Label(row["annotator"], step, _whole(row, "phrase"), row.get("camera") or None, start_s, end_s)


def _whole(row: Row, column: str) -> int | None:
    text = narrow(row.get(column, ""))
    if text in _BLANKS:
        return None
    number = _WHOLE.fullmatch(text)
    if not number or int(number[1]) < 1:
        raise ValueError(f"{column} is {row[column]!r}; write a whole number, counting from 1")
    return int(number[1])


def _seconds(row: Row, column: str, delimiter: str) -> float | None:
    text = narrow(row.get(column, ""))
    if text in _BLANKS:
        return None
    number = re.sub(r" ?(?:s|sec|秒)$", "", text)
    # Spreadsheets choose semicolons where the comma marks decimals.
    if delimiter != ";" and re.fullmatch(r"[1-9]\d?,\d{3}", number):
        meanings = f"{number.replace(',', '.')} or {number.replace(',', '')}"
        raise ValueError(
            f"{column} is {row[column]!r}, which may mean {meanings} seconds; leave the comma out"
        )
    number = re.sub(r"^(\d{1,2}),(?=\d{3}\.)", r"\1", number)
    if _SECONDS.fullmatch(number):
        return float(number.replace(",", "."))
    clock = _CLOCK.fullmatch(text)
    if not clock:
        raise ValueError(f"{column} is {row[column]!r}; write seconds (91.5) or mm:ss (1:31.5)")
    hours, minutes, seconds = clock.groups("0")
    if int(hours) and seconds == "00":
        # A spreadsheet takes a typed 1:31 for an hour and 31 minutes, and saves it as 1:31:00.
        meanings = f"{int(hours) * 60 + int(minutes)} or {int(hours) * 3600 + int(minutes) * 60}"
        raise ValueError(f"{column} is {row[column]!r}, which may mean {meanings} seconds; write seconds")
    return round(int(hours) * 3600 + int(minutes) * 60 + float(seconds.replace(",", ".")), 6)
