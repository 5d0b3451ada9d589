from streamlit.testing.v1 import AppTest

from gsvis.app.lessons.progress import Progress, Slide
from gsvis.lessons.course import load_course
from gsvis.lessons.slide import SlideText
from tests.lessons.conftest import EXAMPLE, MORE_STEPS
from tests.released import FILES


def open_page(**query):
    app = AppTest.from_string("from gsvis.app.lessons.page import page\npage()", default_timeout=60)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


def progress_at(lesson, step, **more):
    progress = Progress()
    progress.sync(load_course().lessons, {"lesson": lesson, "step": step, **more})
    return progress


def test_a_clicker_passes_every_question_and_reveal_and_stops_at_the_ends():
    progress = progress_at("unlabelled", "1")
    progress.handle({"type": "page", "by": -1})
    seen = []
    while progress.slide not in seen:
        seen.append(progress.slide)
        progress.handle({"type": "page", "by": 1})
    steps = sum(len(lesson.steps) for lesson in progress.lessons.values())
    assert [slide.revealed for slide in seen] == [False, True] * steps


def test_a_reveal_runs_the_steps_own_settings_whatever_was_tried_before():
    progress = progress_at("neighbours", "1")
    progress.handle({"type": "set", "name": "k", "value": 30})
    assert progress.session.spec.k == 30
    progress.predict(progress.slide, 0)
    assert (progress.session.spec.k, progress.answer) == (3, 0)


def test_a_bad_url_gives_a_note_and_a_first_step():
    for lesson, step, opened in [("x", "2", "unlabelled"), ("sigma", "9" * 5000, "sigma")]:
        progress = progress_at(lesson, step)
        assert progress.slide == Slide(opened)
        assert 0 < len(progress.note) < 100


def test_a_lesson_that_is_removed_while_open_gives_way_to_the_first():
    progress = progress_at("sigma", "2")
    progress.sync({"spread": progress.lessons["spread"]}, progress.query)
    assert progress.slide == Slide("spread")


def test_an_author_keeps_their_place_through_a_mistake(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_LESSONS", str(tmp_path))
    file, sound = tmp_path / "rings.toml", EXAMPLE + MORE_STEPS
    file.write_text(sound, encoding="utf-8")
    app = open_page(lesson="rings", step="3")
    file.write_text(sound.replace("tolerance", "tolerence"), encoding="utf-8")
    assert "tolerence" in app.run().error[0].value
    linked = open_page(lesson="rings", step="3")
    assert linked.button[1].click().run().selectbox[0].value.startswith("1. ")
    file.write_text(sound, encoding="utf-8")
    assert (
        app.button[0].click().run().text_input[0].label
        == "Your prediction (counts as right within ±50)"
    )


def test_an_equation_that_gives_the_answer_away_waits_for_the_reveal():
    step = load_course().lessons["inflection"].steps[0]
    assert [bool(SlideText.of(step, revealed).equation) for revealed in (False, True)] == [
        False,
        True,
    ]


def test_a_broken_file_is_named_beside_a_working_lesson(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_LESSONS", str(tmp_path))
    (tmp_path / "mine.toml").write_text("version = ", encoding="utf-8")
    app = open_page()
    assert app.warning[0].value.startswith(r"mine\.toml")
    assert not app.button(key="lesson-choice-0").click().run().exception


def test_the_menu_follows_an_edited_title(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_LESSONS", str(tmp_path))
    lesson = (FILES / "1-rings.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(lesson, encoding="utf-8")
    app = open_page(lesson="mine")
    (tmp_path / "mine.toml").write_text(lesson.replace("Rings", "Hoops"), encoding="utf-8")
    assert app.run().selectbox[0].value.endswith(". Hoops")


def test_a_step_that_cannot_run_is_named_and_can_be_left(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_LESSONS", str(tmp_path))
    lesson = (FILES / "1-rings.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(lesson.replace("[2, 1]", "0"), encoding="utf-8")
    app = open_page(lesson="mine")
    app.button(key="lesson-forward").click().run()
    assert "step 1" in app.error[0].value
    assert "two classes" in app.error[0].value
    assert not app.selectbox[0].select_index(2).run().error


def test_the_answer_to_a_goal_shows_the_lessons_solution_and_judges_the_students():
    for tried, verdict in [(15, "You reached the goal with k = 15."), (45, "✗ You missed")]:
        progress = progress_at("neighbours", "4")
        progress.handle({"type": "set", "name": "k", "value": tried})
        progress.advance(1)
        assert progress.session.spec.k == 12
        assert SlideText.of(progress.step, True).key.verdict(progress.answer).startswith(verdict)
        progress.advance(-1)
        assert progress.session.spec.k == tried


def test_a_worksheet_reveals_nothing_until_it_is_handed_in():
    progress = progress_at("neighbours", "1", worksheet="true")
    progress.start_worksheet("Ada")
    progress.handle({"type": "set", "name": "k", "value": 3})
    assert progress.session.spec.k == 10
    for _ in range(6):
        progress.predict(progress.slide, None)
        progress.handle({"type": "page", "by": 1})
        assert not progress.slide.revealed
    progress.handle({"type": "label", "row": 0, "label": 0})
    progress.handle({"type": "set", "name": "k", "value": 9})
    assert progress.worksheet.answers == (None, None, None, {"k": 9})
    progress.open_worksheet(progress.worksheet.as_handed_in())
    assert all(slide.revealed for slide in progress.slides)


def test_a_reload_restores_the_slide_unless_the_link_names_another():
    progress = progress_at("neighbours", "1")
    progress.predict(progress.slide, 300)
    progress.handle({"type": "set", "name": "k", "value": 4})
    token, reloaded, linked = (
        progress.save(),
        progress_at("neighbours", "1"),
        progress_at("sigma", "2"),
    )
    reloaded.visit(progress.query, token)
    assert (reloaded.slide, reloaded.answer, reloaded.session.spec.k) == (progress.slide, 300, 4)
    linked.visit(None, token)
    assert (linked.slide, linked.answers) == (Slide("sigma", 1), progress.answers)


def test_a_visitor_who_moves_on_before_a_reload_is_restored_stays_there():
    progress, reloaded = progress_at("neighbours", "1"), progress_at("neighbours", "1")
    progress.predict(progress.slide, 300)
    reloaded.show(Slide("sigma", 1))
    reloaded.visit(None, progress.save())
    assert (reloaded.slide, reloaded.answers) == (Slide("sigma", 1), progress.answers)


def test_the_browsers_back_shows_an_answered_question_with_its_answer():
    progress = progress_at("neighbours", "1")
    progress.visit(None, "")
    progress.predict(progress.slide, 300)
    link = progress.query
    progress.advance(1)
    progress.visit(link, progress.save())
    assert (progress.slide, progress.answer) == (Slide("neighbours", 0, revealed=True), 300)


def test_a_typed_number_is_judged(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_LESSONS", str(tmp_path))
    (tmp_path / "mine.toml").write_text(EXAMPLE + MORE_STEPS, encoding="utf-8")
    app = open_page(lesson="mine", step="3")
    assert app.button(key="lesson-check").click().run().text_input  # nothing was typed
    app.text_input[0].set_value("390")
    app.button(key="lesson-check").click().run()
    assert any("You said 390, more than 50 off" in html.proto.body for html in app.get("html"))
