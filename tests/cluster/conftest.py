"""PostgreSQL and Redis servers of these tests' own, on loopback and behind passwords."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest

from benchmarks.serving import free_port, wait_for


@dataclass(frozen=True)
class Server:
    address: str
    password: str


def program(name):
    """Debian keeps PostgreSQL's programs off the path."""
    found = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None) or shutil.which(name)
    assert found, f"{name} is not installed; these tests need PostgreSQL and Redis"
    return found


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def serving(command, port, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as server:
        try:
            wait_for(lambda: is_listening(port))
            yield
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def postgres():
    # PostgreSQL does not run as root, and pytest's folders are closed to other users.
    user, port, password = "nobody" if os.geteuid() == 0 else None, free_port(), secrets.token_hex(8)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)
        options = {"user": user, "cwd": folder}
        login = ["--username=stepshot", "--pwfile=password", "--auth=scram-sha-256"]
        create = [program("initdb"), "data", "--no-sync", "--encoding=UTF8", "--locale=C", *login]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        with serving(
            [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""], port, **options
        ):
            ready = [program("pg_isready"), "--quiet", "--host=127.0.0.1", f"--port={port}"]
            wait_for(lambda: subprocess.run(ready).returncode == 0)
            yield Server(f"postgresql://stepshot@127.0.0.1:{port}/postgres", password)


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    folder, port, password = tmp_path_factory.mktemp("redis"), free_port(), secrets.token_hex(8)
    (folder / "redis.conf").write_text(f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n')
    with serving([program("redis-server"), "./redis.conf"], port, cwd=folder):
        yield Server(f"redis://127.0.0.1:{port}/0", password)
