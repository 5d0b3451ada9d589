"""The animation as a video and as a GIF, decoded again."""

import base64
import io
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from gsvis.cli import main
from tests.browser.driving import pictures, state

LAST_FRAME = """async (data) => {
    const video = document.createElement("video");
    const next = (type) => new Promise((done) => video.addEventListener(type, done));
    video.src = URL.createObjectURL(await (await fetch(`data:video/webm;base64,${data}`)).blob());
    await next("loadeddata");
    video.currentTime = video.duration - 0.03;
    // "seeked" can come before the frame is there to be drawn.
    const nextFrame = () => new Promise((done, fail) => {
        video.requestVideoFrameCallback((_, frame) => done(frame));
        setTimeout(() => fail(Error("no frame within a minute")), 60_000);
    });
    while ((await nextFrame()).mediaTime === 0);
    const size = { width: video.videoWidth, height: video.videoHeight };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(video, 0, 0);
    return [video.duration, canvas.toDataURL()];
}"""


@pytest.fixture
def page(visit, tmp_path):
    out = tmp_path / "run.html"
    flags = ["-n", "150", "-a", "0.8", "--panels", "consistency", "--layers", "none"]
    assert main(["export", "--out", str(out), *flags]) == 0
    page = visit(out.as_uri(), viewport={"width": 480, "height": 700}, reduced_motion="reduce")
    page.keyboard.press("+")
    page.keyboard.press("+")
    return page


@contextmanager
def busy_cores():
    """For the block, but never more than five seconds."""
    spin = "import time; end = time.time() + 5\nwhile time.time() < end: pass"
    processes = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def save(page, name):
    page.get_by_text("Show", exact=True).click()
    with page.expect_download(timeout=120_000) as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def image_of(data_url):
    return Image.open(io.BytesIO(base64.b64decode(data_url.partition(",")[2])))


def on_screen(page, key):
    page.keyboard.press(key)
    return image_of(pictures(page)[0])


def difference(frame, panel):
    """The mean over the panel, which has a band of text above it and one below."""
    top = (frame.height - panel.height) // 2
    shown = np.asarray(frame.convert("RGB"), float)[top : top + panel.height, : panel.width]
    return np.abs(shown - np.asarray(panel.convert("RGB"))).mean()


def test_a_video_ends_on_the_last_step_although_the_machine_is_busy(page):
    first, last = on_screen(page, "Home"), on_screen(page, "End")
    frames = int(page.get_by_label("Timeline").get_attribute("max"))
    page.evaluate("setTimeout(() => { for (const t = Date.now(); Date.now() < t + 1200; ); }, 700)")
    with busy_cores():
        video = save(page, "Save video")
    seconds, end = page.evaluate(LAST_FRAME, base64.b64encode(video).decode())
    assert seconds == pytest.approx(min(frames, 10) / 4 + 2, abs=0.1)
    assert difference(image_of(end), last) < difference(image_of(end), first) / 2


def test_a_gif_has_every_frame_and_leaves_the_timeline_where_it_was(page):
    last, first = on_screen(page, "End"), on_screen(page, "Home")
    gif = Image.open(io.BytesIO(save(page, "Save GIF")))
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    assert len(frames) == int(page.get_by_label("Timeline").get_attribute("max")) + 1
    assert difference(frames[0], first) < 0.5 < difference(frames[0], last)
    assert difference(frames[-1], last) < 0.5
    assert (gif.info["loop"], gif.info["duration"]) == (0, 2000)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert state(page, "step") == "0"
