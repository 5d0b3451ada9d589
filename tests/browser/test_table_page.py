"""The "Label my table" page, as an analyst uses it."""

import csv
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import FILE_INPUT, PLAYER, new_run, place_of, settle
from tests.tables.files import CLEAN, INPUTS

LABELLER = '[data-testid="gsvis-labeller"]'
ISLAND = (INPUTS / "island.csv").read_bytes()


@pytest.fixture
def page(visit):
    return visit("table", wait_for_player=False)


def upload(page, content, place=0, name="mine.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator(FILE_INPUT).nth(place).set_input_files(file)


def expect_counts(page, *counts):
    expect(page.get_by_test_id("stMetricValue")).to_have_text([str(count) for count in counts])
    page.wait_for_selector('[data-test-script-state="notRunning"]')


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def type_in_labeller(page, text):
    expect(page.locator(f"{LABELLER} input")).to_be_focused()
    page.keyboard.type(text)


def download(page, button):
    return driving.download(page, page.get_by_role("button", name=button))


def downloaded(page, button="Download CSV"):
    return list(csv.DictReader(download(page, button).decode("utf-8-sig").splitlines()))


def test_the_sample_has_its_verdict_on_the_first_screen_and_is_labelled_on_the_map(page):
    page.get_by_role("button", name="Try the sample").click()
    expect_counts(page, 21, 429, 0)
    for part in (
        page.get_by_text("Yes, you can use these predictions"),
        page.get_by_role("button", name="Download CSV"),
        page.get_by_test_id("stDataFrame"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    open_tab(page, "Map")
    settle(page)
    expect(page.get_by_label("Timeline")).to_be_hidden()
    page.locator(PLAYER).get_by_role("button", name="Label", exact=True).click()
    with new_run(page):
        page.mouse.click(*place_of(page, 0))
    expect_counts(page, 22, 428, 0)
    rows = downloaded(page)
    assert (len(rows), rows[0]["status"]) == (450, "given")


def test_one_key_labels_a_row_and_a_typed_start_offers_its_class(page):
    page.get_by_role("button", name="Try the sample").click()
    open_tab(page, "Label more rows")
    type_in_labeller(page, "12bir")
    choices = page.get_by_role("group", name="Classes").get_by_role("button")
    expect(choices).to_have_text([re.compile("new class “bir”.*Enter"), re.compile("Birch")])
    row = page.locator(LABELLER).get_attribute("data-row")
    for key in ("ArrowDown", "Enter", "ArrowRight", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator(LABELLER)).to_have_attribute("data-row", row)
    page.keyboard.press("3")
    expect(page.locator(LABELLER)).to_contain_text("Pine. 3 labels entered")
    expect_counts(page, 24, 426, 0)
    assert downloaded(page)[int(row)]["predicted"] == "Pine"


def test_work_survives_a_reload_another_page_and_a_project_file_for_its_visitor_alone(page, visit):
    upload(page, ISLAND)
    expect_counts(page, 4, 24, 14)
    open_tab(page, "Label more rows")
    type_in_labeller(page, "far away\n")
    expect_counts(page, 5, 37, 0)
    page.reload()
    expect_counts(page, 5, 37, 0)

    page.get_by_role("link", name="Explore").click()
    settle(page)
    page.reload()
    settle(page)
    page.get_by_role("link", name="Label my table").click()
    expect_counts(page, 5, 37, 0)
    upload(page, CLEAN.encode())
    expect_counts(page, 4, 24, 0)
    page.go_back()
    expect_counts(page, 5, 37, 0)
    project = download(page, "Save project")

    other = visit(page.url, wait_for_player=False)
    expect(other.get_by_role("button", name="Try the sample")).to_be_visible()
    upload(other, project, name="mine.gsvis")
    expect_counts(other, 5, 37, 0)
    open_tab(other, "New rows")
    upload(other, b"y;x\n-60,1;60\n0,11;0,2\n", place=1, name="next.csv")
    scored = download(other, "Download new rows as CSV").decode()
    assert re.findall("far away|low", scored) == ["far away", "low"]
    other.get_by_role("button", name="Add to the project").click()
    expect_counts(other, 5, 39, 0)
    assert re.findall("far away|low", download(other, "Download CSV").decode()) == [
        "far away",
        "low",
    ]


def test_a_file_without_labels_starts_from_the_suggested_rows(page):
    upload(page, re.sub(",(label|low|high)?\n", "\n", CLEAN).encode())
    expect(page.get_by_text("one row in each of two classes")).to_be_visible()
    type_in_labeller(page, "left\nright\n")
    expect_counts(page, 2, 26, 0)
    assert Counter(row["predicted"] for row in downloaded(page)) == {"left": 14, "right": 14}


def test_markup_in_labels_is_shown_letter_for_letter(page):
    markup = "<b>high</b> **x** :red[y]"
    upload(page, (INPUTS / "markup-labels.csv").read_bytes())
    expect_counts(page, 4, 24, 0)
    for tab, part in (("Label more rows", LABELLER), ("Map", PLAYER)):
        open_tab(page, tab)
        expect(page.locator(part)).to_contain_text(markup)
    open_tab(page, "Accuracy")
    expect(page.locator(".gv-confusion th[scope=row]").first).to_have_attribute("title", markup)
    open_tab(page, "File and method")
    assert markup in page.get_by_text("The file's classes are").inner_text()
    assert {row["predicted"] for row in downloaded(page)} == {"'=SUM(A1:A9)", markup}


def test_any_row_can_be_labelled_and_a_column_left_out_in_a_grid(page):
    upload(page, CLEAN.encode())
    expect_counts(page, 4, 24, 0)
    grid = page.locator('[data-testid="stDataFrame"]:visible')
    for y, given in ((115, 5), (148, 6)):
        grid.dblclick(position={"x": 120, "y": y}, delay=50)
        page.get_by_role("option", name="high").last.click()
        expect_counts(page, given, 28 - given, 0)
    page.get_by_role("button", name="Undo").click()
    expect_counts(page, 5, 23, 0)
    assert [row["status"] for row in downloaded(page)[2:4]] == ["given", "predicted"]

    open_tab(page, "File and method")
    expect(page.get_by_text("Rows are compared by 2 columns")).to_be_visible()
    for columns in ("1 column", "2 columns"):
        page.wait_for_selector('[data-test-script-state="notRunning"]')
        grid.locator("[role=gridcell]").first.wait_for(state="attached")
        grid.click(position={"x": 20, "y": 50}, delay=50)
        grid.locator("[role=gridcell][aria-selected=true]").wait_for(state="attached")
        page.keyboard.press("Enter", delay=50)
        expect(page.get_by_text(f"Rows are compared by {columns}")).to_be_visible()
