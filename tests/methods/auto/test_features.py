"""What AutoPropagation learns from the features, how it votes, and how sure it is."""

import re

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, make_blobs
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from gsvis import AutoPropagation, Consistency
from gsvis.datasets.sampling import keep_labels
from gsvis.methods.auto.calibration import expected_accuracy
from gsvis.methods.auto.classifiers import ridge_classifier
from gsvis.methods.auto.column_statistics import describe_columns
from gsvis.methods.auto.held_out import Folds
from gsvis.neighbors.index import NeighborIndex
from tests.methods.auto.test_auto import mean_accuracy, topics

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::gsvis.UnreachedWarning")


def noise(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def embedded_topics():
    X, truth = topics([100, 100, 100])
    U, s, _ = np.linalg.svd(X.toarray(), full_matrices=False)
    return normalize((U * s)[:, :150]), truth


def clusters_and_noise(columns):
    X, truth = make_blobs(300, centers=[[0, 0, 0], [4, 4, 4]], random_state=0)
    return np.hstack([X, 3 * noise(300, columns)]), truth


def categories():
    codes = np.random.default_rng(0).integers(2, size=(300, 30))
    return np.eye(2)[codes].reshape(300, -1), codes[:, 0]


DATA = {
    "text": lambda: topics([100, 100, 100]),
    "embedding": embedded_topics,
    "vectors": lambda: tuple(part[:300] for part in load_digits(return_X_y=True)),
    "table": categories,
}


@pytest.mark.parametrize("kind", DATA)
def test_the_kind_of_features_is_recognised(kind):
    columns = describe_columns(DATA[kind]()[0])
    assert columns.kind == kind
    assert not columns.independent.any()


def test_numbers_beside_many_categories_are_no_text():
    one_hot = np.eye(400)[np.random.default_rng(0).integers(400, size=800)]
    assert describe_columns(np.hstack([noise(800, 3), one_hot])).kind != "text"


@pytest.mark.parametrize("columns", [20, 150])
def test_columns_of_noise_are_ignored_and_counted(columns):
    X, truth = clusters_and_noise(columns)
    model = AutoPropagation()
    assert mean_accuracy(model, X, truth, 1, draws=2) > 0.98
    assert mean_accuracy(Consistency(), X, truth, 1, draws=2) < 0.9
    [ignored] = re.findall(r"ignoring (\d+) of the columns", model.description_)
    assert 0.97 * columns <= int(ignored) <= columns


def test_a_direction_of_nuisance_is_shrunk():
    """As lighting is to faces: the largest variation, shared by all columns and all classes."""
    truth = np.arange(200) % 10
    X = noise(10, 60)[truth] + 0.3 * noise(200, 60, 1) + 8 * noise(200, 1, 2)
    assert mean_accuracy(Consistency(), X, truth, 2, draws=2) < 0.6
    assert mean_accuracy(AutoPropagation(), X, truth, 2, draws=2) > 0.85


def test_a_forest_decides_where_the_classes_are_no_clusters():
    X = noise(600, 12)
    model = AutoPropagation()
    assert mean_accuracy(model, X, 1 * (np.abs(X[:, 0]) > 0.7), 60, draws=1) > 0.85
    assert "random forest" in model.description_


def test_on_pixels_the_graph_keeps_the_edges_of_the_given_distances():
    X, truth = DATA["vectors"]()
    model = AutoPropagation().fit(X, keep_labels(truth, 2, 0))
    nearest = NearestNeighbors(n_neighbors=3).fit(X).kneighbors_graph()
    assert (model.graph_.toarray()[nearest.nonzero()] > 0).all()


@pytest.mark.parametrize("per_class", [1, 4])
@pytest.mark.parametrize("kind", DATA)
def test_why_the_last_frame_and_predict_agree_with_the_fit(kind, per_class):
    (X, truth), frames = DATA[kind](), []
    y = keep_labels(truth, per_class, 0)
    model = AutoPropagation().fit_with_frames(X, y, frames.append)
    fitted, row = model.label_distributions_, int(np.flatnonzero(y < 0)[0])
    np.testing.assert_allclose(frames[-1].probabilities[y < 0], fitted[y < 0], atol=1e-9)
    np.testing.assert_allclose(model.probability_steps(row)[-1].values, fitted[row], atol=1e-9)
    assert np.mean(model.predict(X) == model.transduction_) > 0.9


@pytest.mark.parametrize("as_given", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("kind", DATA)
def test_duplicates_constant_columns_and_empty_rows_do_no_harm(kind, as_given):
    X, truth = DATA[kind]()
    X = sparse.csr_array(X).toarray()
    X = np.vstack([X, X[:40], 0 * X[:2]])
    y = np.r_[keep_labels(truth, np.arange(truth.max() + 1) + 1, 0), [-1] * 42]
    model = AutoPropagation().fit(as_given(np.c_[X, np.full(len(X), 0.1), np.zeros(len(X))]), y)
    np.testing.assert_allclose(model.label_distributions_.sum(axis=1), 1)
    free = y[:40] < 0
    assert (model.transduction_[:40] == model.transduction_[300:340])[free].all()


def test_random_labels_get_little_confidence():
    X, truth = noise(600, 6), np.random.default_rng(1).integers(4, size=600)
    y = keep_labels(truth, 10, 0)
    assert AutoPropagation().fit(X, y).label_distributions_[y < 0].max(axis=1).mean() < 0.4


@pytest.mark.parametrize(
    ("hits", "tested", "expected"), [(0, 0, 0.7), (11, 20, 0.53), (20, 20, 0.98), (0, 9999, 0.5)]
)
def test_the_expected_accuracy_allows_for_chance(hits, tested, expected):
    assert expected_accuracy(np.arange(tested) < hits, 2) == pytest.approx(expected, abs=0.01)


def test_a_row_of_noise_is_unfamiliar_and_gets_little_confidence():
    X, truth = DATA["vectors"]()
    model = AutoPropagation().fit(X, keep_labels(truth, 5, 0))
    rows = np.random.default_rng(0).uniform(0, 16, (20, 64))
    assert model.is_unfamiliar(rows).all()
    assert model.predict_proba(rows).max() < 0.3


def test_features_and_edges_together_beat_the_edges_alone():
    truth = np.repeat([0, 1], 200)
    graph = nx.planted_partition_graph(2, 200, 0.02, 0.008, seed=0)
    X, y = noise(400, 10) + 0.7 * truth[:, None], keep_labels(truth, 10, 0)
    alone, both = (
        np.mean(AutoPropagation().fit(features, y, graph=graph).transduction_ == truth)
        for features in (None, X)
    )
    assert both > max(alone + 0.1, 0.85)


def test_the_linear_classifier_gives_a_class_between_two_others_its_region():
    X, Y = np.array([[-2.0], [-1], [-0.8], [0], [0.8], [1], [2]]), np.zeros((7, 3))
    Y[[0, 3, 6], [0, 1, 2]] = 1
    index = NeighborIndex(X)
    scores = ridge_classifier("", index, Folds(Y, only_one=False)).score(index.points)
    assert scores.argmax(axis=1)[[0, 2, 3, 4, 6]].tolist() == [0, 1, 1, 1, 2]  # the nearest mean
