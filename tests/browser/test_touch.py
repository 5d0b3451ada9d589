"""The explorer on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PLAYER, new_run, place_of


@pytest.fixture
def phone(visit):
    size = {"width": 390, "height": 844}
    return visit(viewport=size, has_touch=True, is_mobile=True, reduced_motion="reduce")


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(6):
        x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(150)  # the finger rests, or the next tap would only end a fling
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_picture_comes_first_and_a_finger_labels_and_slides(phone):
    assert phone.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    first = phone.locator(".gv-scatter").first
    assert first.bounding_box()["y"] == phone.locator(PLAYER).bounding_box()["y"]
    for part in (first, phone.get_by_text("neighbours per point")):
        expect(part).to_be_in_viewport(ratio=0.99)
    with new_run(phone):
        phone.touchscreen.tap(*place_of(phone, 7))
    box = phone.get_by_role("slider", name="k, neighbours").bounding_box()
    y = box["y"] + box["height"] / 2
    swipe(phone, (box["x"] + 0.21 * box["width"], y), (box["x"] + box["width"] + 9, y))
    expect(phone).to_have_url(re.compile(r"k=50&clicks=7.0$"))


def test_no_hidden_button_takes_a_tap_and_help_needs_no_hover(phone):
    panel = phone.locator(".gv-scatter").first
    more = panel.get_by_role("button", name="Buttons of this panel")
    zoom = panel.get_by_role("button", name="Zoom in")
    more.tap()
    box = zoom.bounding_box()
    zoom.tap()
    expect(phone.locator(PLAYER)).to_have_attribute("data-zoom", "1.50")
    x, y = place_of(phone, 7)
    swipe(phone, (200, 230), (200, 290))
    assert place_of(phone, 7) == pytest.approx([x, y + 60], abs=15)
    more.tap()
    phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(zoom).to_be_hidden()

    phone.get_by_text("Help", exact=True).tap()
    expect(phone.locator(".gv-help dl")).to_contain_text("Auto is the paper's rule")
    expect(phone.locator(".gv-help > div")).to_be_in_viewport(ratio=0.99)
    expect(phone.locator(PLAYER)).to_have_attribute("data-zoom", "1.50")

    phone.touchscreen.tap(100, 60)
    phone.get_by_role("button", name="Present").tap()
    expect(phone.locator(".gv-presenting")).to_be_visible()
    heights = phone.locator(".gv-canvas:visible").evaluate_all(
        "all => all.map(c => c.clientHeight)"
    )
    assert len(heights) == 5 and min(heights) > 100
