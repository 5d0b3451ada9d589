"""Letting every row vote, so that a border settles where the graph is thin."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import brentq

from gsvis.arrays import Floats
from gsvis.graph.graph import Graph
from gsvis.methods.base import normalise_rows

ROUNDS = 4
_STEPS = 20
_A = 0.95
_SHARPNESS = 7
_PULL_OF_SIZE = 0.3
_POWERS = (0.05, 4.0)
_ROWS_TO_CALIBRATE_ON = 5000


def self_train(graph: Graph, shares: Floats, Y: Floats) -> Iterator[Floats]:
    """The shares after each round. Labels stay, and a class with no path to a row gets no share."""
    labelled, root = Y.any(axis=1), graph.root_degrees
    second, first = np.hsplit(np.partition(shares, -2, axis=1)[:, -2:], 2)
    lead = (shares - first) / max((first - second).mean(), 1e-9)
    # The more labels there are, the more their own verdict counts against the votes.
    loyalty = min(0.1 + 3 * labelled.mean(), 0.9)
    kept = np.where(shares > 0, _SHARPNESS * loyalty * lead, -np.inf)

    votes = normalise_rows(1.0 * (shares > first * (1 - 1e-7)))
    votes[labelled] = Y[labelled]
    for _ in range(ROUNDS):
        heard = root * votes
        source = (1 - _A) * heard
        for _ in range(_STEPS):
            heard = graph.S @ heard
            heard *= _A
            heard += source
        logits = kept + _SHARPNESS * (1 - loyalty) * _stretched(heard / root, votes)
        logits += _PULL_OF_SIZE * np.log(votes.sum(axis=0))
        votes = normalise_rows(np.exp(logits - logits.max(axis=1, keepdims=True, initial=-1e300)))
        votes[labelled] = Y[labelled]
        yield votes


def _stretched(heard: Floats, votes: Floats) -> Floats:
    """Each class's support, on a scale from 0, its mean outside the class, to 1, its mean inside.

    Otherwise a small class, whose votes are drowned by the others', would shrink away.
    """
    inside = (heard * votes).sum(axis=0) / votes.sum(axis=0)
    others = votes.sum(axis=1, keepdims=True) - votes
    outside = (heard * others).sum(axis=0) / others.sum(axis=0)
    return (heard - outside) / np.maximum(inside - outside, 1e-3)


def calibrating_power(shares: Floats, accuracy: float) -> float:
    """The power of the shares at which the largest is on average `accuracy`. It moves no class."""
    ranked = shares[np.argsort(shares.max(axis=1))[:: 1 + len(shares) // _ROWS_TO_CALIBRATE_ON]]

    def excess(power: float) -> float:
        return float(normalise_rows(ranked**power).max(axis=1).mean()) - accuracy

    low, high = _POWERS
    if not len(ranked) or excess(high) <= 0:
        return high
    return low if excess(low) >= 0 else float(brentq(excess, low, high))
