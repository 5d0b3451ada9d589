"""He, Carbonell and Liu (2007): Table 1, then Table 2, then Eq. 10.

Y, f, P and L have a column for each class. The paper has two, which it marks + and −.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from gsvis.arrays import Floats, Ints, Matrix, fingerprint, read_only
from gsvis.graph.connectivity import components
from gsvis.graph.graph import Graph
from gsvis.graph.weights import MAX_ALL_PAIRS_POINTS, gaussian_graph, relative_kernel
from gsvis.linalg.power_iteration import Summary, powers, summaries
from gsvis.methods import stopping
from gsvis.methods.base import GraphClassifier, ignoring_underflow, normalise_rows
from gsvis.methods.frames import Frame, FrameRequest, max_animated_steps
from gsvis.methods.parameters import K_OR_ALL_PAIRS, MAX_STEPS, NEIGHBOR_SEARCH, SIGMA, Parameter
from gsvis.methods.probability_steps import ProbabilityStep, scaled
from gsvis.methods.stages import Stages
from gsvis.methods.stopping import CHOSEN, CONVERGED, DELAYED, INFLECTION, STEP_LIMIT, Curves, Stop
from gsvis.neighbors.index import NeighborIndex

TEXT_SIGMA = 0.03**0.5
"""On the unit sphere, this σ makes the kernel He's exp(−(1 − cos) / 0.03)."""

_PLAIN_STEPS = 16
_CONVERGED_RTOL = 1e-8
_NEGLIGIBLE_L = 1e-12
"""Times 1/n. A smaller L counts as 0, since rounding would decide where it bends."""
_NEIGHBORS_IN_DENSITY = 64

_STOP = Parameter(
    "stop",
    "paper: where L first turns from convex to concave. delayed: that step, or later if the labels "
    "have not yet spread over the graph. robust: where the median L rises most steeply.",
    words=("delayed", "paper", "robust"),
    shapes_graph=False,
)
_ESTIMATE = Parameter(
    "estimate",
    "paper: Eq. 8 and 1 as printed. priors: P is put on the scale of a density for the regression "
    "of the priors. corrected: for Bayes' rule too, which suits only well separated classes.",
    words=("priors", "paper", "corrected"),
    shapes_graph=False,
)


