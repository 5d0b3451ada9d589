"""Back, Forward and the menu, used again before the server has answered."""

from playwright.sync_api import expect

from tests.browser.driving import settle, visit_with, wait_for_reruns

SLOW_CONNECTION = """window.delay = window.unsent = 0;
let queue = Promise.resolve();
window.WebSocket = class extends WebSocket {
    send(data) {
        const copy = data.slice();
        unsent += 1;
        queue = queue
            .then(() => new Promise((done) => setTimeout(done, delay)))
            .then(() => super.send(copy))
            .finally(() => (unsent -= 1));
    }
};"""


def open_slowly(visit, url):
    page = visit_with(visit, SLOW_CONNECTION, url, wait_for_player=False)
    page.wait_for_function("history.state?.gsvis")
    return page


def wait_for_answers(page):
    page.evaluate("delay = 0")
    page.wait_for_function("!unsent")
    wait_for_reruns(page)


def test_back_to_the_last_figure_keeps_the_connection(visit, app_url):
    """The rerun for Back and the one for its report overlap, and both use the browser's cache."""
    page = open_slowly(visit, f"{app_url}/papers?figure=he-1")
    wait_for_answers(page)
    page.get_by_role("radio", name="He 2").click()
    page.wait_for_url("**/papers?figure=he-2")
    wait_for_answers(page)
    page.evaluate("delay = 900")
    page.go_back()
    expect(page.get_by_role("radio", name="He 1")).to_be_checked()
    wait_for_answers(page)
    page.get_by_role("radio", name="He 3").click()
    page.wait_for_url("**/papers?figure=he-3")


def test_going_back_two_pages_at_once_keeps_the_way_forward(visit, app_url):
    page = open_slowly(visit, f"{app_url}/steps?k=3")
    page.get_by_role("link", name="Papers").click()
    page.wait_for_url("**/papers?figure=he-1")
    page.get_by_role("link", name="Explore").click()
    page.wait_for_function("location.pathname === '/' && history.state?.gsvis")
    wait_for_answers(page)
    entries = page.evaluate("navigation.entries().map((entry) => entry.url)")

    page.evaluate("delay = 900")
    page.go_back()
    page.go_back()
    expect(page.get_by_role("slider", name="k, neighbours")).to_have_value("3")
    expect(page.get_by_role("button", name="Save and share")).to_have_count(0)
    wait_for_answers(page)
    assert page.url.endswith("/steps?k=3")
    assert page.evaluate("navigation.entries().map((entry) => entry.url)") == entries


def test_the_menu_just_after_back_leaves_the_other_pages_state_alone(visit, app_url):
    page = open_slowly(visit, f"{app_url}/steps?k=3")
    page.get_by_role("link", name="Explore").click()
    settle(page)
    page.get_by_role("slider", name="k, neighbours").press("ArrowRight")
    page.wait_for_url("**/?k=11")
    wait_for_answers(page)

    page.evaluate("delay = 900")
    page.go_back()
    page.get_by_role("link", name="Step by step").click()
    expect(page.get_by_role("navigation", name="Stages")).to_be_visible()
    wait_for_answers(page)
    expect(page).to_have_url(f"{app_url}/steps?k=3")


def test_the_answer_to_one_change_does_not_undo_the_next(visit, app_url):
    page = open_slowly(visit, f"{app_url}/compare?n=50")
    settle(page)
    wait_for_answers(page)
    page.evaluate("delay = 900")
    page.get_by_text("He's three").click()
    page.get_by_test_id("stSidebar").get_by_text("As printed", exact=True).click()
    page.wait_for_url("**solve=paper**")
    wait_for_answers(page)
    expect(page.get_by_role("switch", name="As printed")).to_be_checked()
    page.get_by_role("tab", name="Sweep").click()
    page.wait_for_url("**tab=sweep**")
    assert "solve=paper" in page.url


def test_an_edited_example_outlasts_a_page_that_is_left_before_it_is_drawn(visit, app_url):
    page = open_slowly(visit, f"{app_url}/steps")
    k = page.get_by_role("slider", name="k, neighbours")
    k.press("ArrowRight")
    page.wait_for_url("**/steps?k=3")
    wait_for_answers(page)

    page.evaluate("delay = 900")
    page.get_by_role("link", name="Papers").click()
    expect(k).to_have_count(0)
    page.get_by_role("link", name="Step by step").click()
    assert k.input_value() == "3"  # at once, since an edit would start from what is shown
