"""Exports, and workspaces, as files that really open."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

import gsvis
from gsvis.cli import main
from tests.browser.driving import (
    PLAYER,
    download,
    new_run,
    pictures,
    place_of,
    settle,
    state,
    upload,
)


def test_an_exported_animation_plays_offline(visit, tmp_path):
    out = tmp_path / "run.html"
    assert main(["export", "--out", str(out), "--data", "circles", "-k", "8"]) == 0
    page = visit(out.as_uri(), offline=True)
    first = pictures(page)
    expect(page.locator(PLAYER)).to_contain_text("Circles: k = 8")
    page.keyboard.press("End")
    assert all(now != before for now, before in zip(pictures(page), first, strict=True))


def test_a_notebook_shows_a_fitted_estimator_with_its_class_names_as_text(visit, tmp_path):
    X, y, _ = gsvis.make_data(n=60)
    names = [["</script><i>", '"&amp;', None][label] for label in y]
    out = tmp_path / "cell.html"
    out.write_text(gsvis.show(gsvis.Generative().fit(X, names))._repr_html_(), encoding="utf-8-sig")
    frame = visit(out.as_uri(), wait_for_player=False).frame_locator("iframe")
    expect(frame.locator(f"{PLAYER}[data-run] .gv-legend")).to_have_text('"&amp;</script><i>')


def test_panels_save_as_png_and_vector_svg_under_names_of_their_own(visit):
    page = visit("?n=100")
    page.keyboard.press("End")
    for kind in ("scatter", "density", "curves"):
        figure = page.locator(f".gv-{kind}").first
        figure.hover()
        assert download(page, figure.get_by_role("button", name="PNG")).startswith(b"\x89PNG")
        svg = ElementTree.fromstring(download(page, figure.get_by_role("button", name="SVG")))
        tags = [element.tag.rpartition("}")[2] for element in svg.iter()]
        assert set(tags) == {"svg", "g", "path", "text"}
        assert tags.count("path") > (10 if kind == "curves" else 100)
    names = set()
    for figure in page.locator(".gv-density:visible").all():
        figure.hover()
        with page.expect_download() as started:
            figure.get_by_role("button", name="SVG").click()
        names.add(started.value.suggested_filename)
    assert len(names) == 2


def test_a_workspace_with_an_upload_opens_for_another_visitor(visit):
    page = visit("?k=7")
    with new_run(page):
        page.get_by_role("button", name="Try the sample CSV").first.click()
    with new_run(page):
        page.mouse.click(*place_of(page, 7))
    page.get_by_role("button", name="Save and share").click()
    saved = download(page, page.get_by_role("button", name=re.compile("Workspace$")))

    other = visit()
    other.get_by_role("button", name="Save and share").click()
    expect(other.get_by_text("Open a workspace")).to_be_in_viewport(ratio=1)
    with new_run(other):
        upload(other, "saved.json", saved.decode(), within="stDialog")
    settle(other)
    assert state(other, "run") == state(page, "run")