class Generative(GraphClassifier):
    """Class densities by propagation, priors by regression, and Bayes' rule between them.

    w_ij = exp(−d_ij² / 2σ²) with w_ii = 1, and S = D^-1/2 W D^-1/2. Each class iterates f ← Sf from
    its labels, and P = f² / Σf² estimates its distribution P(x | y). L is the mean P that it gives
    to the labelled points of the other classes, and it stops at the first inflection of L, where
    L turns from convex to concave.

    Parameters
    ----------
    k : int or None, default=None
        None joins all pairs, of up to 16,000 points. A number gives the union kNN graph.
    sigma : float or "auto", default="auto"
        The kernel width σ. "auto" is the mean distance to the 10 nearest neighbours, outliers
        aside. With the cosine metric it is √0.03, which gives the paper's kernel for text.
    stop : {"delayed", "paper", "robust"}, default="delayed"
        "paper" stops at the first inflection. "delayed" stops at max(that step, 2h − 1), where h is
        the most edges between a point and its nearest label: f needs h steps to reach every point,
        and gets about as many again. On all pairs h is 1, so the two are equal. "robust" takes the
        median for the mean, and stops where that rises most steeply.
    estimate : {"priors", "paper", "corrected"}, default="priors"
        "paper" is as printed, except that Eq. 8 has D / ΣD for D / n, and priors of at least 0.
        "priors" rescales P to a density in Eq. 8, and weighs the kernels of Eq. 10 by P / D.
        "corrected" rescales it for Bayes' rule too, which suits only well separated classes.
    max_steps : int, default=10000
        The step at which a class stops in any case.
    stop_at : int, dict or None, default=None
        A step to stop at in place of the rule's: one for all classes, or a dict from some classes
        to their steps.
    metric : {"euclidean", "cosine", "precomputed"}, default="euclidean"
    search : {"exact", "approximate"}, default="exact"

    Attributes
    ----------
    transduction_, label_distributions_ : ndarray
        Each row's class and posterior probabilities. `fit` lists what all methods have.
    class_conditionals_ : ndarray of shape (n_samples, n_classes)
        P at each class's stop. Each column sums to 1.
    stopping_curves_ : ndarray of shape (n_steps + 1, n_classes)
        L at each step, until about four times the last inflection.
    stop_steps_ : ndarray of shape (n_classes,)
        The step at which each class stopped.
    stop_reasons_ : list of {"inflection", "converged", "step limit", "delayed", "chosen"}
        Why it stopped.
    rule_steps_, rule_reasons_ : ndarray and list
        The same, had there been no `stop_at`.
    regression_priors_, priors_ : ndarray of shape (n_classes,)
        The class priors from the regression, and after smoothing with the label counts.

    References
    ----------
    He, Carbonell and Liu, "Graph-Based Semi-Supervised Learning as a Generative Model", IJCAI 2007.

    Examples
    --------
    >>> X = [[0.0], [0.1], [0.2], [5.0], [5.1], [5.2]]
    >>> model = Generative(sigma=0.2).fit(X, ["low", None, None, None, None, "high"])
    >>> model.transduction_.tolist(), model.stop_reasons_
    (['low', 'low', 'low', 'high', 'high', 'high'], ['converged', 'converged'])
    """

    parameters: ClassVar = {
        "k": K_OR_ALL_PAIRS,
        "sigma": SIGMA,
        "stop": _STOP,
        "estimate": _ESTIMATE,
        "max_steps": MAX_STEPS,
        **NEIGHBOR_SEARCH,
    }
    has_class_densities = True

    def __init__(
        self,
        k: int | None = None,
        *,
        sigma: float | str = "auto",
        stop: str = "delayed",
        estimate: str = "priors",
        max_steps: int = 10_000,
        stop_at: int | Mapping[Any, int] | Iterable[tuple[Any, int]] | None = None,
        metric: str = "euclidean",
        search: str = "exact",
    ) -> None:
        self.k = k
        self.sigma = sigma
        self.stop = stop
        self.estimate = estimate
        self.max_steps = max_steps
        self.stop_at = stop_at
        self.metric = metric
        self.search = search

    def _propagate(self, graph: Graph, Y: Floats) -> Floats:
        """The whole method, in outline. `fit` has already taken step 1, in `_build_graph`."""
        self._set_stops(self._cached(self._run_until_stopped))  # Table 1, steps 2 to 5
        f = self._f_at_stops(Y)  # Table 1, step 6
        mixture = self._mixture_of(f)  # Table 2
        self._set_mixture(mixture)
        return mixture.likelihoods * mixture.priors  # Eq. 1; `fit` divides each row by its sum

    # Table 1: the class-conditional distributions P(x | y)

    def _build_graph(self, index: NeighborIndex) -> Graph:
        """Step 1: W with w_ii = 1, its row sums D, and S = D^-1/2 W D^-1/2."""
        return gaussian_graph(index, self.k_, self.sigma_, loops=True)

    def _iterate(self, last_step: int) -> Iterator[Summary]:
        """Steps 2 and 3. Of each f, the next steps need only its norm and its labelled rows."""
        S, f = self.node_graph_.S, self._Y  # step 2: f is 1 at the class's labels, and else 0
        for t in range(1, min(last_step, _PLAIN_STEPS) + 1):
            previous, f = f, S @ f  # step 3: f ← Sf
            yield Summary.of(t, f, previous, self._labelled)
        # The same loop goes on for thousands of steps, but with many steps computed at once.
        yield from summaries(S, f, _PLAIN_STEPS, last_step, self._labelled)

    def _curves(self, last_step: int) -> Iterator[Curves]:
        """Steps 4 and 5. Yields the whole curve L each time that the iteration extends it."""
        curves = Curves.at_step_0(len(self.classes_))
        for f in self._iterate(last_step):
            P = f.at_rows**2 / f.squared_norms[:, None]  # step 4: P = f² / Σf²
            L = self._average_over_others(P)  # step 5
            converged = f.squared_changes < _CONVERGED_RTOL**2 * f.squared_norms
            curves = curves.extended(f.steps, L, converged, f.whole)
            yield curves

    def _average_over_others(self, P: Floats) -> Floats:
        """L: each class's mean P over the labelled points of the other classes, at each step."""
        if self.stop == "robust":
            return stopping.median_over(P, self._of_other_class)
        others = self._of_other_class.astype(float)
        return np.einsum("tic,ic->tc", P, others) / others.sum(axis=0).clip(1)

    def _stop_of(self, curves: Curves, c: int) -> Stop:
        """Step 5's two conditions for class c, on its curve up to where its f has converged."""
        converged = bool(curves.converged[:, c].any())
        end = curves.converged[:, c].argmax() + 1 if converged else None
        steps, L = curves.steps[:end], curves.L[:end, c]
        negligible = _NEGLIGIBLE_L / len(self._Y)
        if self.stop == "robust":
            return stopping.steepest_rise(steps, L, negligible, converged)
        slopes = (L[1:] - L[:-1]) / (steps[1:] - steps[:-1])
        is_concave = (slopes[1:] < slopes[:-1]) & (L[1:-1] > negligible)
        if is_concave.any():  # (b) the second derivative of L crosses 0
            return Stop(int(steps[1 + is_concave.argmax()]), INFLECTION, is_final=True)
        if converged:  # (a) f has converged before any inflection, as when L stays at 0
            return Stop(int(steps[-1]), CONVERGED, is_final=True)
        return Stop(int(steps[-1]), STEP_LIMIT, is_final=False)

    def _run_until_stopped(self) -> Curves:
        """Repeat steps 3 to 5 until every class has stopped, each by its own curve."""
        stops: dict[int, Stop] = {}
        running = list(range(len(self.classes_)))
        for curves in self._curves(self.max_steps):
            stops |= {c: self._stop_of(curves, c) for c in running}
            running = [c for c in running if not stops[c].is_final]
            if not running:
                break
        if self.stop == "delayed":
            earliest = stopping.earliest_stop(self.node_graph_.S, self._labelled)
            delayed = Stop(min(earliest, self.max_steps), DELAYED, is_final=True)
            stops = {c: delayed if stop.step < delayed.step else stop for c, stop in stops.items()}
        return replace(curves, stops=tuple(stops.values()))

    def _f_at_stops(self, start: Floats) -> Floats:
        """Step 6: each class's column of f, at the step where that class stopped."""
        steps, at_stops = sorted(set(self.stop_steps_.tolist())), start
        for t, f in zip(steps, self._powers(start, steps), strict=True):
            at_stops = np.where(t == self.stop_steps_, f, at_stops)
        return at_stops

    # Table 2: the class priors P(y)

    def _mixture_of(self, f: Floats) -> "Mixture":
        """The density of the data as a mixture of the classes' distributions."""
        P, D = _conditionals(f), self.node_graph_.root_degrees**2
        if self.estimate == "paper":
            regressors, target = P, D / D.sum()  # D is scaled to sum 1, as P is
        else:  # P sums to 1 over the sample, whereas D / n is a density (see docs/methods.md)
            # The points are drawn from it, so Σ P/D estimates ∫P dx (importance sampling).
            regressors, target = P / (P / D).sum(axis=0), D / len(D)
        p_hat = _least_squares_on_simplex(regressors, target)  # step 1 (Eq. 8)
        counts = self._Y.sum(axis=0)
        priors = (p_hat + counts) / (1 + counts.sum())  # step 2 (Eq. 9)

        likelihoods = regressors if self.estimate == "corrected" else P
        # The points are drawn from the density, so weighing their kernels by P would square it.
        kernel_weights = P if self.estimate == "paper" else likelihoods / D
        return Mixture(P, regressors, target, p_hat, priors, likelihoods, kernel_weights)

    # Eq. 10: new points

    def _probabilities_at(self, X: Matrix) -> Floats:
        """P(x | y) = Σ_i φ(x, x_i) P(x_i | y), times the prior."""
        index, joint = self.neighbor_index_, self._mixture.kernel_weights * self.priors_
        if index.is_graph:  # the densities are on the graph, not on the features
            return super()._probabilities_at(X)
        if index.n > MAX_ALL_PAIRS_POINTS:
            near = index.query(X, _NEIGHBORS_IN_DENSITY)
            weights = relative_kernel(near.distances, self.sigma_)
            scores = np.einsum("ij,ijc->ic", weights, joint[near.indices])
        else:
            blocks = index.distances_from(index.embed(X))
            scores = np.vstack([relative_kernel(d, self.sigma_) @ joint for _, d in blocks])
        # Where every density is 0 at the nearest training point, the neighbours decide.
        has_density = joint[index.query(X, 1).indices[:, 0]].any(axis=1, keepdims=True)
        return np.where(has_density, normalise_rows(scores), super()._probabilities_at(X))

    # The paper ends here. The rest stores the fit, and shows it.

    def _prepare(self, index: NeighborIndex, classes: NDArray[Any], given: Ints) -> None:
        super()._prepare(index, classes, given)
        self._labelled = np.flatnonzero(self._Y.any(axis=1))
        Y = self._Y[self._labelled]
        self._of_other_class = Y == 0  # for each labelled point and each class
        if self.stop == "robust":  # points that a class has no path to would hold its median at 0
            component = components(self.node_graph_)[self._labelled]
            self._of_other_class &= np.transpose(
                [np.isin(component, component[y > 0]) for y in Y.T]
            )

    def _auto_sigma(self, index: NeighborIndex) -> float:
        return TEXT_SIGMA if index.metric == "cosine" else index.auto_sigma

    def _graph_key(self) -> Hashable:
        return type(self), self.k_, self.sigma_

    def _powers(self, f: Floats, steps: Sequence[int]) -> Iterator[Floats]:
        """Sᵗf at these steps. The loop has kept only its last f, so others are computed again."""
        loop = self._loop
        if f is self._Y and loop.f is not None and loop.steps[-1] in steps[-1:]:
            return chain(powers(self.node_graph_.S, f, steps[:-1]), [loop.f])
        return powers(self.node_graph_.S, f, steps)

    def _cached(self, run: Callable[[], Curves]) -> Curves:
        """A refit with another `stop_at` or `estimate` need not run the loop again."""
        key = "stops", self._graph_key(), fingerprint(self._Y), self.stop, self.max_steps
        return self.neighbor_index_.get_or_compute(key, run)

    def _set_stops(self, curves: Curves) -> None:
        self._loop, self.computed_curves_ = curves, read_only(curves.L)
        self.rule_steps_ = np.array([stop.step for stop in curves.stops])
        self.rule_reasons_ = [stop.reason for stop in curves.stops]
        self._choose_stops(stopping.chosen_steps(self.stop_at, self.classes_.tolist()))

    def _choose_stops(self, steps: Mapping[int, int]) -> None:
        self.stop_steps_ = np.array([steps.get(c, t) for c, t in enumerate(self.rule_steps_)])
        self.stop_reasons_ = [CHOSEN if c in steps else r for c, r in enumerate(self.rule_reasons_)]
        self.__dict__.pop("stopping_curves_", None)

    def _set_mixture(self, mixture: "Mixture") -> None:
        self._mixture = mixture
        self.class_conditionals_ = self._shared_among_rows(mixture.P)
        self.density_weights_ = self._shared_among_rows(mixture.kernel_weights)
        self.regression_priors_, self.priors_ = mixture.regression_priors, mixture.priors

    def _shared_among_rows(self, masses: Floats) -> Floats:
        """By row, with each node's mass divided equally among its duplicate rows."""
        return self._by_row(masses / self.neighbor_index_.counts[:, None])

    @cached_property
    def stopping_curves_(self) -> Floats:
        """Computed on first use, since the fit itself ends at the stops."""
        turns = [reason in (INFLECTION, DELAYED) for reason in self.rule_reasons_]
        end = min(stopping.end_of_curve(self.rule_steps_[turns].max(initial=0)), self.max_steps)
        return self.curves_until(max(end, *self.rule_steps_, *self.stop_steps_))

    @ignoring_underflow
    def curves_until(self, step: int) -> Floats:
        """L at every step from 0 to this one, as if no class had stopped."""
        if step < len(self.computed_curves_):
            return self.computed_curves_[: step + 1]
        *_, curves = self._curves(step)
        return curves.L

    def regression_data(self) -> tuple[Floats, Floats]:
        """By row, the two sides of Eq. 8: a column for each class, and the scaled degrees."""
        return self._by_row(self._mixture.regressors), self._by_row(self._mixture.target)[:, 0]

    def stages(self) -> Stages:
        """`W`, `S`, `L`, `stop_steps`, `P`, `regression_priors`, `priors` and `posteriors`.

        `likelihoods` is what Bayes' rule multiplies by the priors: P, unless it is corrected.
        """
        graph_stages = super().stages()
        return Stages(
            W=graph_stages["W"],
            S=graph_stages["S"],
            L=self.stopping_curves_,
            stop_steps=self.stop_steps_,
            P=self.class_conditionals_,
            regression_priors=self.regression_priors_,
            priors=self.priors_,
            likelihoods=self._by_row(self._mixture.likelihoods),
            posteriors=self.label_distributions_,
        )

    def influence(self, marked: Floats) -> Floats:
        """A score grows with f², and is divided among the labels in proportion to their f."""
        from_node = self._f_at_stops(np.tile(marked, len(self.classes_)))
        f = (from_node * self._Y).sum(axis=0)
        return from_node / np.where(f > 0, f, 1) * self._fitted_frame(0).scores[marked.argmax()]

    def _class_score_steps(self, scores: Floats, node: int) -> list[ProbabilityStep]:
        likelihoods = self._mixture.likelihoods[node]
        return scaled("Likelihood p(x | y)", likelihoods, "Prior P(y) (Bayes' rule)", self.priors_)

    def frames_at(self, steps: Sequence[int]) -> Iterator[Frame]:
        """The fitted model as if every class stopped at each of these ascending steps."""
        for t, f in zip(steps, self._powers(self._Y, steps), strict=True):
            yield self._frame_by_row(self._frame(t, f, self._mixture_of(f)))

    def _animate(self, graph: Graph, Y: Floats, request: FrameRequest) -> Iterator[Frame]:
        """`_propagate`, which also looks at f on the way to the stops."""
        yield self._frame(0, Y, self._mixture_of(Y))
        self._set_stops(self._cached(self._run_until_stopped))
        if request.run_on:
            rule = int(self.rule_steps_.max())
            affordable = min(100 * rule, max_animated_steps(graph.S.size, Y.shape[1]))
            last = max(affordable, min(stopping.end_of_curve(rule), self.max_steps))
            self._choose_stops(dict.fromkeys(range(Y.shape[1]), last))
        last = int(self.stop_steps_.max())
        shown = {t for t in request.steps if 0 < t < last}
        steps, held = sorted({*shown, *self.stop_steps_.tolist()}), Y
        for t, f in zip(steps, self._powers(Y, steps), strict=True):
            held = np.where(t <= self.stop_steps_, f, held)  # a class stays as it was at its stop
            if t in shown:
                yield self._frame(t, f, self._mixture_of(held))
        self._set_mixture(self._mixture_of(held))
        frame = self._frame(max(last, 1), f, self._mixture)
        self._set_scores(frame.scores)
        yield replace(frame, probabilities=self._fitted_frame(last).probabilities)

    def _frame(self, step: int, f: Floats, mixture: "Mixture") -> Frame:
        scores = mixture.likelihoods * mixture.priors
        return Frame(
            step,
            scores,
            normalise_rows(scores),
            density_weights=self._shared_among_rows(mixture.kernel_weights),
            priors=mixture.priors,
            curve=self._average_over_others(_conditionals(f)[None, self._labelled])[0],
        )


