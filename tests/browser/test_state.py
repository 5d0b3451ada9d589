"""One state behind the widgets, the address and the browser's history."""

import re

from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    download,
    new_run,
    place_of,
    settle,
    state,
    upload,
    visit_with,
)

HEIGHTS = "height,weight\n" + "".join(
    f"{160 + i * 12 % 31},{50.5 + i * 7 % 31}\n" for i in range(31)
)
STILL = {"reduced_motion": "reduce"}
LOSE_REPORTS = """window.losesReports = true;
window.WebSocket = class extends WebSocket {
    send(data) {
        const text = typeof data === "string" ? data : new TextDecoder().decode(data);
        if (!(losesReports && text.includes('"report"'))) super.send(data);
    }
};"""


def data_box(page):
    return page.locator('[class*="st-key-spec-data-"]:not([data-stale="true"])')


def expect_data(page, title):
    expect(data_box(page).get_by_role("combobox")).to_have_value(title)


def choose_data(page, title):
    with new_run(page):
        data_box(page).get_by_role("combobox").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(title)  # the list shows only some of its options
        page.get_by_role("option", name=title, exact=True).click()


def entries(page):
    return page.evaluate("history.length")


def label(page, row, name):
    page.get_by_role("button", name=f"Class {name}").click()
    with new_run(page):
        page.mouse.click(*place_of(page, row))


def test_each_gesture_and_page_is_one_history_entry(visit):
    page = visit("?data=spirals&n=100&labels=3&sigm=3", **STILL)
    expect(page.get_by_role("alert")).to_contain_text("'sigm' is not a setting")
    page.wait_for_url("**/?data=spirals&n=100&labels=3")
    start, before = state(page, "run"), entries(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")

    box = page.get_by_role("slider", name=re.compile("^k,")).bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.2 * box["width"], y)
    page.mouse.down()
    with new_run(page):
        page.mouse.move(box["x"] + 0.5 * box["width"], y, steps=3)
    page.mouse.move(box["x"] + box["width"] + 9, y, steps=3)
    page.mouse.up()
    page.wait_for_url("**k=50")
    choose_data(page, "Circles")
    page.get_by_role("link", name="Compare").click()
    page.wait_for_url("**/compare?data=circles&n=100&labels=3&k=50")
    expect_data(page, "Circles")
    expect(page.get_by_role("spinbutton", name="Labels per class")).to_have_value("3")
    assert entries(page) == before + 3

    page.go_back()
    expect(page.locator(".gv-scatter")).to_have_count(2)
    page.go_back()
    expect_data(page, "Spirals")
    page.go_back()
    expect(page.locator(PLAYER)).to_have_attribute("data-run", start)
    page.go_forward()
    expect(page.locator(PLAYER)).not_to_have_attribute("data-run", start)
    assert (page.url.endswith("k=50"), entries(page)) == (True, before + 3)


def test_the_example_of_step_by_step_outlasts_back_from_papers_and_a_reload_there(visit):
    page = visit("steps?k=3", wait_for_player=False)
    k = page.get_by_role("slider", name=re.compile("^k"))
    expect(k).to_have_value("3")
    before = entries(page)
    page.get_by_role("link", name="Papers").click()
    page.wait_for_url("**/papers?figure=he-1")
    page.get_by_role("radio", name="He 2").click()
    page.wait_for_url("**/papers?figure=he-2")
    assert entries(page) == before + 2
    page.go_back()
    expect(page.get_by_role("radio", name="He 1")).to_be_checked()
    page.go_back()
    expect(k).to_have_value("3")
    page.go_forward()
    expect(page.get_by_role("radio", name="He 1")).to_be_checked()
    page.reload()
    page.get_by_role("link", name="Step by step").click()
    page.wait_for_url("**/steps?k=3")
    expect(k).to_have_value("3")


