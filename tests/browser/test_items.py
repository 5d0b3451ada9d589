"""Texts and pictures on Explore."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import FILE_INPUT, new_run, place_of
from tests.tables.files import MESSAGE_LABELS, MESSAGES, bar_picture, text_of, zipped

TEXTS = [*MESSAGES[:5], "<b>Zoë</b> has lost her card", *MESSAGES[6:]]
FOLDERS = {0: "flat/", 1: "upright/"}
FILES = {
    "texts.tsv": text_of(text=TEXTS, label=MESSAGE_LABELS).encode(),
    "bars.zip": zipped({f"{FOLDERS.get(n, '')}{n}.png": bar_picture(n % 2, n) for n in range(12)}),
}


@pytest.mark.parametrize("name", FILES)
def test_the_tooltip_and_why_show_the_item(visit, name):
    page = visit()
    with new_run(page):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": FILES[name]}
        page.get_by_test_id("stSidebar").locator(FILE_INPUT).set_input_files(file)
    page.get_by_role("button", name="Why?").click()
    page.mouse.move(*place_of(page, 5))
    tooltip, why = page.get_by_role("tooltip"), page.locator(".gv-why section").first
    if name == "texts.tsv":
        expect(tooltip).to_contain_text(TEXTS[5])
    else:
        expect(tooltip.locator("img")).to_have_js_property("naturalWidth", 48)
    page.mouse.click(*place_of(page, 5))
    if name == "texts.tsv":
        expect(why).to_contain_text(TEXTS[5])
        expect(why.locator(".gv-why-sources")).to_contain_text(TEXTS[0])
        page.get_by_role("button", name="Find").click()
        page.get_by_label("Search").fill("ZOE")
        expect(page.locator(".gv-list > li")).to_have_text([re.compile(re.escape(TEXTS[5]))])
    else:
        expect(why.locator("header img")).to_have_js_property("naturalWidth", 48)
