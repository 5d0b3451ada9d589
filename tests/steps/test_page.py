"""Step by step in a real browser."""

import math
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from gsvis import reference
from gsvis.site.frame import SiteFrame
from gsvis.site.steps import steps_page
from gsvis.steps.example import Example
from gsvis.steps.payload import WALKTHROUGHS

TABLE = """(figure) => [...figure.querySelectorAll("tr")].slice(1).map((row) =>
    [...row.querySelectorAll("td")].map((cell) => Number(cell.textContent.replaceAll("−", "-"))))"""

# Points at the third row of each matrix, and writes each equation shown as Python.
EQUATIONS = """async (root) => {
    const python = (node) => {
        const parts = [...node.children].map(python);
        if (node.localName === "mfrac") return `((${parts[0]}) / (${parts[1]}))`;
        if (node.localName === "msup") return `${parts[0]} ** (${parts[1]})`;
        if (node.localName === "msqrt") return `(${parts.join("")}) ** 0.5`;
        const isScientific = node.children[1]?.textContent === "×";
        return isScientific ? `(${parts.join("")})` : parts.join("") || node.textContent;
    };
    const equations = [];
    for (const table of root.querySelectorAll("table")) {
        for (const cell of (table.rows[3] ?? table.rows[1]).querySelectorAll("td")) {
            cell.dispatchEvent(new Event("pointermove"));
            await new Promise(requestAnimationFrame);
            const sides = root.querySelectorAll("[data-role=numbers], [data-role=value]");
            if (sides.length === 2) equations.push([...sides].map(python));
        }
    }
    return equations;
}"""

NO_SOCKET = """WebSocket = new Proxy(WebSocket, {construct: (Socket, [url, ...rest]) =>
    new Socket(`${url}`.replace("gsvis-player/", "gsvis-player/refused"), ...rest)})"""


def open_steps(visit, address="steps", **options):
    return settled(visit(address, wait_for_player=False, **options))


def settled(page):
    page.wait_for_selector('.gv-steps[data-busy="false"]', timeout=90_000)
    return page


def table(page, name):
    return np.squeeze(settled(page).locator(f'[data-matrix="{name}"]').evaluate(TABLE))


def cell(page, name, i, j):
    return page.locator(f'[data-matrix="{name}"] [data-i="{i}"][data-j="{j}"]')


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def evaluate(text):
    for shown, python in zip("−·×≤[]", ["-", "*", "*", "<=", "(", ")"], strict=True):
        text = text.replace(shown, python)
    text = text.replace("|", "abs(", 1).replace("|", ")")
    return eval(text, {"exp": math.exp, "max": lambda *values: max(values)})


def expected_tables(example):
    X, y = example.points, example.labels
    if example.method == "generative":
        stages = reference.generative(X, y, example.sigma)
        return stages | {"stop": stages["stop_steps"], "regression": stages["regression_priors"]}
    settings = example.model_dump(include={"k", "sigma", "r", "a"})
    stages = reference.dsml(X, y, **settings, solve="paper")
    exact = reference.dsml(X, y, **settings)["F"]
    return stages | {"d": reference.distances(X), "F_printed": stages["F"], "F_exact": exact}


@pytest.mark.parametrize(
    "example",
    [
        Example(k=3, r="auto", t=3),
        Example(method="generative", labels=(0, -1, 0, -1, -1, -1, 1), t=2),
    ],
    ids=WALKTHROUGHS,
)
def test_a_clicker_walks_through_numbers_that_are_right_and_add_up(visit, example):
    page = open_steps(visit, f"steps?{urlencode(example.to_query())}")
    expected, compared, equations = expected_tables(example), set(), []
    for stage in WALKTHROUGHS[example.method].stages:
        expect(page.locator(".gv-steps header")).to_contain_text(stage.source)
        for name in set(stage.shown.replace("/", " ").split()) & set(expected):
            shown = table(page, name)[: len(expected[name])]
            assert_allclose(shown, expected[name][: len(shown)], atol=5.1e-4, err_msg=name)
            compared.add(name)
        equations += page.locator(".gv-steps").evaluate(EQUATIONS)
        page.keyboard.press("PageDown")
    assert set(expected) - compared <= {"F", "stop_steps", "regression_priors"}
    assert len(equations) > 50
    for with_numbers, value in equations:
        result = pytest.approx(evaluate(value), rel=3e-3, abs=1e-4)
        assert float(evaluate(with_numbers)) == result, with_numbers


