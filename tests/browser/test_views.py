"""The views that open on demand, each walked through as a user would."""

import re

from playwright.sync_api import expect

from tests.browser.driving import PLAYER, new_run, pictures, place_of, settle, state

STILL = {"reduced_motion": "reduce"}
STOP_PLACE = """(root, index) => {
    const { curves } = root.parentElement.player.rows.model;
    const box = curves.canvas.getBoundingClientRect();
    const [x, y] = curves.placeOf(index, curves.input.stepOf(index));
    return [box.left + x, box.top + y, box.right];
}"""


def show(page, name):
    page.get_by_text("Show", exact=True).click()
    page.get_by_role("checkbox", name=name).click()
    page.keyboard.press("Escape")
    settle(page)


def accuracy(page, panel):
    return float(page.locator(".gv-scatter .gv-status").nth(panel).inner_text().split("%")[0])


def drag(page, *places):
    page.mouse.move(*places[0])
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(*place, steps=3)
    page.mouse.up()


def test_a_lecturer_follows_the_maths_of_both_papers(visit):
    page = visit("?n=200", **STILL)
    before = accuracy(page, 1)
    x, y, right = page.locator(PLAYER).evaluate(STOP_PLACE, 0)
    with new_run(page):
        drag(page, (x, y), (right, y))
    expect(page).to_have_url(re.compile(r"stop_at=0\.\d+"))
    assert accuracy(page, 1) < before
    with new_run(page):
        page.locator(".gv-curves").get_by_role("button", name="Reset stop").click()
    assert accuracy(page, 1) == before

    page.get_by_label("Value of a").fill("0,875")
    with new_run(page):
        page.keyboard.press("Enter")
    page.get_by_label("Value of k").fill("500")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("k must be")
    expect(page.get_by_label("Value of k")).to_have_value("10")
    expect(page).to_have_url(re.compile(r"\?n=200&a=0.875$"))

    forms = page.locator(".gv-form > summary")
    expect(forms).to_have_text(["exact solution", "corrected"])
    forms.first.click()
    with new_run(page):
        page.get_by_role("button", name="Show as printed").click()
    expect(forms).to_have_text(["as printed", "as printed"])

    show(page, "Plots under")
    expect(page.locator(".gv-slider-plot")).to_have_count(3)
    show(page, "Prior regression")
    expect(page.locator(".gv-stacks")).to_contain_text("The true proportions50.0%50.0%")

    page.get_by_role("button", name="Why?").click()
    page.mouse.move(*place_of(page, 7))
    expect(page.get_by_role("tooltip")).to_contain_text("Point 8")
    page.mouse.click(*place_of(page, 7))
    why = page.locator(".gv-why")
    for text in ("DSML: point 8 is", "Eq. 9", "density factor", "Bayes' rule", "Each label's part"):
        expect(why).to_contain_text(text)
    why.get_by_role("button", name="Open the edge").first.click()
    expect(why.locator(".gv-why-edge").first).to_contain_text("i = #8, j = #")
    why.get_by_role("button", name="Walkers").first.click()
    expect(why).to_contain_text("2,000 of 2,000 ended")
    expect(why).to_contain_text("No random walk gives this method's scores")


def test_an_analyst_finds_out_why_real_data_goes_wrong_and_labels_more(visit):
    page = visit("?data=iris&sigma=0.01", **STILL)
    expect(page.locator(".gv-hint")).to_contain_text("shows a t-SNE")
    expect(page.locator(".gv-remark").first).to_contain_text("nearest label")
    with new_run(page):
        page.get_by_role("button", name="Try σ = auto").first.click()
    expect(page).to_have_url(re.compile(r"\?data=iris$"))

    show(page, "Confusion matrix")
    cell = page.get_by_role("button", name="49 of class setosa predicted as setosa").first
    before = pictures(page)
    cell.click()
    assert pictures(page)[0] != before[0]
    page.keyboard.press("Home")
    expect(page.get_by_role("button", name="49 of class setosa predicted as no")).to_have_count(2)
    page.keyboard.press("End")

    show(page, "Suggest a point")
    with new_run(page):
        page.get_by_role("button", name="Give it its true class").click()
    history = "(root) => [...root.parentElement.player.state.accuracyHistory.keys()]"
    assert page.locator(PLAYER).evaluate(history) == [3, 4]

    page.get_by_role("button", name="Find").click()
    settle(page)
    xs, ys = zip(*(place_of(page, row) for row in range(50)), strict=True)
    left, right, top, bottom = min(xs) - 4, max(xs) + 4, min(ys) - 4, max(ys) + 4
    drag(page, (left, top), (right, top), (right, bottom), (left, bottom))
    expect(page.locator(".gv-found")).to_contain_text("50 points")
    unlabelled = state(page, "run")
    with new_run(page):
        page.get_by_role("button", name="Label all").click()
    expect(page).to_have_url(re.compile(r"clicks=0\.0_1\.0_.*_49\.0"))
    with new_run(page):
        page.get_by_role("button", name="Undo").click()
    assert state(page, "run") == unlabelled
