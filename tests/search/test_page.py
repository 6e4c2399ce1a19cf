import shutil
import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from pipelines.review.app import build_app

expect.set_options(timeout=60_000)  # Generous, since a busy machine is no failure.


@pytest.fixture
def address(shelf):
    server = uvicorn.Server(uvicorn.Config(build_app(shelf.desk), log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def page(address):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on the PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page, errors = browser.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{address}/search.html")
        yield page
        assert not errors


def test_every_kind_of_search(page, pizza_photo):
    def type_in(words):
        page.fill("#words", words)
        page.keyboard.press("Enter")

    type_in("a <b>pizza</b>")
    expect(page.locator("#summary h1")).to_have_text("a <b>pizza</b>")
    expect(page.locator(".hit").first).to_contain_text("margherita-pizza")
    page.locator(".hit").first.click()
    expect(page.locator("dialog img")).not_to_have_js_property("naturalWidth", 0)
    page.keyboard.press("Escape")

    type_in("オーブンを使う料理")
    expect(page.locator("#summary")).to_contain_text("Read as: oven. 1 recipe.")
    assert page.request.get(page.locator(".answer a").evaluate("link => link.href")).ok

    type_in("nothing left over")
    expect(page.locator("#alert")).to_contain_text("is no method, tool or food")
    page.get_by_text("Look for it in the videos instead").click()
    expect(page.locator("#summary")).to_contain_text("closest moments")

    page.select_option("#recipe", "miso-soup")
    expect(page.locator(".hit").first).to_contain_text("miso-soup")

    page.set_input_files("#file", pizza_photo)
    expect(page.locator("a.hit").first).to_contain_text("margherita-pizza")
    expect(page.locator("a.hit img").first).not_to_have_js_property("naturalWidth", 0)

    page.set_input_files("#file", __file__)
    expect(page.locator("#alert")).to_contain_text("That file is damaged or no photo")
    expect(page.locator(".hit")).to_have_count(0)
