"""Where Stepshot keeps things."""

import hashlib
import os
import re
import socket
from functools import lru_cache
from pathlib import Path

import platformdirs

from stepshot.atomic import write_atomically
from stepshot.errors import StepshotError

# Every look at every recipe asks for the home several times.
_resolved = lru_cache(maxsize=1)(Path.resolve)


def home() -> Path:
    chosen = os.environ.get("STEPSHOT_HOME") or platformdirs.user_data_dir("stepshot")
    return _resolved(Path(chosen).expanduser().absolute())


def cache_folder(is_home_shared: bool) -> Path:
    """The caches are SQLite files in WAL mode, which two machines must never open at once."""
    if chosen := os.environ.get("STEPSHOT_CACHE"):
        return Path(chosen).expanduser().resolve()
    if is_home_shared:
        # Named after the machine, since users' own folders are often shared too.
        return platformdirs.user_cache_path("stepshot") / socket.gethostname()
    return home() / "cache"


def sample_corpus() -> Path:
    return home() / "sample"


def results_folder(corpus: Path) -> Path:
    """Each corpus has its own lake and Dagster instance, since partition names are instance-wide."""
    corpus = corpus.resolve()
    name = re.sub(r"\W+", "-", corpus.name[:40])
    return home() / "results" / f"{name}-{hashlib.sha256(bytes(corpus)).hexdigest()[:8]}"


def remember_corpus(corpus: Path) -> None:
    write_atomically(home() / "last-corpus", bytes(corpus.resolve()))


def last_corpus() -> Path:
    try:
        return Path(os.fsdecode((home() / "last-corpus").read_bytes()))
    except FileNotFoundError:
        raise StepshotError("no corpus has been run yet; start with `stepshot run CORPUS`") from None
