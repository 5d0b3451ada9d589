"""The values of a step's quantities, from the same runs that the player shows."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gsvis.errors import InputError
from gsvis.lessons import markup
from gsvis.lessons.lesson import Step
from gsvis.lessons.measures import PanelRun
from gsvis.lessons.quantities import OPERATORS, Condition, Quantity
from gsvis.session.run import Run
from gsvis.session.spec import RunSpec


class StepResults:
    """`spec` takes the place of the step's own settings, as when a student has moved a slider.

    Unless `revealed`, it is run on the question's data.
    """

    def __init__(self, step: Step, spec: RunSpec | None = None, revealed: bool = True) -> None:
        self._step, self._revealed = step, revealed
        self._spec = spec or step.spec(revealed)
        self._runs: dict[tuple[RunSpec, bool], Run] = {}

    def value(self, quantity: Quantity) -> float:
        if not quantity.panel:
            if isinstance(setting := self._setting(quantity), str):
                raise InputError(f"{quantity.name} is {setting!r}, which is no number.")
            return float(setting)
        spec, revealed = self._source(quantity)
        if quantity.name == "accuracy_run_on":  # of version 1, which need not show that run
            spec = replace(spec, run_on=True)
        if (spec, revealed) not in self._runs:
            self._runs[spec, revealed] = self._plan(spec, revealed)
        panel = PanelRun(self._runs[spec, revealed], quantity.panel.title)
        return float(quantity.measure.compute(panel))

    def text(self, quantity: Quantity) -> str:
        if quantity.panel:
            return format(self.value(quantity), quantity.measure.style).replace("-", "−")
        setting = self._setting(quantity)
        return f"{setting:,}" if type(setting) is int else str(setting)

    def text_if_any(self, quantity: Quantity) -> str:
        """For a student's own run, which may have too few labels to run anything."""
        try:
            return self.text(quantity)
        except InputError:
            return "no value"

    def fill(self, text: str) -> str:
        return markup.fill(text, lambda name: self.text(Quantity.parse(self._step, name)))

    def holds(self, comparison: Condition) -> bool:
        values = [number + (self.value(q) if q else 0) for q, number in comparison.sides]
        pairs = zip(comparison.operators, values, values[1:], strict=False)
        return all(OPERATORS[symbol][0](left, right) for symbol, left, right in pairs)

    def failures(self, comparisons: Iterable[str]) -> list[str]:
        """Each one that does not hold, with the values that were found."""
        failed = []
        for text in comparisons:
            comparison = Condition.parse(self._step, text, is_goal=True)
            if not self.holds(comparison):
                found = " and ".join(f"{self.value(q):.4g}" for q in comparison.quantities)
                failed.append(f"{text} (found {found})")
        return failed

    def goal(self) -> list[tuple[bool, str]]:
        """For each part of the goal, whether it is met, and its words with the present values."""
        lines = []
        for text in self._step.goal:
            comparison = Condition.parse(self._step, text, is_goal=True)
            try:
                met = self.holds(comparison)
            except InputError:
                met = False
            now = " and ".join(map(self.text_if_any, comparison.quantities))
            lines.append((met, f"{comparison.in_words(self._step)} (result: {now})"))
        return lines

    def reaches_goal(self) -> bool:
        return bool(self._step.goal) and all(met for met, _ in self.goal())

    def _plan(self, spec: RunSpec, revealed: bool) -> Run:
        """No measure depends on the projection, so none waits for a slow one."""
        is_projected = self._step.workspace(revealed).dataset.features.shape[1] > 2
        return self._step.plan(replace(spec, picture="pca") if is_projected else spec, revealed)

    def _source(self, quantity: Quantity) -> tuple[RunSpec, bool]:
        """The settings of the quantity's run, and whether its data is the answer's."""
        return (self._step.spec(False), False) if quantity.before else (self._spec, self._revealed)

    def _setting(self, quantity: Quantity) -> Any:
        """Where the spec does not describe the data, the data or the lesson's file does."""
        spec, revealed = self._source(quantity)
        if quantity.name == "n":
            return len(self._step.workspace(revealed).dataset)
        if quantity.name == "labels":
            labels = self._step.settings_of(revealed).get("labels", RunSpec.labels)
            return ", ".join(map(str, labels)) if isinstance(labels, list) else labels
        return spec.value(quantity.name)


def failed_checks(step: Step) -> list[str]:
    """The checks that the step's own answer fails. With `before`, it must reach the goal too."""
    return StepResults(step).failures([*step.checks, *(() if step.before is None else step.goal)])
