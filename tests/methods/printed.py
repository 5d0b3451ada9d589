"""The papers' equations on dense matrices, with no code of gsvis in them."""

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import cdist


def overlapping_classes(sizes=(30, 25, 20), features=2, labels=2, seed=0):
    """Points, and labels with -1 for all but the first few of each class."""
    rng = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    X = rng.normal(size=(len(truth), features))
    X[:, 0] += 2.5 * truth
    y = np.concatenate([np.where(np.arange(size) < labels, c, -1) for c, size in enumerate(sizes)])
    return X, y


def one_hot(y):
    return (y[:, None] == np.arange(y.max() + 1)).astype(float)


def gaussian(X, sigma, others=None):
    return np.exp(-cdist(X, X if others is None else others, "sqeuclidean") / (2 * sigma**2))


def is_neighbor(X, k, symmetric=False):
    if k is None:
        return ~np.eye(len(X), dtype=bool)
    place = cdist(X, X).argsort(axis=1).argsort(axis=1)
    listed = (place >= 1) & (place <= k)
    return listed | listed.T if symmetric else listed


def auto_sigma(X):
    return np.sort(cdist(X, X), axis=1)[:, 1:11].mean()


def union_weights(X, k, sigma):
    return gaussian(X, sigma) * is_neighbor(X, k, symmetric=True)


def symmetrically_normalised(W):
    return W / np.sqrt(np.outer(W.sum(axis=1), W.sum(axis=1)))


def diffused(S, y, a):
    """Wang, Eq. 12."""
    return (1 - a) * np.linalg.solve(np.eye(len(S)) - a * S, one_hot(y))


def parzen(X, sigma):
    """Wang, Eq. 4, without the point itself and with mean 1."""
    rho = (gaussian(X, sigma) * is_neighbor(X, None)).sum(axis=1)
    return rho / rho.mean()


def density_smoothed(W, edges, rho, r):
    """Wang, Eq. 8 and Table 2."""
    difference = rho[:, None] - rho
    if r == "auto":
        r = 1 / np.abs(np.where(edges, difference, -np.inf).max(axis=1, keepdims=True))
    with np.errstate(over="ignore"):
        gated = W / (1 + np.exp(-r * difference))
    return gated / gated.sum(axis=1, keepdims=True)


def least_on_simplex(C):
    """The w ≥ 0 with sum 1 that minimises wᵀCw."""
    C = C / np.trace(C)
    return minimize(
        lambda w: w @ C @ w,
        np.full(len(C), 1 / len(C)),
        jac=lambda w: 2 * C @ w,
        bounds=[(0, 1)] * len(C),
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        method="SLSQP",
        options={"ftol": 1e-18, "maxiter": 1000},
    ).x


def reconstruction(X, k, ridge=1e-3):
    W = np.zeros((len(X), len(X)))
    for i, near in enumerate(is_neighbor(X, k)):
        gram = (X[near] - X[i]) @ (X[near] - X[i]).T
        W[i, near] = least_on_simplex(gram + ridge * np.trace(gram) * np.eye(k))
    return W


def harmonic(W, y):
    """Zhu et al., Eq. 5."""
    F, free = one_hot(y), y < 0
    laplacian = np.diag(W.sum(axis=1)) - W
    F[free] = np.linalg.solve(laplacian[free][:, free], W[free] @ F)
    return F


def poisson(W, y):
    """Calder et al., Eq. 2.3, on a connected graph."""
    Y, degrees = one_hot(y), W.sum(axis=1)
    sources = (Y - Y[y >= 0].mean(axis=0)) * (y >= 0)[:, None]
    F = np.linalg.pinv(np.diag(degrees) - W) @ sources
    return F - degrees @ F / degrees.sum()


def conditionals_by_step(W, y, steps):
    """He, Table 1, steps 1 to 4: P with shape (steps + 1, points, classes)."""
    S, f = symmetrically_normalised(W), [one_hot(y)]
    for _ in range(steps):
        f.append(S @ f[-1])
    return np.square(f) / np.square(f).sum(axis=1, keepdims=True)