def test_pointing_editing_and_links(visit):
    page = open_steps(visit, "steps?stage=W")
    cell(page, "W", 4, 6).hover()
    expect(page.locator('.gv-steps-picture [data-lit="4,6"]')).to_have_count(1)
    expect(cell(page, "G", 4, 6)).to_have_attribute("data-lit", "input")
    cell(page, "W", 0, 1).click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".gv-steps-worked")).to_contain_text("edge from 1 to 3")
    page.mouse.move(*sum(centre(page, f'[data-point="{i}"] circle') for i in (3, 4)) / 2)
    expect(page.locator('nav [data-lit="4,3"]')).to_have_count(6)  # d, N, E, G, W and S

    before, start = table(page, "W"), centre(page, '[data-point="3"] circle')
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*start + 40, steps=4)
    assert not np.allclose(table(page, "W"), before)  # before the button is released
    assert_allclose(centre(page, '[data-point="3"] circle'), start + 40, atol=1.5)
    page.mouse.up()
    for name in ("Add point", "−"):
        page.get_by_role("button", name=name, exact=True).click()
    page.locator('[data-point="0"]').press("Delete")
    expect(page.locator(".gv-steps-hint")).to_contain_text("only label +")
    page.locator('[data-point="1"]').press("Delete")
    page.get_by_label("Value of σ").fill("0.77")
    page.keyboard.press("Enter")

    page.wait_for_url("**/*sigma=0.77*")
    example = Example.from_query(dict(parse_qsl(urlsplit(page.url).query)))
    assert example.labels == (0, -1, -1, -1, -1, 1, 1)
    W = expected_tables(example)["W"]
    assert_allclose(table(page, "W"), W, atol=5.1e-4)
    for name in ("Papers", "Step by step"):
        page.get_by_role("link", name=name).click()
        expect(page.locator(".gv-steps")).to_have_count(int(name != "Papers"))
    assert_allclose(table(page, "W"), W, atol=5.1e-4)
    page.wait_for_url("**/*sigma=0.77*")
    page.reload()
    settled(page).get_by_text("Copy", exact=True).click()
    page.get_by_role("button", name="NumPy").click()
    assert_allclose(eval(page.get_by_label("Copied text").input_value()), W, atol=1e-7)
    page.get_by_role("button", name="Reset").click()
    page.wait_for_url("**/steps?stage=W")
    page.go_back()
    expect(page.get_by_label("Value of σ")).to_have_value("0.77")
    assert_allclose(table(page, "W"), W, atol=5.1e-4)


def test_a_finger_drags_on_a_phone_whose_host_passes_no_socket(visit):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    page = visit("_stcore/health", wait_for_player=False, **phone)
    page.add_init_script(NO_SOCKET)
    page.goto(page.url.replace("_stcore/health", "steps"))
    before, (x, y) = table(page, "d"), centre(page, '[data-point="3"] circle')
    touch = page.context.new_cdp_session(page)
    for kind, points in ("Start", [y]), ("Move", [y - 30]), ("Move", [y - 60]), ("End", []):
        fingers = [{"x": x, "y": height} for height in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    page.wait_for_url("**/*y=*")
    assert table(page, "d")[3, 4] > before[3, 4] + 0.5
    cell(page, "d", 3, 4).tap()
    expect(page.locator(".gv-steps-worked")).to_contain_text("points 4 and 5")
    assert page.locator(".gv-steps").evaluate("root => root.scrollWidth <= root.clientWidth")


def test_the_static_site_has_the_page_at_fixed_stops(browser, tmp_path):
    (path := tmp_path / "steps.html").write_text(steps_page(SiteFrame("gsvis", {})), "utf-8")
    assert path.stat().st_size < 1e6
    page = browser.new_page()
    page.goto(f"{path.as_uri()}?stage=S&sigma=0.6&r=auto")
    expect(page.locator(".gv-steps-hint")).to_contain_text("shows 0.5")
    page.get_by_label("k, neighbours").press("ArrowRight")
    expected = expected_tables(Example(k=3, sigma=0.5, r="auto"))
    assert_allclose(table(page, "S"), expected["S"], atol=5.1e-4)
    assert page.url.endswith("?stage=S&k=3&sigma=0.5&r=auto")
    page.close()
