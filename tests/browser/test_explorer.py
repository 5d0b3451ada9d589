"""The first page, driven as a user would."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    download,
    new_run,
    pictures,
    place_of,
    settle,
    state,
    upload,
)


def slider(page, symbol):
    return page.get_by_role("slider", name=re.compile(f"^{symbol},"))


def at_the_end(visit, path="", **options):
    page = visit(path, **options)
    page.keyboard.press("End")
    settle(page)
    return page


def test_it_opens_playing_and_fits_the_window(visit):
    page = visit()
    assert state(page, "playing") == "true"
    expect(page.locator(PLAYER)).not_to_have_attribute("data-step", state(page, "step"))
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")

    page.keyboard.press("Home")
    first = pictures(page)
    page.get_by_role("button", name="Step forward").click()
    page.keyboard.press("ArrowRight")
    assert pictures(page)[0] != first[0]
    assert (state(page, "step"), state(page, "playing")) == ("2", "false")
    page.get_by_role("slider", name="Timeline").fill("9")
    expect(page.locator(PLAYER)).to_have_attribute("data-step", "9")
    page.keyboard.press("Space")
    expect(page.locator(PLAYER)).to_have_attribute("data-playing", "true")


def test_each_slider_changes_the_final_picture_and_keeps_zoom_and_playback(visit):
    page = at_the_end(visit)
    page.locator(".gv-scatter").first.hover()
    page.get_by_role("button", name="Zoom in").first.click()
    page.mouse.move(0, 0)
    for symbol in "kσra":
        before = pictures(page)
        with new_run(page):
            slider(page, symbol).fill(str(int(slider(page, symbol).input_value()) + 3))
        assert pictures(page)[0] != before[0]
        assert (state(page, "zoom"), state(page, "playing")) == ("1.50", "false")
        expect(page.locator(".gv-counter")).to_have_text(re.compile(r"step ([\d,]+) of \1$"))


def test_a_slider_updates_while_it_is_dragged_and_ends_where_it_is_released(visit):
    page = at_the_end(visit)
    box = slider(page, "k").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.2 * box["width"], y)
    page.mouse.down()
    with new_run(page):
        page.mouse.move(box["x"] + 0.5 * box["width"], y, steps=5)
    page.mouse.move(box["x"] + box["width"] + 9, y, steps=25)
    page.mouse.up()
    settle(page)
    expect(page).to_have_url(re.compile(r"\?k=50$"))


def test_clicks_label_relabel_and_unlabel_and_are_kept_in_the_link(visit):
    page = visit()
    for clicks in ("7.0", "7.1", "7.-1"):
        with new_run(page):
            page.mouse.click(*place_of(page, 7))
        expect(page).to_have_url(re.compile(f"clicks={clicks}$"))
    for row in (20, 250, 300):  # with no pause for the server
        page.mouse.click(*place_of(page, row))
    expect(page).to_have_url(re.compile(r"clicks=7.-1_20.0_250.1_300.1$"))
    settle(page)
    assert state(visit(page.url), "run") == state(page, "run")
    with new_run(page):
        page.get_by_role("button", name="Undo").click()
    expect(page).to_have_url(re.compile(r"250.1$"))
    with new_run(page):
        page.get_by_role("button", name="Redo").click()
    expect(page).to_have_url(re.compile(r"300.1$"))


def test_the_keyboard_labels_a_point_and_empty_space_has_a_prediction(visit):
    page = at_the_end(visit)
    page.get_by_role("img", name="DSML").press("Shift+ArrowRight")
    expect(page.get_by_role("tooltip")).to_contain_text("top score")
    with new_run(page):
        page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("clicks="))
    page.locator(".gv-scatter canvas").first.hover(position={"x": 60, "y": 220})
    expect(page.get_by_role("tooltip")).to_contain_text("A new point here")


def test_each_layer_and_switch_changes_a_picture(visit):
    page = at_the_end(visit, "?n=1200&noise=0.15")
    page.get_by_text("Show", exact=True).click()
    names = ("Edges darker", "halo", "Regions", "Errors", "Disagree", "Between", "Colour by G")
    names += ("Colour by ρ", "Second diff", "Run past stop")
    controls = [page.get_by_role("checkbox", name=name) for name in names]
    for control in (*controls, page.locator(".gv-densities").get_by_role("button", name="3-D")):
        before = pictures(page)
        control.dispatch_event("click")
        assert pictures(page) != before


def test_drawing_and_undoing(visit):
    page = at_the_end(visit)
    untouched = state(page, "run")
    page.get_by_role("button", name="Draw", exact=True).click()
    for tool, row in (("Spray", 7), ("Move", 250), ("Erase", 30)):
        page.get_by_role("button", name=tool).click()
        x, y = place_of(page, row)
        with new_run(page):
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + 30, y + 20, steps=4)
            page.mouse.up()
    for _ in range(3):
        with new_run(page):
            page.keyboard.press("Control+z")
    assert state(page, "run") == untouched
    with new_run(page):
        page.keyboard.press("Control+Shift+Z")


def test_a_bad_link_gives_a_note_and_the_defaults(visit):
    page = visit("?n=99999999999&k=7&sigma=-1")
    expect(page.get_by_role("alert")).to_contain_text("n must be")
    expect(page).to_have_url(re.compile(r"\?k=7$"))


def test_penguins_with_a_tenth_of_their_labels(visit, data_dir):
    header, *rows = (data_dir / "penguins.csv").read_text().splitlines()
    blanked = [row if i % 10 == 0 else row[row.index(",") :] for i, row in enumerate(rows)]
    page = visit()
    with new_run(page):
        upload(page, "penguins.csv", "\n".join([header, *blanked]))
    expect(page.locator(PLAYER)).to_contain_text("The graph uses all")
    page.get_by_role("button", name="Save and share").click()
    points = download(page, page.get_by_role("button", name="Points (CSV)")).decode()
    predicted = [line.split(",")[4] for line in points.splitlines()[1:]]
    right = [row.startswith(f"{name},") for name, row in zip(predicted, rows, strict=True)]
    assert sum(right) / len(right) > 0.85


def test_bad_files_are_explained_and_the_settings_survive(visit):
    page = visit("?k=30&a=0.9")
    before = state(page, "run")
    upload(page, "empty.csv", "")
    expect(page.get_by_role("alert")).to_contain_text("empty.csv: The file is empty")
    assert state(page, "run") == before

    markup = "<b>x</b> **y** :red[z]"
    with new_run(page):
        upload(page, "one.csv", f"x,y,label\n0,0,{markup}\n1,0.2,\n0.3,1,\n5,5,\n6,5.5,\n")
    expect(page.get_by_role("alert")).to_contain_text("Two classes need a labelled row")
    expect(page.locator(".gv-legend")).to_contain_text(markup)
    page.get_by_role("button", name="Class A").click()
    with new_run(page):
        page.mouse.click(*place_of(page, 3))
    expect(page.locator(PLAYER)).to_contain_text("k is lowered to 4")
    expect(page).to_have_url(re.compile("k=30&a=0.9"))
    assert "one.csv" not in visit(page.url).content()  # another visitor, with the same link


def test_presenter_mode_enlarges_and_follows_a_clicker(visit):
    page = visit(reduced_motion="reduce")
    assert state(page, "playing") == "false"
    page.keyboard.press("Home")
    page.keyboard.press("f")
    page.keyboard.press("PageDown")
    expect(page.locator(PLAYER)).to_have_attribute("data-step", "1")
    assert page.locator(PLAYER).bounding_box()["width"] == 1366
    page.get_by_text("Show", exact=True).click()
    page.get_by_label("Slider r").uncheck()
    expect(slider(page, "r")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.locator(".gv-presenting")).to_have_count(0)


@pytest.mark.parametrize("how", ["reload", "reconnect"])
def test_a_dropped_connection_resumes_the_run(visit, app_url, how):
    page = visit("about:blank#://", wait_for_player=False)
    page.add_init_script(
        """window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(...given) { super(...given); sockets.push(this); }
        };"""
    )
    page.goto(app_url)
    settle(page)
    with new_run(page):
        page.mouse.click(*place_of(page, 7))
    if how == "reload":
        page.reload()
    else:
        page.evaluate("sockets[0].close()")
        page.wait_for_function("sockets.length > 1 && sockets.at(-1).readyState === WebSocket.OPEN")
    settle(page)
    with new_run(page):
        slider(page, "k").press("ArrowRight")
    expect(page).to_have_url(re.compile(r"k=11&clicks=7.0$"))
