"""Progress bars on standard error."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def track(items: Iterable[T], doing: str, total: int, unit: str = "frame") -> Iterable[T]:
    """Quick work shows nothing, and a log file gets a line now and then."""
    watched = sys.stderr.isatty()
    pause_s = 0.2 if watched else 10
    return tqdm(items, doing, total, leave=False, unit=unit, delay=pause_s, mininterval=pause_s)


def announce(doing: str) -> None:
    """For long work whose length is unknown."""
    tqdm.write(doing, file=sys.stderr)
