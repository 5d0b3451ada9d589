"""The page in headless Chromium: how soon the picture follows a slider or a click.

    python -m benchmarks.page [POINTS ...]

The peer is an empty Streamlit app with the same options, timed from a button to its new text. The
timeline is at its end, so the first picture is a method's result, not the first step of its
animation. Without POINTS, it also measures a visitor who abandons heavy runs.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.driving import PLAYER, place_of, running_app, running_server, settle

EMPTY_APP = """
import streamlit as st
from gsvis.app.server import OPTIONS

def main():
    st.button("Again")
    st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    st.text(st.session_state["runs"])

import sys
st.App(main).run(config=OPTIONS | {"server.port": int(sys.argv[-1]), "server.headless": True})
"""

# Both clocks stop in the frame that shows the result.
TIME_EMPTY_RERUN = """async () => {
    const text = () => document.querySelector('[data-testid="stText"]').textContent;
    const [before, start] = [text(), performance.now()];
    document.querySelector('[data-testid="stButton"] button').click();
    while (text() === before) await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""

# From the next gesture to its first picture, to the final picture of all panels, and to all frames.
START_CLOCK = """(root) => {
    const { state } = root.parentElement.player;
    const before = root.dataset.run;
    let start, first, final;
    for (const type of ["input", "pointerup"])
        addEventListener(type, () => (start ??= performance.now()), { capture: true, once: true });
    window.clock = new Promise((done, fail) => {
        setTimeout(() => fail(Error("no complete picture within a minute")), 60_000);
        const observer = new MutationObserver(() => {
            if (root.dataset.run === before) return;
            first ??= performance.now() - start;
            if (state.run.hasLastFrame) final ??= performance.now() - start;
            if (state.run.progress) return;
            observer.disconnect();
            done([first, final, performance.now() - start]);
        });
        observer.observe(root, { subtree: true, attributes: true });
    });
}"""

MOVE = """(slider, position) => {
    slider.value = position;
    for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
}"""

# From end to end, at 60 new positions a second.
DRAG = """async (slider) => {
    const root = slider.closest("[data-run]");
    const pictures = new Set();
    const observer = new MutationObserver(() => pictures.add(root.dataset.run));
    observer.observe(root, { attributeFilter: ["data-run"] });
    slider.dispatchEvent(new Event("pointerdown"));
    const start = performance.now();
    while (true) {
        const position = 1 + Math.floor(((performance.now() - start) * 60) / 1000);
        if (position > slider.max) break;
        if (position !== slider.valueAsNumber) {
            slider.value = position;
            slider.dispatchEvent(new Event("input"));
        }
        await new Promise(requestAnimationFrame);
    }
    slider.dispatchEvent(new Event("pointerup"));
    return (1000 * pictures.size) / (performance.now() - start);
}"""

FRAMES_TO_REVISIT = """async (slider, position) => {
    const root = slider.closest("[data-run]");
    const before = root.dataset.run;
    slider.value = position;
    slider.dispatchEvent(new Event("input"));
    let frames = 0;
    for (; root.dataset.run === before; frames++) await new Promise(requestAnimationFrame);
    return frames;
}"""

COUNT_FRAMES = """async () => {
    const root = document.querySelector('[data-testid="gsvis-player"]');
    await new Promise(requestAnimationFrame);
    let [frames, start] = [0, performance.now()];
    while (performance.now() - start < 5000) {
        await new Promise(requestAnimationFrame);
        if (root.dataset.playing !== "true") throw Error("the player stopped");
        frames++;
    }
    return (1000 * frames) / (performance.now() - start);
}"""

FETCH_NOTHING_AHEAD = "(root) => { root.parentElement.transport.live.movesToPrefetch = () => []; }"

POSITIONS = {
    "k": (8, 14, 5, 17, 11),
    "σ": (19, 25, 16, 28, 22),
    "r": (3, 6, 9, 12, 15),
    "a": (13, 22, 16, 25, 19),
}
CLICKED_ROWS = (7, 250, 30, 300, 120)
VIEWPORT = {"width": 1366, "height": 768}


def empty_rerun(browser):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "empty.py"
        script.write_text(EMPTY_APP)
        with running_app([sys.executable, str(script)]) as url:
            page = browser.new_page(viewport=VIEWPORT)
            page.goto(url)
            page.get_by_test_id("stText").wait_for()
            times = [timed(page, TIME_EMPTY_RERUN) for _ in range(20)]
            page.close()
    return statistics.median(times)


def timed(page, script, argument=None):
    page.wait_for_timeout(400)
    return page.evaluate(script, argument)


def slider(page, symbol):
    return page.locator(f'{PLAYER} input[aria-label^="{symbol},"]')


def open_at_the_end(page, url):
    page.goto(url)
    settle(page)
    page.keyboard.press("End")


def time_gesture(page, control, value):
    page.wait_for_timeout(400)
    page.locator(PLAYER).evaluate(START_CLOCK)
    if control == "Label":
        page.mouse.click(*place_of(page, value))
    else:
        slider(page, control).evaluate(MOVE, value)
    times = page.evaluate("clock")
    settle(page)
    return times


def measure(page, url, points):
    """For each control, the median times to the first picture, the final one and all frames."""
    times, revisits = [], []
    for control, values in (POSITIONS | {"Label": CLICKED_ROWS}).items():
        open_at_the_end(page, f"{url}/?n={points}")
        page.locator(PLAYER).evaluate(FETCH_NOTHING_AHEAD)
        moves = [time_gesture(page, control, v) for v in values[: 5 if points <= 5000 else 3]]
        times.append([statistics.median(column) for column in zip(*moves, strict=True)])
        if control in POSITIONS:
            revisits.append(slider(page, control).evaluate(FRAMES_TO_REVISIT, values[0]))
    page.keyboard.press("Space")
    return times, max(revisits), page.evaluate(COUNT_FRAMES)


def drag_rates(page, url, seconds_of_pointing=0):
    """On new data each time. While the pointer rests on a slider, its stops are fetched ahead."""
    for seed, symbol in enumerate(POSITIONS, 1 + 10 * seconds_of_pointing):
        page.mouse.move(0, 0)
        open_at_the_end(page, f"{url}/?seed={seed}")
        page.wait_for_timeout(1500)  # Streamlit is still loading its own scripts
        if seconds_of_pointing:
            slider(page, symbol).hover()
            page.wait_for_timeout(1000 * seconds_of_pointing)
        yield f"{symbol} {slider(page, symbol).evaluate(DRAG):.0f}"


def abandon(browser, url, server, empty):
    """Change the data 12 times at 200,000 points and k = 50, and close the tab."""
    other, page = (browser.new_page(viewport=VIEWPORT) for _ in range(2))
    open_at_the_end(other, f"{url}/?seed=9")
    page.goto(f"{url}/?k=50&n=200000")
    page.locator(PLAYER).wait_for(timeout=90_000)
    page.get_by_text("More about the data").click()
    peak, waits = 0, []
    for position in range(1, 13):
        page.get_by_role("slider", name="Noise").press("ArrowRight")
        waits.append(time_gesture(other, "a", position)[0])
        peak = max(peak, server.memory_info().rss)
    page.close()
    closed = time.monotonic()
    while server.cpu_percent(0.1) > 20 and time.monotonic() < closed + 60:
        peak = max(peak, server.memory_info().rss)
    print(
        f"\nAbandoned runs: the server peaks at {peak / 2**20:,.0f} MB, and is idle "
        f"{time.monotonic() - closed:.1f} s after the tab closes. Another visitor's move of a "
        f"takes at most {max(waits) / empty:.1f}× ({max(waits):,.0f} ms) meanwhile."
    )


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        empty = empty_rerun(browser)
        print(
            f"An empty rerun takes {empty:.0f} ms. In brackets: first picture; final; all frames.\n"
        )
        columns = ["Points", *POSITIONS, "Label", "Frames to revisit", "Frames a second"]
        print("|", " | ".join(columns), "|\n" + "|---:" * len(columns) + "|")
        with running_app() as url:
            page = browser.new_page(viewport=VIEWPORT)
            for points in map(int, sys.argv[1:] or (400, 5000, 50_000)):
                times, revisit, frames = measure(page, url, points)
                cells = (f"{a / empty:.1f}× ({a:,.0f}; {b:,.0f}; {c:,.0f} ms)" for a, b, c in times)
                print(
                    f"| {points:,} | {' | '.join(cells)} | {revisit} | {frames:.0f} |", flush=True
                )
            print("\nNew pictures a second in a drag:", ", ".join(drag_rates(page, url)))
            print("After 2 seconds of pointing at the slider:", ", ".join(drag_rates(page, url, 2)))
            page.close()
        if not sys.argv[1:]:
            with running_server() as (url, process):
                abandon(browser, url, psutil.Process(process.pid), empty)


if __name__ == "__main__":
    main()