def test_back_from_the_explorer_returns_to_the_lesson(visit):
    page = visit("lessons?lesson=neighbours&step=2", **STILL)
    before = entries(page)
    page.get_by_role("button", name="Open in explorer").click()
    expect(data_box(page)).to_be_visible()
    page.wait_for_url(lambda url: "lesson" not in url)
    assert entries(page) == before + 1
    page.go_back()
    expect(page.get_by_text("Question 2 of")).to_be_visible()
    assert page.url.endswith("/lessons?lesson=neighbours&step=2")


def test_a_reload_restores_own_data_for_that_tab_alone(visit):
    page = visit("?n=50", **STILL)
    with new_run(page):
        upload(page, "first.csv", HEIGHTS)
    label(page, 3, "A")
    label(page, 20, "B")
    labelled, link = state(page, "run"), page.url
    with page.expect_download() as saved:
        page.locator(".gv-scatter").first.hover()
        page.locator(".gv-scatter").first.get_by_role("button", name="SVG").click()
    assert re.search(">1[5-9]0<", saved.value.path().read_text(encoding="utf-8"))  # a height

    other = page.context.new_page()
    other.goto(link)
    expect(other.get_by_role("alert")).to_contain_text("not available here")
    upload(other, "other.csv", HEIGHTS + "200,90\n")
    expect_data(other, "other.csv")
    other.close()

    page.reload()
    expect(page.locator(PLAYER)).to_have_attribute("data-run", labelled)
    choose_data(page, "Circles")
    page.reload()
    settle(page)
    choose_data(page, "first.csv")
    assert state(page, "run") == labelled

    before = entries(page)
    upload(page, "second.csv", HEIGHTS + "150,40\n")
    expect_data(page, "second.csv")
    page.wait_for_function(f"history.length > {before}")  # the address itself stays the same
    page.go_back()
    expect_data(page, "first.csv")
    expect(page.locator(PLAYER)).to_have_attribute("data-run", labelled)
    choose_data(page, "second.csv")
    choose_data(page, "first.csv")
    assert state(page, "run") == labelled

    for _ in range(2):
        upload(page, "empty.csv", "")
        expect(page.get_by_role("alert")).to_contain_text("empty.csv: The file is empty")
        page.get_by_role("button", name="Dismiss the message").click()
        expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Save and share").click()
    expect(page.get_by_role("dialog").get_by_test_id("stFileUploader")).to_be_in_viewport(ratio=1)
    download(page, page.get_by_role("button", name="Points (CSV)"))
    page.evaluate("document.activeElement.blur()")  # as a slow download does
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_role("button", name="Go on in Label my table").click()
    page.get_by_role("button", name="Open in Explore").click()
    expect(page.locator(PLAYER)).to_have_attribute("data-run", labelled)


def test_a_change_just_after_a_reload_is_kept(visit, app_url):
    """The browser repeats its report of the history entry until it arrives, which can be late."""
    page = visit_with(visit, LOSE_REPORTS, f"{app_url}/?n=50")
    page.wait_for_function("history.state?.gsvis")
    page.reload()
    settle(page)
    with new_run(page):
        page.get_by_role("slider", name="k, neighbours").press("ArrowRight")
    page.evaluate("losesReports = false")
    expect(page).to_have_url(re.compile("k=11"))


def test_clicks_on_built_in_data_outlast_other_data_other_pages_and_a_reload(visit):
    page = visit("?data=circles&n=50&clicks=3.1_70.0", **STILL)
    expect(page.get_by_role("alert")).to_contain_text("70.0 are left out")
    clicked = state(page, "run")
    choose_data(page, "Spirals")
    page.get_by_role("link", name="Lessons").click()
    page.wait_for_url("**/lessons?*")
    page.reload()
    page.get_by_role("link", name="Explore").click()
    expect_data(page, "Spirals")
    settle(page)
    choose_data(page, "Circles")
    assert state(page, "run") == clicked

    page = visit("?n=50", viewport={"width": 390, "height": 800}, **STILL)
    page.get_by_test_id("stExpandSidebarButton").click()
    upload(page, "empty.csv", "")
    expect(page.get_by_test_id("stSidebar").get_by_role("alert")).to_contain_text("empty.csv")
