"""One sample recipe, computed once, behind one real server. Each test starts without corrections."""

import shutil
import socket
import threading
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from pipelines.review.app import build_app
from pipelines.review.desk import Desk
from resources.corpus import open_corpus
from resources.user_data import user_data_folder
from stepshot.sample.corpus import write_sample_corpus


@pytest.fixture(scope="session")
def computed_desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    write_sample_corpus(folder / "corpus", ["greek-salad"])
    (folder / "home").mkdir()
    (folder / "home" / "settings.toml").write_text("second_look.frames = 0\n[sampling]\nframes = 36\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STEPSHOT_HOME", str(folder / "home"))
        desk = Desk(open_corpus(folder / "corpus"))
        desk.open("greek-salad")
    return desk


@pytest.fixture
def desk(computed_desk, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(computed_desk.corpus.path.with_name("home")))
    recipe = computed_desk.corpus.recipe_file("greek-salad")
    text = recipe.read_bytes()
    yield computed_desk
    recipe.write_bytes(text)
    shutil.rmtree(user_data_folder(), ignore_errors=True)


@pytest.fixture
def edit_recipe(desk):
    def edit(old, new):
        recipe = desk.corpus.recipe_file("greek-salad")
        text = recipe.read_text("utf-8")
        assert old in text
        recipe.write_text(text.replace(old, new), "utf-8")

    return edit


@pytest.fixture
def serving():
    @contextmanager
    def serve(desk):
        server = uvicorn.Server(uvicorn.Config(build_app(desk), log_level="warning", ws="none"))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            (thread := threading.Thread(target=server.run, args=([listener],))).start()
            try:
                address = f"http://127.0.0.1:{listener.getsockname()[1]}"
                with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                    yield client
            finally:
                server.should_exit = True
                thread.join()

    return serve


@pytest.fixture
def client(desk, serving):
    with serving(desk) as client:
        yield client
