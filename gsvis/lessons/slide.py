"""What is shown of a step, as HTML and as the player's `View`. `STYLE` lays that HTML out.

Each step has two slides: its question and its answer.
"""

import html
from dataclasses import dataclass, replace
from pathlib import Path

from gsvis.lessons import markup
from gsvis.lessons.answers import AnswerKey, ChoiceKey, NumberKey, answer_key
from gsvis.lessons.lesson import Step
from gsvis.lessons.quantities import Quantity, answer_quantity, quoted_in
from gsvis.lessons.results import StepResults, failed_checks
from gsvis.lessons.step_data import missing_clicks
from gsvis.player.layers import default_layers
from gsvis.player.view import View
from gsvis.session.spec import RunSpec

STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

_KEYS = (
    '<p class="lesson-keys"><span><kbd>Page Down</kbd> {forward}</span> '
    "<span><kbd>Page Up</kbd> back</span> <span><kbd>Space</kbd> pause</span> "
    "<span><kbd>End</kbd> result</span> <span><kbd>Esc</kbd> leave</span></p>"
)


@dataclass(frozen=True)
class SlideText:
    """Texts are in the markup of `gsvis.lessons.markup`, with their quantities filled in."""

    question: str
    key: AnswerKey
    revealed: bool
    changed: bool
    """The run on screen is not the one that the texts were written for."""
    equation: str
    goal: tuple[tuple[bool, str], ...]
    """For each part of the goal, whether the run on screen meets it, and its plain text."""
    problems: tuple[str, ...]
    """The mistakes in the lesson file that show only when the step is run."""
    is_solution: bool = False
    """The run on screen is the lesson's own way to the goal."""
    reveal: str = ""
    numbers: tuple[tuple[str, str, str], ...] = ()
    """In place of `reveal` for a changed run: each quantity's title, own value and new value."""

    @classmethod
    def of(cls, step: Step, revealed: bool, spec: RunSpec | None = None) -> "SlideText":
        """`spec` is that of the run on screen, if the student may have changed it."""
        own, workspace = StepResults(step), step.workspace(revealed)
        spec = spec or workspace.spec
        on_screen = StepResults(step, spec, revealed)
        text = cls(
            own.fill(step.question),
            answer_key(step),
            revealed,
            is_changed(spec, workspace.spec),
            "" if step.hide_equation and not revealed else own.fill(step.equation),
            tuple(on_screen.goal()),
            tuple(missing_clicks(workspace)),
        )
        if not revealed:
            return text
        if step.before is None and text.goal_reached and not on_screen.failures(step.checks):
            # A goal with no solution of its own is explained on the student's.
            return replace(text, changed=False, reveal=on_screen.fill(step.reveal))
        if text.changed:
            rows = (
                (quantity.title(step), own.text(quantity), on_screen.text_if_any(quantity))
                for quantity in _compared_quantities(step)
            )
            return replace(text, numbers=tuple(dict.fromkeys(rows)))
        failures = (f"This run fails a check of its text: {c}." for c in failed_checks(step))
        return replace(
            text,
            is_solution=step.before is not None,
            reveal=own.fill(step.reveal),
            problems=(*text.problems, *failures),
        )

    @property
    def goal_reached(self) -> bool:
        return bool(self.goal) and all(met for met, _ in self.goal)

    @property
    def choices(self) -> dict[str, str]:
        return self.key.choices if isinstance(self.key, ChoiceKey) else {}

    @property
    def number(self) -> NumberKey | None:
        return self.key if isinstance(self.key, NumberKey) else None

    def text_html(self, verdict: str = "") -> str:
        """Without the choices. `verdict` says how the student's answer fared."""
        if not self.revealed:
            note = "You have changed the run. The question is about the original."
            return "".join(
                [
                    _paragraph("question", self.question),
                    _paragraph("change", note) if self.changed and not self.goal else "",
                    self._goal_html(),
                ]
            )
        if self.changed:
            note = "You have changed the run. Reset brings back the lesson's, and its explanation."
            return _paragraph("change", note) + self._numbers_html() + self._goal_html()
        return "".join(
            [
                _paragraph("asked", self.question),
                _paragraph("guess", verdict),
                self._goal_html() or _paragraph("answer", f"✓ {self.key.text}"),
                _paragraph("reveal", self.reveal),
            ]
        )

    def equation_html(self) -> str:
        """The first line is the formula, and the others say what it means."""
        if not self.equation:
            return ""
        formula, _, meaning = markup.to_html(self.equation).partition("\n")
        lines = f'<p class="lesson-formula">{formula}</p>'
        lines += f'<p class="lesson-meaning">{meaning}</p>' if meaning else ""
        return f'<div class="lesson-equation">{lines}</div>'

    def caption(self, heading: str, verdict: str = "", forward: str = "") -> str:
        """The whole slide, for full screen. `forward` says what Page Down does."""
        asked = [_paragraph("choice", choice) for choice in self.choices.values()]
        asked += [_paragraph("hint", f"{self.number.prompt}?")] if self.number else []
        return "".join(
            [
                f'<p class="lesson-heading">{html.escape(heading)}</p>',
                self.text_html(verdict),
                *([] if self.revealed else asked),
                self.equation_html(),
                _KEYS.format(forward=forward or ("next" if self.revealed else "reveal")),
            ]
        )

    def _numbers_html(self) -> str:
        rows = "".join(
            "<tr><th>{}</th><td>{}</td><td>{}</td></tr>".format(*map(html.escape, row))
            for row in self.numbers
        )
        head = "<tr><th>Result</th><th>Lesson</th><th>Yours</th></tr>"
        return f'<table class="lesson-numbers">{head}{rows}</table>'

    def _goal_html(self) -> str:
        if not self.goal:
            return ""
        lines = "".join(
            f'<p class="lesson-{"met" if met else "unmet"}">{"✓" if met else "○"} '
            f"{html.escape(words)}</p>"
            for met, words in self.goal
        )
        title = "Goal reached" if self.goal_reached else "Goal"
        title = "One solution" if self.is_solution else title
        return f'<div class="lesson-goal" role="status">{_paragraph("answer", title)}{lines}</div>'


