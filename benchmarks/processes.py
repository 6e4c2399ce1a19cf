"""What a whole process costs."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

STEPSHOT = str(Path(sys.executable).with_name("stepshot"))


@dataclass(frozen=True)
class Cost:
    wall_s: float
    peak_gb: float
    output: str
    messages: str  # Its standard error.


def cost_of(*command: object) -> Cost:
    """A child's peak memory starts at its parent's size, so this file, run by itself, is the parent."""
    with tempfile.NamedTemporaryFile() as figures:
        arguments = [sys.executable, __file__, figures.name, *map(str, command)]
        done = subprocess.run(arguments, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{' '.join(arguments[3:])} failed:\n{done.stderr[-2000:]}")
        return Cost(*json.load(figures), done.stdout, done.stderr)


def stepshot(*arguments: object) -> Cost:
    return cost_of(STEPSHOT, *arguments)


if __name__ == "__main__":
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(sys.argv[2:]).pid, 0)
    spent = time.perf_counter() - started, usage.ru_maxrss / 1e6
    Path(sys.argv[1]).write_text(json.dumps(spent))
    sys.exit(bool(status))
