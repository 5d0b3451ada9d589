"""The numbers behind the views that open on demand, against independent calculations."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gsvis import reference
from gsvis.methods.registry import METHODS
from gsvis.player.packing import Packer
from gsvis.player.payload import describe
from gsvis.player.sliders import slider_values
from gsvis.player.view import View
from gsvis.player.why import explanation
from gsvis.session.run import run_spec
from gsvis.session.spec import LAYERS, RunSpec

SMALL = RunSpec(n=80, k=6, sigma=0.25, r=2, a=0.9, noise=0.15, labels=2)


def shown(spec, *layers, methods=(), **view):
    run = run_spec(spec, methods=methods)
    sliders = slider_values(spec, methods or spec.explorer_methods)
    return run, describe(run, View(sliders=sliders, layers=layers, **view), (), None)


def by_hand(run, spec=SMALL):
    X, y = run.dataset.features, run.given
    return reference.dsml(X, y, k=spec.k, sigma=spec.sigma, r=spec.r, a=spec.a, solve=spec.solve)


@pytest.mark.parametrize(
    ("settings", "labels"),
    [
        ({}, ["exact solution", "corrected"]),
        ({"as_printed": True}, ["as printed", "as printed"]),
        ({"stop": "paper", "method": "consistency"}, [None, "partly corrected"]),
    ],
)
def test_each_panel_names_its_form(settings, labels):
    _, header = shown(SMALL.with_values(**settings))
    assert [panel["form"] and panel["form"]["label"] for panel in header["panels"]] == labels


def test_past_the_stop_the_regions_and_why_show_the_last_frame():
    run, header = shown(RunSpec(n=100, noise=0.2, run_on=True), "regions")
    panel = header["panels"][1]
    last = panel["recording"]["topClasses"][-1, 0]
    assert len(set(last)) == 1  # both densities have become the same
    assert set(panel["regions"]["topClasses"]) <= {last[0], 255}
    assert explanation(run, 5)["cards"][1]["label"] == last[5]


def test_the_curves_are_he_s_and_a_chosen_stop_scores_what_the_accuracy_curve_says():
    spec = SMALL.with_values(all_pairs=True, as_printed=True)
    run, header = shown(spec, "bend")
    model, stages = header["model"], run.recordings["Generative"].model.stages()
    f, L = np.eye(3)[run.given][:, :2], []
    for _ in range(model["end"] + 2):
        P = f**2 / (f**2).sum(axis=0)
        L.append([P[run.given == 1 - c, c].mean() for c in (0, 1)])
        f = stages["S"] @ f
    L, steps = np.array(L), model["curveSteps"][1:-1]
    assert_allclose(model["curves"].T[1:-1], L[steps], rtol=1e-5, atol=1e-30)
    assert_allclose(model["slopes"].T[1:-1], L[steps] - L[steps - 1], rtol=1e-4, atol=1e-12)
    assert_allclose(model["bends"].T[1:-1], np.diff(L, 2, axis=0)[steps - 1], rtol=1e-3, atol=1e-12)
    assert (model["slopes"][:, -1] < 0.25 * np.nanmax(model["slopes"], axis=1)).all()  # a whole S

    step, accuracy = model["accuracy"][-3]
    _, moved = shown(spec.with_values(stop_at=((0, step), (1, step))), "bend")
    assert moved["panels"][1]["recording"]["accuracies"][-1] == accuracy
    assert [stop["byRule"] for stop in moved["model"]["stops"]] == stages["stop_steps"].tolist()
    assert moved["model"]["end"] == model["end"]


@pytest.mark.parametrize("name", "EGS")
def test_the_colours_are_those_of_the_reference(name):
    run, header = shown(SMALL, f"edges-{name.lower()}", "rho")
    expected, panel = by_hand(run), header["panels"][0]
    edges = panel["edges"]
    on_edges = expected[name][edges["rows"], edges["columns"]]
    assert len(on_edges) == 80 * 6
    for scale, values in ((edges["colours"], on_edges), (panel["rho"], expected["rho"])):
        low, high = scale["low"], scale["high"]
        found = low + scale["levels"] / 255 * (high - low)
        assert_allclose(found, values.clip(low, high), atol=(high - low) / 255)


def test_why_gives_an_edge_s_numbers_in_both_directions():
    run, _ = shown(SMALL)
    expected, card = by_hand(run), explanation(run, 7)["cards"][0]
    for neighbor in card["neighbors"]:
        ends = (7, neighbor["row"]), (neighbor["row"], 7)
        for (i, j), cells in zip(ends, neighbor["edge"], strict=True):
            if not expected["S"][i, j]:
                assert cells == ["no edge"]
                continue
            E, G, W, S = (expected[name][i, j] for name in "EGWS")
            values = [E, expected["rho"][i] - expected["rho"][j], G, W, S]
            assert_allclose([float(cell.replace("−", "-")) for cell in cells], values, rtol=6e-3)


def test_the_slider_plots_are_the_kernel_the_sigmoid_and_the_powers_of_a():
    _, header = shown(SMALL.with_values(as_printed=True), "plots")
    k, sigma, r, a = (slider["plot"] for slider in header["sliders"])
    longest, widest = (float(plot["ticks"][-1]) for plot in (sigma, r))
    assert k is None
    assert sigma["curve"][40] == pytest.approx(np.exp(-((longest / 2) ** 2) / 0.125), rel=1e-4)
    assert r["curve"][-1] == pytest.approx(1 / (1 + np.exp(-2 * widest)), rel=1e-4)
    assert_allclose(a["curve"][[0, 20]], [0.9, 0.9**10], rtol=1e-5)


def test_the_regression_fits_the_degrees_and_recovers_an_unequal_mix():
    _, header = shown(RunSpec(n=200, balance=0.25, gap=1.0, all_pairs=True), "priors")
    found = header["regression"]
    assert (found["labels"], found["truth"]) == ([0.5, 0.5], [0.25, 0.75])
    assert found["used"] == pytest.approx([(p + 1) / 3 for p in found["regression"]])
    assert found["regression"] == pytest.approx(found["truth"], abs=0.05)
    assert np.corrcoef(found["degrees"], found["mixture"])[0, 1] > 0.9


@pytest.mark.parametrize(
    ("method", "solve"), [("dsml", "paper"), ("dsml", "exact"), ("gaussian-fields", "exact")]
)
def test_the_walkers_shares_are_the_shares_of_the_scores(method, solve):
    run, _ = shown(SMALL.with_values(solve=solve, a=0.99, noise=0.25), methods=[method])
    scores = run.recordings[METHODS[method].title].model.scores_
    shares = scores / scores.sum(axis=1, keepdims=True).clip(1e-300)
    row = int(np.abs(shares[:, 0] - 0.35).argmin())
    walks = explanation(run, row, with_walks=True)["cards"][0]["walks"]
    assert sum(walks["ended"][-1]) == walks["count"]
    assert_allclose(np.divide(walks["ended"][-1], walks["count"]), shares[row], atol=0.04)
    labels = {tuple(xy) for xy in run.dataset.features[run.given >= 0]}
    assert {tuple(xy) for xy in walks["xy"][-1]} <= labels


@pytest.mark.parametrize("method", ["generative", "consistency", "poisson"])
def test_where_walkers_would_mislead_there_is_a_reason_instead(method):
    [card] = explanation(shown(SMALL, methods=[method])[0], 7, with_walks=True)["cards"]
    assert card["walks"] is None and "this method's scores" in card["walksNote"]


def test_a_wrong_point_gets_the_path_with_the_largest_product_of_weights():
    spec = SMALL.with_values(as_printed=True, noise=0.3)
    run, _ = shown(spec)
    model, S = run.recordings["DSML"].model, spec.a * by_hand(run, spec)["S"]
    wrong = np.flatnonzero((model.transduction_ != run.truth) & model.reached_ & (run.given < 0))
    best = np.eye(80)[wrong[0]]
    for _ in range(80):
        best = np.maximum(best, (best[:, None] * S).max(axis=0))
    path = explanation(run, wrong[0])["cards"][0]["path"]
    rows = [run.dataset.features.tolist().index(xy) for xy in path]
    assert (run.given[rows[0]], rows[-1]) == (model.transduction_[wrong[0]], wrong[0])
    assert S[rows[1:], rows[:-1]].prod() == pytest.approx(
        best[run.given == run.given[rows[0]]].max()
    )


@pytest.mark.parametrize(
    ("settings", "cause", "remedy"),
    [
        ({"k": 2}, "unreached", ("k", 10)),
        ({"sigma": 0.005}, "far below the edge lengths", ("sigma", "auto")),
        ({"data": "spirals", "k": 50, "labels": 4}, "edges join different classes", ("k", 25)),
        (
            {"gap": -0.3, "clicks": tuple((row, 0) for row in range(30))},
            "labels are unbalanced",
            ("method", "poisson"),
        ),
    ],
)
def test_a_poor_result_is_put_down_to_the_cause_that_was_planted(settings, cause, remedy):
    _, header = shown(RunSpec(n=200, **settings), methods=["dsml"], diagnose=True)
    found = header["panels"][0]["cause"]
    assert cause in found["text"]
    assert (found["remedy"]["name"], found["remedy"]["value"]) == remedy


@pytest.mark.parametrize("moved", [{"stop_at": ((0, 6000),)}, {"run_on": True}])
def test_a_result_that_a_moved_stop_spoils_is_put_down_to_that(moved):
    _, header = shown(RunSpec(**moved), methods=["generative"], diagnose=True)
    assert header["panels"][0]["cause"]["remedy"]["name"] in moved


def test_a_good_result_has_no_cause_and_stands_beside_the_baseline_and_the_crossing_edges():
    run, header = shown(RunSpec(n=200, labels=10, noise=0.13), "crossing", diagnose=True)
    X, given, truth, panel = run.dataset.features, run.given, run.truth, header["panels"][0]
    nearest = given[given >= 0][np.linalg.norm(X[:, None] - X[given >= 0], axis=2).argmin(axis=1)]
    assert header["baseline"] == np.mean((nearest == truth)[given < 0])
    edges = panel["edges"]
    assert panel["crossingShare"] == np.mean(truth[edges["rows"]] != truth[edges["columns"]]) > 0
    assert panel["cause"] is None


def test_the_suggested_point_lies_in_the_part_that_no_label_reaches():
    run, header = shown(RunSpec(n=200, k=3), "suggestion")
    assert not run.recordings["DSML"].model.reached_[header["suggestion"]["row"]]


@pytest.mark.parametrize("data", ["iris", "karate"])
def test_every_layer_can_be_sent_for_every_method(data):
    run = run_spec(RunSpec(data=data, picture="pca"), methods=list(METHODS))
    view = View(sliders=slider_values(RunSpec(), ["dsml"]), layers=LAYERS, diagnose=True)
    blob = Packer().pack(describe(run, view, (), 20))
    header = json.loads(blob[4 : 4 + int.from_bytes(blob[:4], "little")])
    assert_array_equal([panel["title"] for panel in header["panels"]], list(run.recordings))
    assert all(card["walksNote"] for card in header["why"]["cards"])


@pytest.mark.parametrize(("method", "is_used"), [("generative", False), ("dsml", True)])
def test_k_is_unused_where_every_panel_joins_all_pairs(method, is_used):
    _, header = shown(SMALL.with_values(method=method, all_pairs=True))
    assert {slider["name"]: slider["used"] for slider in header["sliders"]}["k"] == is_used
