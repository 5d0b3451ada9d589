"""He, Carbonell and Liu (2007), Figures 1 and 2."""

from functools import partial
from typing import Any

import numpy as np

from gsvis.datasets.sampling import accuracy
from gsvis.methods.stopping import CONVERGED, INFLECTION
from gsvis.papers.charts import data_chart, density_charts, stopping_chart
from gsvis.papers.claims import BETTER, ON_MOST_SEEDS, Claim, above, statistic
from gsvis.papers.figure import Paper
from gsvis.papers.toys import PICTURE, ToyFigure, ToyRun
from gsvis.plotting.chart import Chart
from gsvis.session.spec import RunSpec

HE = Paper(
    "He",
    2007,
    "He, Carbonell and Liu, “Graph-Based Semi-Supervised Learning as a Generative Model”, "
    "IJCAI 2007",
    "https://mlanthology.org/ijcai/2007/he2007ijcai-graph/",
    ("As printed", "Corrected"),
    "“Corrected” fixes the scale in the paper's estimate of the class priors (Eq. 8).",
    "Corrected is gsvis's default form of the method. It puts both sides of the regression for "
    "the priors (Eq. 8) on the scale of a density. On a sparse graph it also delays an early stop, "
    "but on all pairs, as here, it stops where the paper does.",
)
PRINTED: dict[str, Any] = {"stop": "paper", "estimate": "paper"}
CORRECTED: dict[str, Any] = {"stop": "delayed", "estimate": "priors"}

_MOONS = RunSpec(
    data="moons", n=400, noise=0.1, labels=1, method="generative", all_pairs=True
).with_values(**PRINTED)


def _panels(run: ToyRun, _: object, with_curves: bool) -> list[Chart]:
    return [
        data_chart(run.points, run.given),
        *([stopping_chart(run.fit())] if with_curves else []),
        *density_charts(run.fit(), run.points, run.given),
    ]


def _recovers_moons(run: ToyRun, reason: str) -> bool:
    return run.fit().stop_reasons_ == [reason] * 2 and run.accuracy() >= 0.95


def _recovery(run: ToyRun, reason: str) -> dict[str, float]:
    """Overlap is the mass that P shares with the ideal of Theorem 1: D on the class's own moon."""
    model = run.fit()
    ideal = model.graph_.sum(axis=1)[:, None] * np.eye(2)[run.truth]
    overlap = np.minimum(model.class_conditionals_, ideal / ideal.sum(axis=0)).sum(axis=0).min()
    return {
        "overlap": overlap,
        reason: model.stop_reasons_ == [reason] * 2,
        "accuracy": run.accuracy(),
        PICTURE: _recovers_moons(run, reason),
    }


def _recovery_and_timing(run: ToyRun) -> dict[str, float]:
    """Also the accuracy of the larger P, at the stops and at a tenth and ten times their steps."""
    measures = _recovery(run, INFLECTION)
    for name, factor in (("early", 0.1), ("on time", 1), ("late", 10)):
        steps = np.ceil(factor * run.fit().stop_steps_).astype(int).tolist()
        model = run.estimator().set_params(stop_at=dict(enumerate(steps)))
        larger = model.fit(run.index, run.given).class_conditionals_.argmax(axis=1)
        measures[name] = accuracy(larger, run.truth, run.given) or 0.0
    return measures


_STATED = (
    "Two moons, with one labelled point in each.",
    "The printed method: all pairs, and each class stops by itself.",
)
_CHOSEN = (
    "400 points and noise 0.1. The verdicts are on seeds 0 to 99, whichever seed is shown.",
    "The Gaussian kernel and the σ that the paper uses for digits: the mean distance to the 10 "
    "nearest neighbours.",
    "The densities between the points are Eq. 10.",
    "Ideally, a class's estimated distribution is proportional to the degrees on its own moon, and "
    "0 on the other (Theorem 1). Overlap is the probability mass that the estimate and this ideal "
    "have in common: 100% if they are equal. The lower of the two classes' overlaps is reported.",
)
_MEASURES = {
    "overlap": "Overlap with the ideal of Theorem 1",
    "accuracy": "Accuracy",
    PICTURE: "Seeds that give the paper's result",
}

_figure = partial(
    ToyFigure, paper=HE, correction=CORRECTED, correction_is_optional=True, runs={"Generative": {}}
)

HE_1 = _figure(
    number=1,
    title="Density estimation, the ideal case",
    claim="When two classes lie far apart, one label in each is enough: propagation converges to "
    "each class's own distribution.",
    stated=(*_STATED, "The classes are far apart."),
    chosen=("The moons are moved apart by one radius.", *_CHOSEN),
    spec=_MOONS.with_values(gap=1.0),
    draw=partial(_panels, with_curves=False),
    picture="both classes converge and the accuracy is at least 95%",
    shows_picture=partial(_recovers_moons, reason=CONVERGED),
    measure=partial(_recovery, reason=CONVERGED),
    measures={CONVERGED: "Seeds on which both classes converge", **_MEASURES},
    claims=(
        Claim(
            "Neither class reaches the other, and both converge",
            statistic(CONVERGED),
            ON_MOST_SEEDS,
        ),
        Claim(
            "The estimated distributions overlap the ideal ones almost fully",
            statistic("overlap"),
            above(95),
        ),
    ),
)

HE_2 = _figure(
    number=2,
    title="Density estimation, the general case",
    claim="When the classes are close, each leaks into the other. L+ is the probability that "
    "class + gives to the point labelled −, and L− the reverse. Stopping each class where its L "
    "turns from convex to concave recovers the moons fairly well.",
    stated=(*_STATED, "The classes are not far apart."),
    chosen=("The usual two moons, whose tips reach into each other.", *_CHOSEN),
    spec=_MOONS,
    draw=partial(_panels, with_curves=True),
    picture="both classes stop at an inflection and the accuracy is at least 95%",
    shows_picture=partial(_recovers_moons, reason=INFLECTION),
    measure=_recovery_and_timing,
    measures={
        INFLECTION: "Seeds on which both classes stop at an inflection",
        "early": "Accuracy of the larger P, at a tenth of the steps",
        "on time": "Accuracy of the larger P, at the stop",
        "late": "Accuracy of the larger P, at ten times the steps",
        **_MEASURES,
    },
    claims=(
        Claim("Both curves turn from convex to concave", statistic(INFLECTION), ON_MOST_SEEDS),
        Claim(
            "The estimated distributions overlap the ideal ones fairly well",
            statistic("overlap"),
            above(75),
        ),
        Claim(
            "Stopping at the inflection beats stopping after a tenth as many steps",
            statistic("on time") - statistic("early"),
            BETTER,
        ),
        Claim(
            "Stopping at the inflection beats running ten times as many steps",
            statistic("on time") - statistic("late"),
            BETTER,
            in_paper=False,
        ),
    ),
)
