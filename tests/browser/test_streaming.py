"""The player's socket: previews, its cache, other hosts, and a dropped connection."""

import re
import sys

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from gsvis.session.run import plan_spec
from gsvis.session.spec import RunSpec
from tests.browser.driving import PLAYER, new_run, running_app, state, visit_with
from tests.conftest import ROOT

KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) {
        super(url, ...rest);
        if (/gsvis-player/.test(url)) sockets.push(this);
    }
};"""
MISDIRECT_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) { super(`${url}`.replace("gsvis-player", "elsewhere"), ...rest); }
};"""


def slider(page, symbol):
    return page.get_by_role("slider", name=re.compile(f"^{symbol},"))


def test_a_drag_keeps_the_step_and_reaches_the_address_only_when_it_ends(visit):
    page = visit("?data=wine&picture=pca", reduced_motion="reduce")
    steps = page.locator(PLAYER).evaluate("root => root.parentElement.player.state.timeline.steps")
    step = min(step for step in steps if step >= 130)
    page.get_by_role("slider", name="Timeline").fill(str(steps.index(step)))
    box = slider(page, "a").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.8 * box["width"], y)
    page.mouse.down()
    with new_run(page):
        page.mouse.move(box["x"] + 5, y)
    assert int(state(page, "step")) < step
    assert page.url.endswith("?data=wine&picture=pca")
    with new_run(page):
        page.mouse.move(box["x"] + box["width"], y)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"\?data=wine&picture=pca&a=0.999$"))
    assert step < steps[-1]
    expect(page.locator(PLAYER)).to_have_attribute("data-step", str(step))


def test_pointing_at_a_slider_fetches_its_stops_and_changes_nothing(visit, app_url):
    page = visit_with(visit, KEEP_SOCKETS, f"{app_url}/?n=100")
    first = state(page, "run")
    slider(page, "r").hover()
    live = f"document.querySelector('{PLAYER}').parentElement.transport.live"
    page.wait_for_function(f"{live}.cache.runs.size > 10")
    assert (state(page, "run"), page.url) == (first, f"{app_url}/?n=100")
    shown_at_once = slider(page, "r").evaluate(
        """async (input) => {
            sockets[0].close();
            input.value = 6;
            input.dispatchEvent(new Event("input"));
            await new Promise(requestAnimationFrame);
            return input.closest("[data-run]").dataset.run;
        }"""
    )
    assert shown_at_once.startswith(plan_spec(RunSpec(n=100, r=1.5), wait_for_picture=False).key)


def test_visited_and_neighbouring_stops_need_no_server_and_a_socket_reconnects(visit, app_url):
    page = visit_with(visit, KEEP_SOCKETS, app_url)
    first = state(page, "run")
    with new_run(page):
        slider(page, "k").press("ArrowRight")
    live = f"document.querySelector('{PLAYER}').parentElement.transport.live"
    page.wait_for_function(f"{live}.movesToPrefetch().every(({{ value }}) => value !== 12)")
    shown_at_once = slider(page, "k").evaluate(
        """async (input) => {
            sockets[0].close();
            const shown = [];
            for (const k of [12, 10]) {
                input.value = k;
                input.dispatchEvent(new Event("input"));
                await new Promise(requestAnimationFrame);
                shown.push(input.closest("[data-run]").dataset.run);
            }
            return shown;
        }"""
    )
    assert shown_at_once[0].startswith(plan_spec(RunSpec(k=12)).key)
    assert shown_at_once[1] == first
    with new_run(page):
        slider(page, "k").fill("4")
    assert page.evaluate("sockets.length") == 2


def test_reruns_carry_the_pictures_where_the_socket_cannot_open(visit, app_url):
    page = visit_with(visit, MISDIRECT_SOCKET, app_url)
    with new_run(page):
        slider(page, "k").press("ArrowRight")
    assert state(page, "run") == state(visit("?k=11"), "run")


def test_the_socket_refuses_an_unknown_token(app_url):
    with pytest.raises(InvalidStatus, match="403"):
        connect(app_url.replace("http", "ws") + "/gsvis-player/unknown", proxy=None)


def test_streamlit_run_serves_the_socket_behind_a_base_url_path(visit):
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.headless=true"]
    with running_app([*command, "--server.baseUrlPath=class/ssl", "--server.port"]) as url:
        page = visit_with(visit, KEEP_SOCKETS, f"{url}/class/ssl/compare")
        with new_run(page):
            slider(page, "a").press("ArrowLeft")
        [(address, is_open)] = page.evaluate("sockets.map(s => [s.url, s.readyState === s.OPEN])")
        assert is_open and "/class/ssl/" in address
