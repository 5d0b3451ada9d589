"""Helpers that start the app and operate its page as a user would."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager

PLAYER = '[data-testid="gsvis-player"]'
CURRENT = ':not([data-stale="true"] *)'
"""During a rerun, Streamlit shows an element that has moved or has a new key twice."""
FILE_INPUT = f"input[type=file]{CURRENT}"
GSVIS = (sys.executable, "-m", "gsvis", "--no-browser", "--port")
PLACE_OF = """(root, [row, panel]) => {
    const { scatters, state } = root.parentElement.player;
    const box = scatters[panel].canvas.getBoundingClientRect();
    const [x, y] = scatters[panel].input.positionOf(state.run.rows.indexOf(row));
    return [box.left + x, box.top + y];
}"""


@contextmanager
def running_server(command=GSVIS, **options):
    """Yields the address and the process. The command ends where the port is to follow."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL, **options)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)) or process.poll() is not None:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


@contextmanager
def running_app(command=GSVIS, **options):
    with running_server(command, **options) as (url, _):
        yield url


def settle(page):
    """Waits until the player has painted a run and has no events in flight."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_selector(f'{PLAYER}[data-run][data-busy="false"]', timeout=90_000)


def visit_with(visit, script, url, wait_for_player=True):
    """Opens `url` with a script that runs before the page's own, after each reload too."""
    page = visit("about:blank#://", wait_for_player=False, reduced_motion="reduce")
    page.add_init_script(script)
    page.goto(url)
    if wait_for_player:
        settle(page)
    return page


def state(page, name):
    return page.locator(PLAYER).get_attribute(f"data-{name}")


@contextmanager
def new_run(page):
    """What is done inside must lead to another run being painted."""
    before = state(page, "run")
    yield
    page.wait_for_selector(f'{PLAYER}:not([data-run="{before}"])', timeout=90_000)
    settle(page)


def pictures(page):
    """The pixels of each canvas."""
    settle(page)
    return page.locator(f"{PLAYER} canvas:visible").evaluate_all(
        "all => all.map(c => c.toDataURL())"
    )


def place_of(page, row, panel=0):
    """Where a row of the data is on the screen."""
    return page.locator(PLAYER).evaluate(PLACE_OF, [row, panel])


def wait_for_reruns(page):
    page.wait_for_function(
        """!window.gsvisAddress?.reports.get(gsvisAddress.component.data.owner)
        && document.querySelector('[data-test-script-state="notRunning"]')"""
    )


def download(page, control):
    """The file's bytes. A rerun would cancel a file that Streamlit makes only on the click."""
    wait_for_reruns(page)
    with page.expect_download() as started:
        control.click()
    return started.value.path().read_bytes()


def upload(page, name, text, within="stSidebar"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_test_id(within).locator(FILE_INPUT).set_input_files(file)