@dataclass(frozen=True)
class Mixture:
    """Table 2's result for one P."""

    P: Floats
    regressors: Floats
    target: Floats
    regression_priors: Floats
    priors: Floats
    likelihoods: Floats
    """P(x | y) in Eq. 1."""
    kernel_weights: Floats
    """The weight of each point's kernel in Eq. 10."""


def _conditionals(f: Floats) -> Floats:
    """P = f², normalised to sum 1 over the points (Table 1, step 4)."""
    P = np.square(f, order="F")
    return P / P.sum(axis=0)


def _least_squares_on_simplex(A: Floats, b: Floats) -> Floats:
    """The p ≥ 0 with sum 1 that minimises ‖Ap − b‖.

    Since p sums to 1, the residual is (A − b)p. Non-negative least squares with one added row finds
    its minimum on the simplex exactly, up to a common factor.
    """
    n, classes = A.shape
    system = np.zeros((n + 1, classes + 1), order="F")  # the last column is the right-hand side
    residuals = np.subtract(A, b, out=system[:n, :classes])
    residuals /= max(residuals.max(), -residuals.min()) * np.sqrt(n) or 1
    system[n] = 1
    triangle = np.asarray(np.linalg.qr(system, "r"))
    p = nnls(triangle[:, :-1], triangle[:, -1], maxiter=100 * classes)[0]
    return p / p.sum()
