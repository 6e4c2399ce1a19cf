"""Progress bars on standard error."""

import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")


class Bar(tqdm):
    """Quick work shows nothing, and a log file gets a line now and then."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        pause_s = 0.2 if sys.stderr.isatty() else 10
        super().__init__(*arguments, **options | {"leave": False, "delay": pause_s, "mininterval": pause_s})


def track(items: Iterable[T], doing: str, total: int, unit: str = "frame") -> Iterable[T]:
    return Bar(items, doing, total, unit=unit)


def announce(doing: str) -> None:
    """For long work whose length is unknown."""
    tqdm.write(doing, file=sys.stderr)
