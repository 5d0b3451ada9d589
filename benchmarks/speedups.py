"""Each speed-up of the library, timed with and without it.

python benchmarks/speedups.py
"""

import time
import warnings
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np
from scipy import sparse
from sklearn.datasets import make_moons

from gsvis import DSML, Consistency, GaussianFields, Generative
from gsvis.arrays import dense
from gsvis.datasets.public import load_public, missing_files
from gsvis.datasets.sampling import keep_labels
from gsvis.graph import density
from gsvis.jobs import parallel
from gsvis.linalg import compiled, iteration, power_iteration, refinement, solver
from gsvis.methods import generative
from gsvis.neighbors import search
from gsvis.neighbors.index import NeighborIndex
from gsvis.papers.repeated_trials import GreensFields

NEVER = 10**12


def seconds(run):
    """The least time of up to five runs."""
    times = []
    while len(times) < 5 and sum(times) < 3:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def report(name, case, run, *patches, without=None):
    fast = seconds(run)
    with ExitStack() as stack:
        for target, attribute, value in patches:
            stack.enter_context(patch.object(target, attribute, value))
        slow = seconds(without or run)
    print(f"| {name} | {case} | {fast:.3g} s | {slow:.3g} s | {slow / fast:.1f}× |", flush=True)


def moons(n, labels=10):
    X, truth = make_moons(n, noise=0.1, random_state=0)
    return X, keep_labels(truth, labels, 0)


def fitting(method, X, y):
    return lambda: method().fit(X, y)


def solving(method, X, y):
    graph, Y = method().fit(X, y).node_graph_, np.eye(3)[y][NeighborIndex(X).rows, :2]
    return lambda: solver.Solver(graph.S, 0.99, graph.symmetric, X.shape[1]).solve(Y)


def trials(estimator, X, truth):
    def run():
        shared = NeighborIndex(X)
        for seed in range(30):
            estimator.fit(shared, keep_labels(truth, 2, seed))

    return run


def by_scipy(rows, indptr, indices, data, B, F, first, last, chebyshev):
    A = sparse.csr_array((data, indices, indptr), shape=(len(rows), len(rows)))[np.argsort(rows)]
    for t in range(first, last + 1):
        AF = A @ F[t % len(F)] + (B if len(B) else 0)
        F[(t + 1) % len(F)] = 2 * AF - F[t - 1] if chebyshev else AF


def double_precision(S, order, a, precision, reordered=refinement._reordered):
    return reordered(S, order, a, np.float64)


def main():
    warnings.simplefilter("ignore")
    print("| Speed-up | Case | With | Without | Gain |\n|---|---|---:|---:|---:|")
    run = fitting(lambda: Generative(10), *moons(400, labels=1))
    report("Compiled loop", "`Generative(10)`, 400 points", run, (compiled, "iterate", by_scipy))
    plain = (generative, "_PLAIN_STEPS", NEVER), (power_iteration, "_PLAIN_STEPS", NEVER)
    for n, k in ((5000, 10), (1000, None)):
        run = fitting(lambda k=k: Generative(k), *moons(n, labels=1))
        report("Chebyshev expansion", f"`Generative({k})`, {n:,} points", run, *plain)

    large, case = moons(100_000), "100,000 points"
    run = fitting(Consistency, *large)
    report("Threads", f"`Consistency`, {case}", run, (parallel, "CORES", 1))
    run, one = fitting(lambda: Generative(10), *large), (iteration, "CORES", 1)
    report("Two threads in the compiled loop", f"`Generative(10)`, {case}", run, one)
    run, lu = solving(Consistency, *large), (solver, "_LU_IS_FASTER", (NEVER, NEVER))
    report("Iterative refinement, against LU", f"`Consistency`'s solve, {case}", run, lu)
    target = (
        refinement.IterativeRefinement,
        "_target_residual",
        lambda s, F, e, _: s._krylov_rtol * e,
    )
    run = solving(lambda: DSML(solve="paper"), *moons(100_000, labels=500))
    report("Stopping each round early", f"`DSML`'s solve, {case}, 1% labelled", run, target)
    report(
        "A single-precision copy of S, with rows sorted by length",
        "`Consistency`'s solve, 1,000,000 points",
        solving(Consistency, *moons(1_000_000)),
        (refinement, "_reordered", double_precision),
        (refinement, "sorted_by_length", lambda S: np.arange(S.shape[0])),
    )
    run = fitting(DSML, *moons(5000))
    cutoff = density, "_NEGLIGIBLE_EXPONENT", NEVER
    report("Cutoff in the Parzen sum", "`DSML`, 5,000 points", run, cutoff)

    if missing_files("usps"):
        return
    usps = load_public("usps")
    X, truth = dense(usps.features), usps.labels
    run = fitting(Consistency, X, keep_labels(truth, 10, 0))
    screening = search, "_MIN_POINTS_PER_NEIGHBOR_TO_SCREEN", NEVER
    report("Screening in single precision", "`Consistency`, USPS", run, screening)
    X, truth, case = X[:3000], truth[:3000], "30 trials on 3,000 USPS digits"
    report(
        "LU after three solves",
        case,
        trials(DSML(5), X, truth),
        (solver, "_SOLVES_BEFORE_LU", NEVER),
    )
    slow = trials(GaussianFields(None), X, truth)
    report("Green's function", case, trials(GreensFields(None), X, truth), without=slow)


if __name__ == "__main__":
    main()
