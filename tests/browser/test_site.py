"""A site on a plain file server, under a path of its own."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from gsvis.cli import main
from gsvis.player.why import explanation
from gsvis.session.run import run_spec
from gsvis.session.spec import RunSpec
from tests.browser.driving import PLAYER, new_run, place_of, settle, state

STILL = {"reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
FITS_THE_WIDTH = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module")
def url(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/week%203/"
        server.shutdown()


def move(page, symbol, key):
    with new_run(page):
        page.get_by_role("slider", name=f"{symbol}, ").press(key)


def numbers(cells):
    return [float(cell.replace("−", "-")) for cell in cells]


def expect_the_results_of(page, methods=(), **settings):
    run = run_spec(RunSpec(n=100, **settings), methods=methods)
    assert state(page, "run").startswith(run.key)
    accuracies = [f"{one.accuracies[-1]:.1%} correct" for one in run.recordings.values()]
    expect(page.locator(".gv-scatter .gv-status")).to_have_text(accuracies)


def expect_why_as_in_the_app(page, row, **settings):
    shown = page.locator(PLAYER).evaluate("root => root.parentElement.player.state.run.why.cards")
    in_the_app = explanation(run_spec(RunSpec(n=100, **settings)), row)["cards"]
    for card, expected in zip(shown, in_the_app, strict=True):
        assert card["label"] == expected["label"]
        assert card["probability"] == pytest.approx(expected["probability"], abs=0.001)
        for one, other in zip(card["neighbors"], expected["neighbors"][:10], strict=True):
            assert one["row"] == other["row"]
            assert numbers(one["cells"]) == pytest.approx(numbers(other["cells"][-3:]), rel=0.011)


def test_each_slider_shows_pythons_run_and_the_address_holds_it(visit, url):
    page = visit(url, **STILL)
    expect(page.locator(".site-header b")).to_contain_text("ML <101>")
    page.mouse.click(*place_of(page, 20))
    expect(page.locator(".gv-why-calculation")).to_have_count(2)
    expect_why_as_in_the_app(page, 20)
    settings = {}
    for symbol, key, change in [
        ("k", "ArrowLeft", {"k": 3}),
        ("σ", "ArrowRight", {"sigma": 0.5}),
        ("r", "ArrowRight", {"r": 20.0}),
        ("a", "ArrowLeft", {"a": 0.5}),
    ]:
        move(page, symbol, key)
        expect_the_results_of(page, **(settings := settings | change))
        expect_why_as_in_the_app(page, 20, **settings)
    page.get_by_text("Show", exact=True).click()
    expect(page.get_by_label("Run past stop")).to_have_count(0)
    page.get_by_label("Eigenvectors").check()
    page.wait_for_url("**/?k=3&sigma=0.5&r=20&a=0.5&layers=edges_eigenvectors")
    page.reload()
    settle(page)
    expect_the_results_of(page, **settings)
    expect(page.locator(".gv-spectrum")).to_be_visible()


def test_a_run_that_cannot_be_had_is_named_and_never_mislabelled(visit, url):
    page = visit(f"{url}?k=4&data=blobs", **STILL)
    expect(page.get_by_role("alert")).to_contain_text("no run with k = 4, so it shows 3")
    expect(page.get_by_role("alert")).to_contain_text("cannot change data")
    page.context.set_offline(True)
    page.get_by_role("slider", name="a, ").press("ArrowLeft")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.get_by_role("slider", name="a, ")).to_have_attribute("aria-valuetext", "0.99")
    page.context.set_offline(False)
    move(page, "a", "ArrowLeft")
    expect_the_results_of(page, k=3, a=0.5)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_it_fits_a_phone_and_a_frame_in_a_course_page(visit, site, url):
    page = visit(url, **STILL, **PHONE)
    expect(page.locator(".gv-scatter canvas").first).to_be_in_viewport(ratio=1)
    assert page.evaluate(FITS_THE_WIDTH)

    frame = '<iframe src="./?embed=true" width="960" height="540"></iframe>'
    (site / "course.html").write_text(frame + '<p style="height: 2000px">')
    page = visit(f"{url}course.html", wait_for_player=False, **STILL)
    inner = page.frames[1]
    settle(inner)
    expect(inner.locator(".site-header")).to_be_hidden()
    assert inner.evaluate("document.documentElement.scrollHeight <= innerHeight")
    inner.locator(".gv-scatter canvas").first.hover()
    page.mouse.wheel(0, 200)
    page.wait_for_function("scrollY > 0")


def test_a_student_goes_through_a_lecturers_lesson(visit, url):
    page = visit(url + "lessons.html", **STILL)
    text = page.locator(".lesson-slide").first
    expect(text).to_contain_text("Is k < 6 enough </script>?")
    expect(page.locator(".lesson-slide .lesson-math")).to_be_visible()
    expect(page.locator(PLAYER)).not_to_contain_text("correct")
    page.context.set_offline(True)
    page.keyboard.press("PageDown")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.context.set_offline(False)
    page.get_by_role("button", name="B. No <i>").click()
    expect(text).to_contain_text("✗ You chose B. No <i>")
    accuracy = page.locator(".gv-scatter .gv-status").inner_text().split()[0]
    expect(text).to_contain_text(f"The graph gets {accuracy}.")

    page.keyboard.press("PageDown")
    for off, verdict in [
        (-20, "more than 5 percentage points off"),
        (-2, "is within 5 percentage points"),
    ]:
        guess = page.get_by_label("right within ±5")
        guess.fill("1,200")
        assert not guess.evaluate("input => input.checkValidity()")
        guess.fill(f"{float(accuracy[:-1]) + off:.1f} %".replace(".", ","))
        page.keyboard.press("Enter")
        expect(text).to_contain_text(verdict)
        page.keyboard.press("PageUp")

    page.goto(url + "lessons.html?lesson=rings&step=3")
    settle(page)
    expect(text.locator(".lesson-unmet")).to_be_visible()
    page.get_by_role("slider", name="k, ").fill("4")
    expect(text).to_contain_text("Goal reached")
    page.keyboard.press("f")
    page.keyboard.press("PageDown")
    expect(page.locator(".gv-caption")).to_contain_text("You reached the goal with k = 5")
    page.keyboard.press("PageDown")
    page.keyboard.press("f")
    expect(text).to_contain_text("only in the full app")
    page.go_back()
    expect(text).to_contain_text("Question 3 of 4")


def test_one_file_holds_chosen_panels_and_two_sliders(visit, tmp_path):
    out, panels = tmp_path / "run.html", ["lnp", "consistency"]
    flags = ["-n", "100", "--panels", ",".join(panels), "--stops", "k=4,20", "a=0.5,0.99"]
    assert main(["export", "--out", str(out), *flags]) == 0
    page = visit(out.as_uri(), offline=True, **STILL)
    expect_the_results_of(page, panels, k=4)
    move(page, "k", "ArrowRight")
    move(page, "a", "ArrowLeft")
    expect_the_results_of(page, panels, k=20, a=0.5)
    expect(page.locator(".gv-slider")).to_have_count(2)
