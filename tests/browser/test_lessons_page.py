from playwright.sync_api import expect

from gsvis.cli import main
from tests.browser.driving import CURRENT, FILE_INPUT, PLAYER, new_run, place_of, settle
from tests.lessons.conftest import EXAMPLE
from tests.lessons.test_lesson_file import BIRDS, with_birds

TEXT = ".st-key-lesson-top"
OVERFLOW = "e => Math.max(e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth)"


def press(page, name):
    with new_run(page):
        page.get_by_role("button", name=name).click()


def answer(page, number):
    page.locator(f".st-key-lesson-number input{CURRENT}").fill(str(number))
    page.keyboard.press("Enter")


def test_a_student_predicts_tries_reloads_and_carries_the_run_to_the_explorer(visit):
    page = visit("lessons?lesson=neighbours&step=1", reduced_motion="reduce")
    status, text = page.locator(".gv-scatter .gv-remark").first, page.locator(TEXT)
    expect(status).not_to_contain_text("unreached")
    with new_run(page):
        answer(page, 5)
    expect(text).to_contain_text("You said 5")
    unreached = page.locator(".lesson-reveal").first.inner_text().split()[0]
    expect(status).to_contain_text(f"{unreached} unreached")
    assert page.get_by_test_id("stMain").evaluate(OVERFLOW) == 0

    with new_run(page):
        page.get_by_role("slider", name="k, neighbours").press("ArrowRight")
    expect(text.locator(".lesson-numbers")).to_contain_text(unreached)
    expect(text.locator(".lesson-reveal")).to_have_count(0)
    page.reload()
    expect(text.locator(".lesson-numbers")).to_contain_text("k34")
    page.get_by_role("button", name="Reset").click()
    expect(text).to_contain_text("You said 5")
    page.get_by_role("button", name="Open in explorer").click()
    page.wait_for_url("**/?noise=0.07&k=3&solve=paper**")


def test_a_goals_text_follows_every_move_and_a_reload_keeps_the_last(visit):
    page = visit("lessons?lesson=sigma&step=1", reduced_motion="reduce")
    goal, sigma = page.locator(f"{TEXT} .lesson-goal"), page.get_by_role("slider", name="σ, kernel")
    for position, is_reached in [(42, False), (15, True), (43, False), (16, True)]:
        with new_run(page):
            sigma.fill(str(position))
        expect(goal.locator(".lesson-met")).to_have_count(int(is_reached))
    with new_run(page):
        sigma.fill("40")
    with new_run(page):
        page.keyboard.press("Control+z")
    page.reload()
    expect(sigma).to_have_value("16")
    expect(goal).to_contain_text("Goal reached")


def test_a_worksheet_is_answered_over_two_visits_handed_in_and_marked(visit, tmp_path):
    def start(page, name):
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        settle(page)
        return page.locator(TEXT)

    page = visit("lessons?lesson=neighbours", reduced_motion="reduce")
    page.get_by_role("button", name="Worksheet").click()
    text = start(page, "Ada <b>")
    expect(page.get_by_role("slider", name="k, neighbours")).to_have_count(0)
    answer(page, "1,200")
    expect(page.get_by_role("alert")).to_contain_text("Type 1200 or 1.200")
    answer(page, "340,0")
    expect(text).to_contain_text("Ada <b> · 1 of 4 answered")
    page.reload()
    expect(page.get_by_label("Your prediction")).to_have_value("340")

    link, context = page.url.replace("step=1", "step=4"), page.context
    page.close()
    page = context.new_page()
    page.goto(link)
    text = start(page, "ada  <B>")
    expect(text).to_contain_text("1 of 4 answered")
    page.get_by_role("slider", name="k, neighbours").fill("9")
    expect(text).to_contain_text("Goal reached")
    expect(page.locator(".lesson-reveal")).to_have_count(0)
    page.get_by_role("button", name="Hand in").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Hand in and save").click()
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    expect(text).to_contain_text("You predicted it: 340")
    assert main(["mark", str(tmp_path / "in"), "--out", str(tmp_path / "marks.csv")]) == 0
    assert "Ada <b>,k and connectivity,2,4,1,0,0,1," in (tmp_path / "marks.csv").read_text()


def test_a_lesson_leaves_the_visitors_own_run_alone(visit):
    page = visit("?k=7", reduced_motion="reduce")
    page.get_by_role("link", name="Lessons").click()
    page.wait_for_url("**/lessons?lesson=unlabelled&step=1")
    settle(page)
    expect(page.locator(PLAYER)).not_to_contain_text("correct")
    press(page, "Reveal")
    expect(page.locator(PLAYER)).to_contain_text("correct")
    page.get_by_role("button", name="Why?").click()
    page.mouse.click(*place_of(page, 0))
    expect(page.locator(".gv-why")).to_be_visible()
    press(page, "Next")
    press(page, "Reveal")
    expect(page.locator(".gv-why")).to_be_hidden()
    page.wait_for_url("**step=2")
    page.get_by_role("link", name="Explore").click()
    page.wait_for_url("**/?k=7")


def test_a_clicker_goes_on_into_the_next_lesson_in_full_screen(visit):
    page = visit("lessons?lesson=sigma&step=4", reduced_motion="reduce")
    page.get_by_role("button", name="Present").click()
    caption = page.locator(".gv-caption")
    for key, words in [
        ("PageDown", "Find it in the small plot"),
        ("PageDown", "paths of two or more edges"),
        ("PageUp", "the median edge"),
    ]:
        with new_run(page):
            page.keyboard.press(key)
        expect(caption).to_contain_text(words)
        expect(caption).to_be_in_viewport(ratio=1)
        assert caption.evaluate(OVERFLOW) == 0
        assert page.evaluate("document.fullscreenElement !== null")


def test_a_phone_shows_the_question_and_the_picture_together(visit):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
    page = visit("lessons?lesson=neighbours&step=1", reduced_motion="reduce", **phone)
    expect(page.locator(".lesson-question").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".gv-scatter canvas")).to_be_in_viewport(ratio=0.9)
    with new_run(page):
        answer(page, 320)
    expect(page.get_by_text("You predicted it").first).to_be_in_viewport()
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    page.get_by_role("button", name="Present").tap()
    expect(page.locator(".gv-caption")).to_be_visible()
    assert page.locator(".gv-scatter canvas").bounding_box()["height"] > 150


def open_lesson(page, **texts):
    page.get_by_role("button", name="Open file").click()
    files = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    page.locator(FILE_INPUT).set_input_files(files)


def test_an_uploaded_lesson_runs_on_the_data_that_comes_with_it(visit):
    page = visit("lessons", reduced_motion="reduce")
    lesson = with_birds(EXAMPLE, "data/birds.csv")
    open_lesson(page, mine_toml=lesson)
    expect(page.locator(".gv-alert")).to_contain_text("together with the lesson")
    with new_run(page):
        open_lesson(page, mine_toml=lesson, birds_csv=BIRDS)
    page.wait_for_url("**lesson=.uploaded**")
    page.reload()
    expect(page.locator(PLAYER)).to_contain_text("owl")
    page.get_by_role("button", name="Open in explorer").click()
    page.wait_for_url("**data=upload**")
    expect(page.locator(PLAYER)).to_contain_text("owl")
