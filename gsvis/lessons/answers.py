"""The right answer to each kind of question, and the judging of a student's."""

import re
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from gsvis.errors import InputError
from gsvis.lessons import markup
from gsvis.lessons.lesson import Step
from gsvis.lessons.quantities import answer_quantity
from gsvis.lessons.results import StepResults
from gsvis.methods.registry import PARAMETERS
from gsvis.session.spec import RunSpec

Answer = Any
"""A choice's letter, a number, or for a goal the settings that the student has changed."""

_NUMBER = re.compile(r"[-+]?(\d{1,20}[.,]?\d{0,20}|[.,]\d{1,20})(e[-+]?\d{1,2})?")
_WITH_AMBIGUOUS_COMMA = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def typed_number(text: str) -> float | None:
    """None for no text. A comma is a decimal point, and a per cent sign may follow."""
    if not (text := text.strip()):
        return None
    typed = text.lower().removesuffix("%").rstrip().replace("−", "-")
    if _WITH_AMBIGUOUS_COMMA.fullmatch(typed):
        whole, decimal = typed.replace(",", ""), typed.replace(",", ".")
        raise InputError(f"“{typed}” can mean two numbers. Type {whole} or {decimal}.")
    if not _NUMBER.fullmatch(typed):
        raise InputError(f"“{text:.40}” is not a number, so it was not taken as your answer.")
    return float(typed.replace(",", "."))


@dataclass(frozen=True)
class ChoiceKey:
    choices: dict[str, str]
    """By letter, in markup."""
    letter: str

    @property
    def right_answer(self) -> str:
        return self.letter

    @property
    def text(self) -> str:
        return self.choices[self.letter]

    def accepts(self, answer: Answer) -> bool:
        if not (isinstance(answer, str) and answer in self.choices):
            raise InputError(f"The answer must be one of {', '.join(self.choices)}.")
        return answer == self.letter

    def describe(self, answer: Answer) -> str:
        return str(answer)

    def verdict(self, answer: Answer) -> str:
        return (
            "You predicted it." if self.accepts(answer) else f"✗ You chose {self.choices[answer]}"
        )


@dataclass(frozen=True)
class NumberKey:
    """In the units in which a student types it: a proportion is in per cent."""

    value: float
    tolerance: float
    unit: str
    right_answer: str
    by_hand: bool = False

    @property
    def text(self) -> str:
        return markup.escape(self.right_answer)

    @property
    def prompt(self) -> str:
        words = "Your result" if self.by_hand else "Your prediction"
        words += f", in {self.unit}" if self.unit else ""
        return words + (
            f" (counts as right within ±{self.tolerance:,.10g})" if self.tolerance else ""
        )

    def accepts(self, answer: Answer) -> bool:
        if type(answer) not in (int, float) or not abs(answer) < 1e300:
            raise InputError("The answer must be a number.")
        return abs(answer - self.value) <= self.tolerance + 1e-9 * abs(self.value)

    def describe(self, answer: Answer) -> str:
        return f"{answer:.10g}{self.unit}"

    def verdict(self, answer: Answer) -> str:
        return self.verdict_on(f"{answer:,.10g}", self.accepts(answer))

    def verdict_on(self, number: str, is_right: bool) -> str:
        said, margin = number + self.unit, f"{self.tolerance:,.10g}"
        if self.unit:
            margin += " percentage point" + "s" * (margin != "1")
        if not is_right:
            return f"✗ You said {said}" + (f", more than {margin} off." if self.tolerance else ".")
        praise = "You worked it out" if self.by_hand else "You predicted it"
        return f"{praise}: {said}" + (f" is within {margin}." if self.tolerance else ".")


@dataclass(frozen=True)
class GoalKey:
    step: Step
    text = ""

    @property
    def right_answer(self) -> str:
        """The lesson's own solution, if it has one."""
        return self.describe(changes_of(self.step, self.step.spec(True)))

    def accepts(self, answer: Answer) -> bool:
        return StepResults(self.step, spec_with(self.step, answer), revealed=False).reaches_goal()

    def describe(self, answer: Answer) -> str:
        def words(name: str, value: Any) -> str:
            if name == "clicks":
                rows = [row for row, label in value if [row, label] not in start]
                points = ", ".join(str(row + 1) for row in rows[:5]) + ", …" * (len(rows) > 5)
                return f"a click on point {points}" if rows else "other labels"
            if name == "stop_at":
                return "a stop at step " + " and ".join(str(step) for _, step in value)
            return f"{PARAMETERS[name].symbol if name in PARAMETERS else name} = {value}"

        start = [list(click) for click in self.step.spec(False).clicks]
        return ", ".join(words(*change) for change in answer.items())

    def verdict(self, answer: Answer) -> str:
        outcome = "You reached the goal" if self.accepts(answer) else "✗ You missed the goal"
        return markup.escape(f"{outcome} with {self.describe(answer)}.")


AnswerKey = ChoiceKey | NumberKey | GoalKey
"""Each has the right answer as plain text (`right_answer`) and in markup (`text`).

`accepts` raises an `InputError` for an answer of the wrong form.
"""


def answer_key(step: Step) -> AnswerKey:
    if step.goal:
        return GoalKey(step)
    results = StepResults(step)
    if step.tolerance is None:
        letters = zip(ascii_uppercase, step.choices, strict=False)
        choices = {letter: f"{letter}. {results.fill(text)}" for letter, text in letters}
        return ChoiceKey(choices, ascii_uppercase[step.answer - 1])
    if not (quantity := answer_quantity(step)):
        return NumberKey(step.answer, step.tolerance, "", f"{step.answer:,.10g}")
    scale, unit = (100, "%") if quantity.is_proportion else (1, "")
    value, text = scale * results.value(quantity), results.text(quantity)
    return NumberKey(
        value,
        scale * step.tolerance,
        unit,
        text,
        by_hand=bool(quantity.panel) and quantity.measure.by_hand,
    )


def changes_of(step: Step, spec: RunSpec, revealed: bool = False) -> dict[str, Any]:
    """The settings that a student can change, where `spec` differs from the slide's own."""
    own = step.spec(revealed)
    changed = (name for name in step.controls if spec.value(name) != own.value(name))
    return {name: spec.value(name) for name in changed}


def spec_with(step: Step, changes: Answer, revealed: bool = False) -> RunSpec:
    """The inverse of `changes_of`."""
    if not (isinstance(changes, dict) and set(changes) <= set(step.controls)):
        raise InputError(f"The answer may change only {', '.join(step.controls)}.")
    return step.spec(revealed).with_values(**changes)
