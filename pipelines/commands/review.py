import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
import uvicorn

from assets.catalog import page_graph
from pipelines.commands.updating import update_each
from pipelines.review.app import build_app
from pipelines.review.desk import Desk
from resources.corpus import open_corpus
from resources.home import remember_corpus
from stepshot.errors import StepshotError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8700


def review(corpus: Path, port: int | None, browser: bool) -> None:
    desk = Desk(open_corpus(corpus))
    recipe_ids = desk.corpus.recipe_ids()
    with _listen(port) as listener, desk.updater.recording():
        remember_corpus(corpus)
        update_each(desk.project, page_graph(), recipe_ids, share=False)

        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        click.echo(f"Reviewing at {address} (stop with Ctrl+C)")
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        config = uvicorn.Config(build_app(desk), log_level="warning", proxy_headers=False, ws="none")
        # uvicorn raises the signal again once it has shut down, and the last clicks are yet to be recorded.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        raise StepshotError(f"port {port} is in use or not allowed; choose another --port") from None
