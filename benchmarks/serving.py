"""Starts Stepshot's long-running commands, and waits for things to happen."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import httpx

from benchmarks.processes import STEPSHOT

T = TypeVar("T")
PATIENCE_S = 600


def wait_for(condition: Callable[[], T], pause_s: float = 0.5) -> T:
    deadline_s = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline_s, "timed out"
        time.sleep(pause_s)
    return found


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def running(*arguments: object, **options: Any) -> Iterator[subprocess.Popen]:
    """A command, which is killed afterwards with all that it has started."""
    process = subprocess.Popen([STEPSHOT, *map(str, arguments)], start_new_session=True, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def ui(corpus: Path, **options: Any) -> Iterator[str]:
    """The address of the Dagster UI."""

    def is_serving() -> bool:
        assert process.poll() is None, "the UI has stopped"
        with suppress(httpx.TransportError):
            return httpx.get(f"{address}/server_info", trust_env=False).is_success
        return False

    address = f"http://127.0.0.1:{(port := free_port())}"
    with running("ui", corpus, "--port", port, **options) as process:
        wait_for(is_serving)
        yield address


def graphql(address: str, query: str, **variables: object) -> dict:
    request = {"query": query, "variables": variables}
    answer = httpx.post(f"{address}/graphql", json=request, trust_env=False, timeout=PATIENCE_S).json()
    assert "errors" not in answer, answer
    return answer["data"]
