"""The game in Chromium, on a clock that the test moves."""

import json

import pytest
from playwright.sync_api import expect

from resources.memorability import game_shelf

expect.set_options(timeout=60_000)  # Generous, since a busy machine is no failure.
PICTURE_MS, FIXATION_MS = 1000, 1160


@pytest.fixture
def page(browser, client):
    """Showing the first picture."""
    with browser.new_page() as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(120_000)
        page.clock.install(time=0)
        page.goto(f"{client.base_url}/game.html")
        page.get_by_label("Your name").fill("<b>Ann</b>")
        page.keyboard.press("Enter")
        page.locator("#start").wait_for()
        expect(page.locator("#length")).to_contain_text("shorter than usual")
        page.clock.pause_at(3600)
        page.keyboard.press("Enter")
        page.clock.run_for(FIXATION_MS)
        yield page
        assert not errors


def on_screen(page):
    return page.evaluate(
        "(({ src, id } = {}) => src ?? id)(document.querySelector('#view > *') ?? undefined)"
    )


def test_a_player_who_forgets_nothing(page):
    seen = []
    while picture := on_screen(page):
        assert picture.startswith("blob:")
        if picture in seen and len(seen) % 2:
            page.keyboard.press("d")
        page.clock.run_for(PICTURE_MS)
        assert on_screen(page) == "fixation"
        page.keyboard.press("D" if picture in seen and not len(seen) % 2 else "f")
        seen.append(picture)
        page.clock.run_for(FIXATION_MS)

    expect(page.locator("#counted")).to_be_visible()
    [game] = game_shelf().games()
    assert (game.player, game.shown, game.vigilance, game.false_alarm_rate) == ("<b>Ann</b>", len(seen), 1, 0)
    expect(page.locator("#remembered")).to_have_text(f"{len(game.trials)} of {len(game.trials)}")
    with page.expect_download() as download:
        page.get_by_text("Download the result file").click()
    *targets, attention = (line.split(",") for line in download.value.path().read_text().splitlines())
    assert len(targets) >= 10
    for _, shown, first, second, detected in targets:
        assert (shown, detected, seen[int(first) - 1]) == ("1", "1", seen[int(second) - 1])
    assert attention[-1] == "1.000"


def test_pausing_stopping_early_and_saving_again(page):
    assert page.evaluate("getComputedStyle(document.querySelector('#screen')).backgroundColor") == (
        "rgb(255, 255, 255)"
    )
    page.dispatch_event("#screen", "pointerdown", {"pointerType": "touch"})
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.clock.run_for(600_000)
    page.keyboard.press("d")
    page.get_by_text("Go on", exact=True).click()
    assert on_screen(page) == "fixation"
    page.clock.run_for(FIXATION_MS + 29 * (PICTURE_MS + FIXATION_MS))
    page.keyboard.press("Escape")

    page.route("**/api/game?", lambda route: route.abort(), times=1)
    page.get_by_text("Stop and save").click()
    expect(page.locator("#alert")).to_contain_text("not answering")
    page.locator("#retry").click()
    expect(page.locator("#uncounted")).to_be_visible()
    [saved] = [json.loads(file.read_bytes()) for file in game_shelf().files()]
    assert (saved["format"], saved["shown"], saved["pressed"]) == (1, 31, [1])