def is_changed(spec: RunSpec, own: RunSpec) -> bool:
    """The layers and the projection change only the drawing."""
    return replace(spec, layers=own.layers, picture=own.picture) != own


def view_of(
    step: Step, revealed: bool, spec: RunSpec, view: View | None = None, in_worksheet: bool = False
) -> View:
    """`view` with the step's controls, layers and charts."""
    live = step.has_controls(revealed, in_worksheet)
    tools = {"label": step.can_label, "why": revealed or not in_worksheet}
    values = {name: spec.value(name) for name in step.controls if live and name != "clicks"}
    switches = {name: values.pop(name) for name in list(values) if name in ("run_on", "stop_at")}
    # "bend" draws the accuracy at every step, which can answer another of a worksheet's questions.
    own = tuple(name for name in step.layers if name != "bend" or revealed or not in_worksheet)
    layers = default_layers(step.plan(spec, revealed), own)
    return replace(
        view or View(),
        sliders=values,
        switches=switches,
        tools=tuple(name for name, is_offered in tools.items() if live and is_offered),
        layers=layers if spec.layers is None else spec.layers,
        densities="densities" in step.charts,
        curves="curves" in step.charts,
        explained=step.why if revealed else None,
        start="play" if revealed and step.animate else "last",
    )


def _compared_quantities(step: Step) -> list[Quantity]:
    """The sliders, and the measures that the answer and its explanation quote."""
    quoted = [*quoted_in(step, step.reveal), answer_quantity(step)]
    measures = [replace(q, before=False) for q in quoted if q and q.panel]
    covered = {"stop_at", *(measure.name for measure in measures)}
    return [Quantity(False, None, name) for name in step.sliders if name not in covered] + measures


def _paragraph(kind: str, text: str) -> str:
    return f'<p class="lesson-{kind}">{markup.to_html(text)}</p>' if text else ""
