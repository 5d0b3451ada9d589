"""He's iteration f ← Sf, and the rules that stop it (He, Table 1)."""

from dataclasses import dataclass

import numpy as np

from gsvis.arrays import Bools, Floats, Matrix

INFLECTION, CONVERGED, STEP_LIMIT = "inflection", "converged", "step limit"

_NEGLIGIBLE = 1e-14
"""An L below this share of 1/n counts as 0: rounding would decide where such a curve bends."""
_UNCHANGED = 1e-8
_BLOCK_VALUES = 2**18


@dataclass(frozen=True)
class Walk:
    """For each class, f at its stop; and the curve L, which goes on well past the stops."""

    f: Floats
    curves: Floats
    steps: list[int]
    reasons: list[str]


def conditionals(f: Floats) -> Floats:
    """P = f², normalised to sum 1 over the points (step 4)."""
    P = f * f
    return P / P.sum(axis=0)


@dataclass(frozen=True)
class Rule:
    """When a class stops. `rivals[i, c]` says that point i has a label other than c."""

    name: str
    rivals: Bools

    def curve(self, f: Floats) -> Floats:
        """L (step 5) for f of shape (steps, points, classes): the rivals' mean or median P."""
        average = np.mean if self.name == "paper" else np.median
        L = np.zeros((len(f), f.shape[2]))
        for c, rivals in enumerate(self.rivals.T):
            if rivals.any():
                column = f[:, :, c]
                L[:, c] = average(column[:, rivals] ** 2, 1) / np.einsum("ti,ti->t", column, column)
        return L

    def candidate(self, L: Floats) -> tuple[int | None, bool]:
        """The step that the curve so far points to, and whether no later step can replace it."""
        rise = np.diff(L)  # rise[t] = L[t + 1] − L[t]
        visible = L[1:] > _NEGLIGIBLE / len(self.rivals)
        if self.name == "paper":
            bends = np.flatnonzero((np.diff(rise) < 0) & visible[:-1])
            return (int(bends[0]) + 1, True) if bends.size else (None, False)
        steepest = int(rise.argmax())
        if not visible[steepest] or steepest == len(rise) - 1:
            return None, False
        return steepest + 1, len(rise) >= _well_past(steepest + 1)


def _well_past(step: int) -> int:
    return 4 * step + 8


def walk(S: Matrix, Y: Floats, rule: Rule, max_steps: int) -> Walk:
    """Iterate from f = Y until every class has stopped, each by itself."""
    classes = Y.shape[1]
    kept, steps, reasons = Y.copy(), [0] * classes, [""] * classes
    open_classes = set(range(classes))
    curves = np.zeros((max_steps + 1, classes))
    block, t = Y[None], 0
    # Steps are taken in blocks, since looking at each one would cost more than taking it.
    while t < max_steps and (open_classes or t < _curve_end(steps, reasons)):
        length = min(max(t // 4, 4), max(_BLOCK_VALUES // Y.size, 4), max_steps - t)
        block = _advance(S, block[-1], length)
        first, t = t, t + length
        curves[first + 1 : t + 1] = rule.curve(block[1:])
        change = np.linalg.norm(block[-1] - block[-2], axis=0) / np.linalg.norm(block[-1], axis=0)
        for c in sorted(open_classes):
            step, settled = rule.candidate(curves[: t + 1, c])
            converged = change[c] < _UNCHANGED
            if step is None:
                step, reasons[c] = t, CONVERGED if converged else STEP_LIMIT
            else:
                reasons[c] = INFLECTION
            if step >= first:
                kept[:, c], steps[c] = block[step - first, :, c], step
            if settled or converged:
                open_classes.remove(c)
    return Walk(kept, curves[: t + 1].copy(), steps, reasons)


def _curve_end(steps: list[int], reasons: list[str]) -> int:
    bends = [step for step, reason in zip(steps, reasons, strict=True) if reason == INFLECTION]
    return _well_past(max(bends, default=0))


def _advance(S: Matrix, f: Floats, length: int) -> Floats:
    """f, and the next `length` values of it (step 3)."""
    block = np.empty((length + 1, *f.shape))
    block[0] = f
    for t in range(length):
        block[t + 1] = S @ block[t]
    return block
