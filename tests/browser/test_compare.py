import re

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import PLAYER, new_run


def test_methods_play_side_by_side_up_to_six(visit):
    page = visit("compare?n=50", reduced_motion="reduce")
    expect(page.locator(".gv-scatter")).to_have_count(6)
    page.get_by_role("button", name="Choose methods").click()
    methods = page.get_by_test_id("stPopoverBody")
    with new_run(page):
        methods.get_by_text("Poisson", exact=True).click()
    with new_run(page):
        methods.get_by_text("Nearest label").click()
    methods.get_by_text("SSMR").click()
    expect(page.get_by_role("alert")).to_contain_text("one to 6 methods")
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Sweep").click()
    expect(page.get_by_role("button", name="Run the sweep")).to_be_visible()
    expect(page.get_by_text("one to 6 methods")).to_have_count(0)
    page.get_by_text("He's three").click()
    page.get_by_test_id("stSidebar").get_by_text("As printed", exact=True).click()
    page.get_by_role("tab", name="Side by side").click()
    expect(page.locator(".gv-scatter")).to_have_count(3)
    expect(page).to_have_url(re.compile("solve=paper&stop=paper&estimate=paper"))


def test_a_sweep_survives_a_reload_and_its_cells_open_in_the_explorer(visit):
    page = visit("compare?n=50&compare=consistency")
    page.get_by_role("tab", name="Sweep").click()
    page.locator('[class*="st-key-sweep-also_vary"]').get_by_role("combobox").click()
    page.get_by_role("option", name="Spread a").click()
    page.wait_for_url("**&tab=sweep&vary=k&also_vary=a&draws=5")
    page.get_by_role("button", name="Run the sweep").click()
    best = page.get_by_role("button", name="Open the best")
    expect(best).to_be_visible(timeout=120_000)
    page.wait_for_url("**&run=true")
    page.reload()
    expect(best).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Numbers (CSV)").click()
    fits = pd.read_csv(download.value.path())
    assert (list(fits)[:5], len(fits)) == (["method", "k", "a", "draw", "accuracy"], 8 * 7 * 5)

    cell = page.locator(".scatterlayer .point").nth(2 * 7 + 3)
    cell.hover(force=True)
    mean = fits.query("k == 5 and a == 0.9").accuracy.mean()
    expect(page.locator(".hovertext")).to_contain_text(f"k = 5, spread a = 0.9: {mean:.1%}")
    cell.click(force=True)
    expect(page).to_have_url(re.compile(r"/\?n=50&method=consistency&k=5&a=0.9&"))
    expect(page.locator(PLAYER)).to_contain_text("Generative")
    page.go_back()
    expect(best).to_be_visible()


def test_the_best_of_a_sweep_opens_as_soon_as_it_is_offered(visit):
    page = visit("compare?n=60&compare=consistency&tab=sweep&run=true", wait_for_player=False)
    page.get_by_role("button", name="Open the best").click()
    expect(page).to_have_url(re.compile(r"/\?n=60&method=consistency"))
