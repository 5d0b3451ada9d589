import io
import os
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from gsvis.papers import FIGURES, stored
from gsvis.papers.figure import Display
from gsvis.papers.files import as_html
from tests.browser.driving import CURRENT, PLAYER, download, running_app, settle

CHARTS = ".js-plotly-plot"
SLOW = {"timeout": 180_000}


@pytest.fixture(scope="module")
def app_url(browser, tmp_path_factory):
    """An app that has no data sets."""
    with running_app(env=os.environ | {"GSVIS_DATA": str(tmp_path_factory.mktemp("data"))}) as url:
        yield url


def click(page, name):
    page.get_by_role("button", name=name).click(**SLOW)


def test_a_toy_figure_fits_the_window_switches_its_solve_plays_and_opens_in_the_explorer(visit):
    page = visit("papers?figure=wang-1", wait_for_player=False)
    expect(page.locator(CHARTS)).to_have_count(4, **SLOW)
    for part in (page.get_by_test_id("gsvis-verdicts"), page.get_by_text("Stored results of 100")):
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_text("Solved exactly", exact=True).click()
    expect(page.locator(".paper-panel-title").nth(2)).to_contain_text("DSML, exact solve", **SLOW)
    click(page, "Present")
    page.wait_for_function("document.fullscreenElement?.querySelector('.js-plotly-plot')")
    expect(page.locator(":fullscreen").get_by_text("We found.")).to_be_in_viewport(ratio=1)
    page.evaluate("document.exitFullscreen()")
    page.get_by_text("Play the propagation").click()
    settle(page)
    expect(page.locator(PLAYER)).to_contain_text("LNP-density")
    click(page, "Open in explorer")
    page.get_by_test_id("stPopoverBody").get_by_role("button", name="LNP", exact=True).click()
    expect(page).to_have_url(re.compile("data=interweaved.*method=lnp&.*solve=paper"), **SLOW)


def test_a_cancelled_run_survives_a_reload_can_be_saved_and_resumes_to_agreement(visit):
    page = visit("papers?figure=he-1", wait_for_player=False)
    click(page, "Run it again")
    origin = page.locator(f".paper-origin{CURRENT}")
    expect(origin).to_contain_text("This run agrees", **SLOW)
    click(page, "Cancel")
    expect(page.get_by_text("The finished trials are kept")).to_be_visible(**SLOW)
    page.reload()
    expect(page.get_by_text("The finished trials are kept")).to_be_visible(**SLOW)
    seeds = int(re.search(r"\d+", page.get_by_text("of the 100 seeds").last.inner_text())[0])
    click(page, "Save")
    saved = download(page, page.get_by_role("button", name="Numbers (CSV)"))
    assert pd.read_csv(io.BytesIO(saved))["seed"].nunique() == seeds
    page.keyboard.press("Escape")
    before = origin.inner_text()
    click(page, "Resume")
    expect(origin).not_to_have_text(before, **SLOW)
    expect(origin).to_contain_text("This run agrees")
    click(page, "Back to the stored results")
    expect(origin).to_contain_text("Stored results of 100 seeds", **SLOW)


def test_a_saved_figure_switches_and_plays_without_a_network(visit, tmp_path):
    file = tmp_path / "wang-1.html"
    shown = FIGURES["wang-1"].show(stored.load("wang-1"), Display())
    file.write_text(as_html(shown), encoding="utf-8")
    page = visit(file.as_uri(), wait_for_player=False, offline=True)
    expect(page.locator(f"{CHARTS} .cartesianlayer")).to_have_count(4, **SLOW)
    page.get_by_label("Solved exactly").check()
    page.get_by_label("Extra checks").check()
    expect(page.locator(f"{CHARTS} .cartesianlayer")).to_have_count(6, **SLOW)
    expect(page.get_by_test_id("gsvis-verdicts")).to_contain_text("Solved exactly")
    page.get_by_label("Play the propagation").check()
    expect(page.frame_locator("iframe").locator(f"{PLAYER}[data-run]")).to_be_visible(**SLOW)
