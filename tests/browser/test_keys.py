"""The player's keys work whatever was touched last."""

import re

from playwright.sync_api import expect

from tests.browser.driving import PLAYER, new_run, settle, state

PROJECTOR = {"viewport": {"width": 1024, "height": 768}, "reduced_motion": "reduce"}


def expect_the_keys_to_work(page):
    """On the timeline, and on nothing else."""
    settle(page)
    player, run = page.locator(PLAYER), state(page, "run")
    for key, name, value in [
        ("Home", "step", "0"),
        ("PageDown", "step", "1"),
        ("Space", "playing", "true"),
        ("End", "playing", "false"),
    ]:
        page.keyboard.press(key)
        expect(player).to_have_attribute(f"data-{name}", value)
    settle(page)
    assert state(page, "run") == run


def test_keys_reach_the_explorer_after_each_kind_of_control(visit):
    page = visit("?n=100", **PROJECTOR)
    with new_run(page):
        page.get_by_role("slider", name="k, ").click()
    expect_the_keys_to_work(page)

    with new_run(page):
        page.get_by_role("combobox", name="Method").click()
        page.get_by_role("option", name="LNP", exact=True).click()
    expect_the_keys_to_work(page)

    with new_run(page):
        page.get_by_role("spinbutton").first.fill("2")
        page.keyboard.press("Enter")
    expect_the_keys_to_work(page)

    page.get_by_text("Show", exact=True).click()
    for control in (page.get_by_label("Errors"), page.get_by_label("Speed")):
        control.focus()
        expect_the_keys_to_work(page)
    expect(page.get_by_label("Errors")).not_to_be_checked()
    expect(page.get_by_label("Speed")).to_have_value("1")

    page.get_by_label("Edges darker").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_label("Edge direction")).to_be_checked()

    page.get_by_role("button", name="Present").press("Enter")
    expect_the_keys_to_work(page)
    expect(page.locator(".gv-presenting")).to_be_visible()


def test_f_presents_after_a_lesson_was_picked(visit):
    page = visit("lessons", **PROJECTOR)
    with new_run(page):
        page.get_by_role("combobox", name="Lesson").click()
        page.get_by_role("option", name="2. k and").click()
    page.keyboard.press("F")
    expect(page.locator(".gv-presenting")).to_be_visible()
    page.keyboard.press("F")
    expect(page.locator(".gv-presenting")).to_have_count(0)
    page.get_by_label("Your prediction").click()
    page.keyboard.press("F")
    expect(page.locator(".gv-presenting")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.locator(".gv-caption .lesson-reveal")).to_be_visible()


def test_compare_is_readable_on_a_projector_and_follows_the_keys(visit):
    page = visit("compare?n=100", **PROJECTOR)
    with new_run(page):
        page.get_by_test_id("stSidebar").get_by_text(re.compile("^Wang.s six$")).click()
    expect_the_keys_to_work(page)
    for _ in ("in the page", "in full screen"):
        settle(page)
        assert page.get_by_label("Timeline").bounding_box()["width"] > 180
        for text in page.locator(".gv-scatter > header :is(strong, .gv-status), .gv-counter").all():
            expect(text).to_be_in_viewport(ratio=1)
        page.keyboard.press("f")
