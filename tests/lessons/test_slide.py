"""What a slide says, as the student guesses and changes the run."""

from dataclasses import replace

import pytest

from gsvis.lessons.course import load_course
from gsvis.lessons.lesson_file import read_lesson
from gsvis.lessons.slide import SlideText, view_of
from tests.lessons.conftest import EXAMPLE, MORE_STEPS


def steps_of(text=EXAMPLE + MORE_STEPS):
    return read_lesson("rings.toml", text.encode()).steps


CHOICE, GOAL, NUMBER = steps_of()


def accuracy_on_screen(step, spec):
    run = step.run(spec, True).completed()
    return f"{run.recordings['Consistency'].accuracies[-1]:.1%}"


@pytest.mark.parametrize("changes", [{"k": 11}, {"k": 1}, {"clicks": ((1, 0),)}, {"run_on": True}])
def test_a_changed_run_gets_its_numbers_and_no_sentence_of_the_lesson(changes):
    spec = replace(CHOICE.spec(True), **changes)
    text = SlideText.of(CHOICE, True, spec)
    accuracies = (accuracy_on_screen(CHOICE, one) for one in (CHOICE.spec(True), spec))
    assert ("k", "10", str(spec.k)) in text.numbers
    assert ("accuracy of Consistency", *accuracies) in text.numbers
    for words in ("The graph", "wins", "✓"):
        assert words not in text.caption("", "You predicted it.")


def test_a_run_with_too_few_labels_has_no_values():
    text = SlideText.of(CHOICE, True, replace(CHOICE.spec(True), labels=0))
    assert (text.numbers[-1][-1], text.problems) == ("no value", ())


def test_a_goal_with_no_solution_of_its_own_is_explained_once_the_student_reaches_it():
    step = steps_of(EXAMPLE + MORE_STEPS.replace("before = { k = 50 }", ""))[1]
    reached, missed = (SlideText.of(step, True, replace(step.spec(True), k=k)) for k in (9, 50))
    assert (reached.reveal[:9], missed.reveal) == ("At k = 9,", "")


def test_the_explorer_gets_every_panels_own_settings():
    panels = """panels.he = { method = "generative", stop = "paper", k = 7 }
    panels.near = { method = "gaussian-fields", class_mass = false, sigma = 2 }
    panels.graph = { method = "dsml", r = 3, k = 5 }
    """
    [step] = steps_of(EXAMPLE + panels)
    spec = step.for_explorer(step.spec(True))
    changes = {"stop": "paper", "class_mass": False, "r": 3, "k": 5}
    assert spec == step.spec(True).with_values(method="dsml", **changes)


def test_a_layer_is_no_change():
    assert not SlideText.of(CHOICE, True, replace(CHOICE.spec(True), layers=("edges",))).changed


def test_full_screen_keeps_the_question_with_the_answer():
    caption = SlideText.of(CHOICE, True).caption("<Rings>")
    for words in ("&lt;Rings&gt;", "which method wins?", "✓ B.", "lesson-math", "Page Down"):
        assert words in caption


@pytest.mark.parametrize(
    ("changes", "met"),
    [
        ({}, [False, True]),
        ({"k": 10}, [True, True]),
        ({"k": 10, "labels": 2}, [True, False]),
        ({"k": 10, "labels": 0}, [False, True]),
    ],
)
def test_each_part_of_a_goal_follows_the_students_run(changes, met):
    text = SlideText.of(GOAL, False, replace(GOAL.spec(False), **changes))
    assert [is_met for is_met, _ in text.goal] == met
    assert ("Goal reached" in text.text_html()) == all(met)


def test_a_goal_is_put_in_words_with_the_value_on_screen():
    now = accuracy_on_screen(GOAL, GOAL.spec(False))
    assert SlideText.of(GOAL, False).goal[0][1] == f"accuracy of Consistency ≥ 95% (result: {now})"


def test_a_slider_that_the_explanation_quotes_has_one_row_in_the_table():
    step = load_course().lessons["sigma"].steps[0]
    text = SlideText.of(step, True, replace(step.spec(True), sigma=0.25))
    assert [title for title, _, _ in text.numbers] == ["σ", "accuracy"]


def test_a_solution_that_misses_its_goal_is_reported():
    step = steps_of(EXAMPLE + MORE_STEPS.replace('"graph.stars <= 2"', '"k<=5"'))[1]
    [problem] = SlideText.of(step, True).problems
    assert "k<=5 (found 10)" in problem


def test_a_number_is_right_within_the_tolerance():
    number = SlideText.of(NUMBER, True).number
    unreached = (
        ~NUMBER.run(NUMBER.spec(True), True)
        .completed(all_frames=False)
        .recordings["Consistency"]
        .reached
    ).sum()
    verdicts = [number.accepts(int(unreached) + off) for off in (-51, -50, 0, 50, 51)]
    assert verdicts == [False, True, True, True, False]


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong"),
    [('"{graph.true_share}"', 0.05, 55, 0.5), (0.3, 0.1, 0.4, 0.41), (-2, 0, -2, 2)],
)
def test_an_answer_can_be_a_proportion_or_a_plain_number(answer, tolerance, right, wrong):
    steps = MORE_STEPS.replace('"graph.unreached"', str(answer))
    step = steps_of(EXAMPLE + steps.replace("tolerance = 50", f"tolerance = {tolerance}"))[2]
    text = SlideText.of(step, True)
    assert "You predicted it" in text.key.verdict(right)
    assert "✗" in text.key.verdict(wrong)


def test_an_open_worksheet_does_not_draw_the_accuracy_at_every_step():
    step = GOAL.model_copy(update={"layers": ("errors", "bend")})
    for revealed, in_worksheet in ((False, False), (False, True), (True, True)):
        view = view_of(step, revealed, step.spec(revealed), in_worksheet=in_worksheet)
        assert ("bend" in view.layers) == (revealed or not in_worksheet)
