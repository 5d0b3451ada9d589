from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist

from gsvis import DSML, LNP
from gsvis.neighbors.index import NeighborIndex
from gsvis.papers import FIGURES, labellings, report, stored, tasks
from gsvis.papers.claims import BETTER, COMPARABLE, MUCH, Claim, above, statistic
from gsvis.papers.experiment import Experiment, Tuning
from gsvis.papers.figure import Display
from gsvis.papers.files import figure_files
from gsvis.papers.results import Options
from gsvis.session.run import run_spec
from gsvis.session.spec import RunSpec


@pytest.fixture
def no_data(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_DATA", str(tmp_path))


@pytest.fixture
def real_data(data_dir, monkeypatch):
    monkeypatch.setenv("GSVIS_DATA", str(data_dir))


@pytest.mark.parametrize(
    ("required", "mean", "margin", "verdict"),
    [
        (BETTER, 2, 1, "holds"),
        (BETTER, 2, 3, "inconclusive"),
        (BETTER, -2, 1, "does not hold"),
        (BETTER, 0, 0, "does not hold"),
        (BETTER, 40, np.inf, "inconclusive"),
        (MUCH, 3, 1, "does not hold"),
        (COMPARABLE, -0.5, 1, "holds"),
        (COMPARABLE, 0, 3, "inconclusive"),
        (COMPARABLE, 4, 1, "does not hold"),
    ],
)
def test_a_verdict_needs_the_whole_interval(required, mean, margin, verdict):
    assert required.verdict(mean, margin) == verdict


@given(st.sampled_from([BETTER, MUCH, COMPARABLE]), st.integers(-700, 700), st.integers(0, 300))
def test_the_rounded_numbers_give_the_same_verdict(required, mean, margin):
    mean, margin = (mean + 0.3) / 100, margin / 100
    digits = required.decimals(mean, margin)
    shown = (Decimal(f"{value:.{digits}f}") for value in (mean, margin))
    assert required.verdict(*shown) == required.verdict(mean, margin)


def test_a_value_near_its_bound_gets_more_digits():
    claim = Claim("", statistic("a"), above(95))
    assert claim.judge({"a": np.array([378 / 398])}).formatted == "94.97%"
    assert claim.judge({"a": np.array([0.9, 0.9])}).formatted == "90.0% ± 0.0"
    assert BETTER.decimals(1.64, 1.58) == 2


@given(st.integers(4, 60), st.integers(0, 999))
def test_each_labelling_gives_true_labels_of_every_class(count, seed):
    for labelling in (labellings.balanced, labellings.unbalanced, labellings.at_random):
        truth = np.repeat([0, 1], [100, 900])
        kept = labelling(truth, count, seed)
        assert (kept >= 0).sum() == count
        assert set(kept) == {-1, 0, 1}
        assert (kept == truth)[kept >= 0].all()


def test_the_labellings_have_hes_proportions():
    truth = np.repeat([0, 1], [100, 900])
    assert (labellings.balanced(truth, 60, 0) == 0).sum() == 6
    assert (labellings.half_and_half(truth, 60, 0) == 0).sum() == 30
    first = [(labellings.unbalanced(truth, 100, seed) == 0).sum() for seed in range(400)]
    assert (np.mean(first), np.std(first)) == pytest.approx((50, 10), abs=1.5)


@pytest.mark.parametrize(
    ("task", "sizes"),
    [
        (tasks.ONE_VS_TWO, [1100, 1100]),
        (tasks.ODD_VS_EVEN, [2000, 2000]),
        (tasks.RANDOM_HALVES, [1900, 1900]),
        (tasks.one_against_the_rest(1), [380, 3420]),
        (tasks.DIGITS_1_TO_4, [1269, 929, 824, 852]),
    ],
)
def test_tasks_have_the_papers_sizes(real_data, task, sizes):
    assert np.bincount(task.load(stand_in=False)[0].labels).tolist() == sizes


def test_coil_20_is_named_where_it_replaces_coil_100(real_data):
    if tasks.first_present(tasks.OBJECTS.sources) == "coil100":
        pytest.skip("COIL-100 is present")
    first = next(FIGURES["wang-2"].reproduce(Options()))
    assert first.data["right"].name == "COIL-20"
    assert "The paper uses COIL-100" in first.warnings[0]


def small(key, **changes):
    """The figure on 200 points of the stand-in, at two numbers of labels."""

    def shrink(plot):
        task = replace(plot.task, select=lambda data: tasks.thinned(plot.task.select(data), 200))
        return replace(plot, task=task, counts=plot.counts[:2])

    figure = FIGURES[key]
    plots, tuning = tuple(map(shrink, figure.plots)), figure.tuning and Tuning((0.5, 1), 10)
    return replace(figure, **{"plots": plots, "tuning": tuning} | changes)


@pytest.mark.parametrize("key", ["he-3", "he-5", "he-6"])
def test_a_run_on_a_stand_in_is_marked_and_names_no_other_data(no_data, key):
    figure = small(key)
    steps = list(figure.reproduce(Options(trials=1, stand_in=True)))
    progress = [step.progress for step in steps]
    assert (progress[0], progress[-1], sorted(progress)) == (0, 1, progress)
    shown = figure.show(steps[-1], Display(extras=True))
    assert len(shown.findings) == sum(len(plot.claims) for plot in figure.plots)
    assert all("STAND-IN" in chart.title for chart in shown.charts)
    assert "Newsgroups" not in report.as_text(shown) + report.settings(shown)
    assert "other settings or data than the stored" in report.origin(shown)


@pytest.mark.parametrize(("corrected", "form"), [(False, "as printed"), (True, "corrected")])
def test_a_verdict_can_be_recomputed_from_the_table(corrected, form):
    results = stored.load("he-4")
    fits = results.table.query("panel == 'b'")
    means = fits.groupby(["method", "labelling", "trial"])["accuracy"].mean() * 100
    findings = FIGURES["he-4"].show(results, Display(corrected)).findings
    found = next(f for f in findings if "loses more" in f.claim.text and f.panel == "b")
    losses = [
        means[method, "balanced"] - means[method, "unbalanced"]
        for method in ("Gaussian fields", f"Generative, {form}")
    ]
    interval = tuple(stats.ttest_rel(*losses).confidence_interval())
    assert (found.mean - found.margin, found.mean + found.margin) == pytest.approx(interval)


def test_sigma_is_the_multiple_of_the_plain_mean_that_is_best_on_separate_trials(no_data):
    figure, seen = small("wang-2"), []

    def labelling(truth, count, seed):
        seen.append((seed, labellings.at_random(truth, count, seed)))
        return seen[-1][1]

    plot = replace(figure.plots[0], labelling=labelling, counts=(4,))
    data, multiples = plot.task.load(stand_in=True)[0], (0.05, 0.5, 4)
    X = data.features.copy()
    X[0] *= 1000  # an outlier, which the automatic σ would leave out
    index, mean = NeighborIndex(X), np.sort(cdist(X, X))[:, 1:11].mean()
    experiment = Experiment(plot, data, figure.series[:1], 3, Tuning(multiples, 2))
    list(experiment.run(index))
    assert len({seed for seed, _ in seen}) == 5

    def accuracies(multiple, draws):
        model = DSML(5, sigma=multiple * mean, solve="paper")
        return [(model.fit(index, y).transduction_ == data.labels)[y < 0].mean() for _, y in draws]

    best, table = max(multiples, key=lambda m: sum(accuracies(m, seen[:2]))), experiment.table
    assert set(table["sigma_multiple"]) == {best}
    np.testing.assert_allclose(table["accuracy"], accuracies(best, seen[2:]))


def test_wang_2_draws_the_solve_that_it_names_beside_the_printed_lnp(no_data):
    figure = small("wang-2", tuning=None)
    figure = replace(figure, plots=figure.plots[:1])
    *_, results = figure.reproduce(Options(trials=1, stand_in=True, seed=7))
    data = figure.plots[0].task.load(stand_in=True)[0]
    y, index = labellings.at_random(data.labels, 10, 7000), NeighborIndex(data.features)
    for corrected, name, model in (
        (True, "DSML, exact", DSML(5, solve="exact")),
        (True, "DSML, r = 0, exact", DSML(5, r=0, solve="exact")),
        (True, "LNP", LNP(5, solve="paper")),
        (False, "LNP, exact", LNP(5, solve="exact")),
        (False, "DSML", DSML(5, solve="paper")),
    ):
        expected = (model.fit(index, y).transduction_ == data.labels)[y < 0].mean()
        [chart] = figure.show(results, Display(corrected, extras=True)).charts
        assert {line.name: line.y[1] for line in chart.layers}[name] == 100 * expected


@pytest.mark.parametrize("key", ["wang-1", "wang-2"])
def test_a_run_resumes_from_its_finished_trials_and_ends_as_if_never_stopped(no_data, key):
    is_toy, options = key == "wang-1", Options(trials=2, stand_in=True)
    figure = replace(FIGURES[key], seeds=4) if is_toy else small(key)
    steps = list(figure.reproduce(options))
    stopped = next(step for step in steps if len(step.table))
    shown = figure.show(stopped, Display())
    assert shown.sample == ("1 seed" if is_toy else "1 trial in (a) and 0 in (b)")
    assert any(warning.startswith("This run has 1") for warning in shown.warnings)
    assert is_toy or "σ was tuned on 2 separate validation trials." in shown.notes
    assert is_toy or b"0 in (b)" in figure_files(shown, "pdf")["wang-2.tex"]

    marked = replace(stopped, table=stopped.table.assign(**{"lnp" if is_toy else "accuracy": -1.0}))
    *_, kept = figure.reproduce(options, marked)
    differs = figure.values(kept.table) != figure.values(steps[-1].table)
    assert set(figure.values(kept.table)[differs]) == {-1}
    assert differs.sum() == len(stopped.table)


@pytest.mark.parametrize(
    ("key", "titles", "curves"),
    [
        ("he-1", ["Training data", "Estimated", "Estimated"], None),
        ("he-2", ["Training data", "L+ and L−", "Estimated", "Estimated"], None),
        ("he-3", ["Cedar Buffalo digits: 1 vs 2", "USPS digits: odd vs even"], 3),
        (
            "wang-1",
            ["Training data", "LNP, as printed", "DSML, Eq. 12", "LNP-density, Eq. 12"],
            None,
        ),
        ("wang-2", ["USPS", "COIL"], 6),
    ],
)
def test_by_default_a_figure_has_the_panels_and_curves_of_its_paper(key, titles, curves):
    shown = FIGURES[key].show(stored.load(key), Display())
    for chart, letter, title in zip(shown.charts, "abcd"[: len(titles)], titles, strict=True):
        assert (chart.letter, chart.title[: len(title)]) == (letter, title)
        assert curves in (None, len(chart.layers))
    assert all(finding.claim.in_paper for finding in shown.findings)


def explored(spec):
    """The model that the explorer shows for the link to this spec."""
    [recording] = run_spec(
        RunSpec.from_query(spec.to_query())[0], methods=[spec.method]
    ).recordings.values()
    return recording.model


@pytest.mark.parametrize("corrected", [False, True])
def test_a_toys_panels_its_animation_and_its_links_are_the_same_run(corrected):
    figure, display = FIGURES["wang-1"], Display(corrected, seed=3)
    shown = figure.show(stored.load("wang-1"), display)
    played = figure.animation(display).completed()
    points = played.dataset.dense_features
    for chart, (title, spec) in zip(shown.charts[1:], shown.links.items(), strict=True):
        for model in (explored(spec), played.recordings[title].model):
            assert (
                (model.solve == "exact")
                == ("exact" in chart.title)
                == (corrected and title != "LNP")
            )
            np.testing.assert_array_equal(chart.layers[0].points, points[model.transduction_ == 0])


def test_he_2_opens_as_printed_with_the_stops_that_it_draws():
    shown = FIGURES["he-2"].show(stored.load("he-2"), Display())
    model = explored(shown.links["Generative"])
    assert (model.k, model.stop, model.estimate) == (None, "paper", "paper")
    assert shown.links["Generative"].solve == "exact"  # the figure says nothing of Wang's method
    assert [arrow.x for arrow in shown.charts[1].layers[1::2]] == model.stop_steps_.tolist()


def test_a_density_panel_integrates_to_one_over_its_own_moon():
    _, *densities = FIGURES["he-1"].show(stored.load("he-1"), Display()).charts
    for chart, side in zip(densities, (1, -1), strict=True):
        grid = chart.layers[0]
        area = np.diff(grid.x)[0] * np.diff(grid.y)[0]
        assert grid.z[side * (grid.y + 0.25) > 0].sum() * area == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("corrected", [False, True])
def test_wang_1_reports_the_effect_of_density_and_names_seeds_with_the_papers_result(corrected):
    figure, results, ending = FIGURES["wang-1"], stored.load("wang-1"), ", exact" * corrected
    table = results.table
    missing = int(table["seed"][table[f"picture holds{ending}"] == 0].iloc[0])
    shown = figure.show(results, Display(corrected, seed=missing))
    with_density, without = table[[f"dsml{ending}", f"dsml, r = 0{ending}"]].mean()
    assert f"{with_density:.1%} with its density term, and {without:.1%} without" in shown.found
    seed = int(shown.caption.split("that do: ")[1].split(",")[0])
    assert shown.caption.endswith("They are not typical.")
    assert "which gives" in figure.show(results, Display(corrected, seed=seed)).caption


def test_what_we_found_is_computed_from_the_run():
    figure = replace(FIGURES["he-1"], seeds=2)
    touching = replace(figure, spec=replace(figure.spec, gap=-0.4))
    far, near = (one.show([*one.reproduce(Options())][-1], Display()) for one in (figure, touching))
    assert ("on 2 of 2 seeds" in far.found, "on 0 of 2 seeds" in near.found) == (True, True)
    assert ("which gives" in far.caption, "which does not give" in near.caption) == (True, True)
    assert (far.findings[0].verdict, near.findings[0].verdict) == ("holds", "does not hold")
    assert report.origin(far).startswith("This run agrees")
    assert report.origin(near).startswith("This run does not agree")
