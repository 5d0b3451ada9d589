"""The moments of an iteration that an animation shows."""

from dataclasses import dataclass

import numpy as np

from gsvis.arrays import Floats

_MAX_REPLAY_WORK = 600_000_000
"""Edges × classes × steps: about half a second."""


def _frame_steps() -> tuple[int, ...]:
    steps = [0]
    while steps[-1] < 10**7:
        steps.append(max(steps[-1] + 1, int(float(f"{steps[-1] * 1.14:.2g}"))))
    return tuple(steps)


FRAME_STEPS = _frame_steps()
"""Every step at first, then ever fewer. All methods use these, and so share one timeline."""


@dataclass(frozen=True)
class Frame:
    """The state after `step` steps. Rows are in the order of the training data."""

    step: int
    scores: Floats
    shares: Floats
    """Rows that sum to 1, or are 0 where no label has arrived."""
    is_limit: bool = False
    """The iteration was still moving, and this frame jumps to where it would end."""
    density_weights: Floats | None = None
    """For a generative model, each point's weight in each class's density."""
    priors: Floats | None = None
    curve: Floats | None = None
    """For a generative model, each class's L."""


def replay_budget(entries: int, classes: int) -> int:
    """How many steps an animation may iterate before it jumps to the limit."""
    return int(np.clip(_MAX_REPLAY_WORK // (entries * classes), 30, 10_000))
