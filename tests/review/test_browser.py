import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)  # Generous, since a busy machine is no failure.


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on the PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser


@pytest.fixture
def page(browser, client):
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(60_000)
        page.goto(str(client.base_url))
        page.locator(".entry").first.wait_for()
        yield page
        assert not errors


def saved(page):
    expect(page.locator("#status")).to_contain_text("Saved")


def open_step(page, words):
    page.locator(".entry", has_text=words).click()
    expect(page.locator("#text")).to_contain_text(words)


def step_picture(desk, step):
    return desk.project.lake.read("step_pictures", "greek-salad").row(step - 1, named=True)


def test_reviewing(page, desk, tmp_path):
    Image.new("RGB", (64, 48), "purple").save(tmp_path / "mine.png")
    # Early, since Chromium starts to intercept file dialogs only a moment after it is asked to.
    page.on("filechooser", lambda chooser: chooser.set_files(tmp_path / "mine.png"))
    steps = desk.project.lake.read("step_pictures", "greek-salad").sort("confidence", maintain_order=True)
    expect(page.locator(".excerpt")).to_have_text([*steps["text"], "Greek salad"])

    open_step(page, "cucumbers")
    automatic, alternative = step_picture(desk, 2), page.locator("#alternatives span").nth(1).inner_text()
    page.keyboard.press("2")
    saved(page)
    chosen = step_picture(desk, 2)
    assert alternative == f"{chosen['camera']} · 0:{chosen['time_s']:04.1f}"
    expect(page.locator("#verdict")).to_have_text("Your frame")

    page.get_by_role("slider", name="Time in side").click(position={"x": 0, "y": 5})
    for key in ["Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator("figcaption")).to_have_text("side · 0:02.50")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("Your frame")
    assert (step_picture(desk, 2)["camera"], step_picture(desk, 2)["time_s"]) == ("side", 2.5)

    page.keyboard.press("p")
    expect(page.locator("#verdict")).to_have_text("Your photo")
    with page.expect_popup() as popup:
        page.get_by_text("Open the page").click()
    expect(popup.value.locator("#step-2 img")).to_have_attribute("width", "64")

    page.get_by_role("button", name="No picture").click()
    saved(page)
    assert step_picture(desk, 2)["picture"] is None

    page.keyboard.press("u")
    saved(page)
    assert step_picture(desk, 2) == automatic


def test_one_action_of_a_step_can_be_corrected(page, desk):
    open_step(page, "feta")
    page.locator("#phrases button", has_text="olives").click()
    page.keyboard.press("x")
    saved(page)
    pictures = desk.project.lake.read("phrase_pictures", "greek-salad").filter(step=5)["picture"]
    assert pictures.is_null().to_list() == [False, True]


def test_a_correction_that_no_longer_fits_is_shown_and_can_be_placed(page, desk, edit_recipe):
    open_step(page, "cucumbers")
    page.keyboard.press("1")
    saved(page)
    chosen_s = step_picture(desk, 2)["time_s"]

    markup = "Grate <script>alert(1)</script> & {{ginger}}"
    edit_recipe("Cut the cucumbers into thin rounds", markup.replace("<", "\\<"))
    page.keyboard.press("x")
    expect(page.get_by_role("alert")).to_contain_text("nothing was saved")
    expect(page.locator(".misfit")).to_contain_text("It was for “Cut the cucumbers into thin rounds.”")

    open_step(page, markup)
    page.get_by_role("button", name="Use for step 2").click()
    expect(page.locator(".misfit")).to_have_count(0)
    assert step_picture(desk, 2)["time_s"] == chosen_s


def test_a_large_corpus_opens_a_batch_at_a_time_and_a_reload_keeps_the_place(page):
    recipes = [f"gone-{number}" for number in range(25)] + ["greek-salad"]
    page.route("**/api/corpus*", lambda route: route.fulfill(json={"name": "many", "recipes": recipes}))
    page.reload()
    expect(page.locator(".notice")).to_have_count(25)
    expect(page.locator(".entry")).to_have_count(0)

    page.get_by_label("Recipe").select_option("Recipes 26–26")
    page.reload()
    expect(page.locator(".entry")).to_have_count(6)
    expect(page.locator(".notice")).to_have_count(0)


def test_a_phone_shows_the_whole_header(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.keyboard.press("x")
    saved(page)
    for part in (page.locator("#status"), page.get_by_role("link", name="Memory game")):
        expect(part).to_be_in_viewport(ratio=1)


def test_labelling(page, desk):
    def sign_in(name):
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")

    page.get_by_role("link", name="Label").click()
    with page.expect_response("**/api/labels?*") as response:
        sign_in("愛子")
    assert not {"moment", "picture", "confidence", "alternatives"} & set(response.value.text().split('"'))

    tiles = page.locator("#frames button")
    tiles.nth(2).click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    page.keyboard.press("x")
    saved(page)
    page.reload()
    expect(page.locator("#progress")).to_contain_text("2 of 6")
    expect(page.locator("#text")).to_contain_text("onion")

    labels = desk.project.lake.read("labels", "greek-salad").filter(annotator="愛子")
    keyframes = desk.project.lake.read("keyframes", "greek-salad").select("camera", "time_s")
    assert set(labels.filter(step=1).select("camera", "start_s").rows()) == set(keyframes[2:4].rows())
    assert labels.filter(step=2)["start_s"].to_list() == [None]

    page.get_by_role("button", name="Not 愛子?").click()
    sign_in("Ben")
    expect(page.locator("#progress")).to_contain_text("0 of 6")
