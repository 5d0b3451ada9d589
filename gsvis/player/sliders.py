"""The player's sliders: four that the methods share, and those of their own parameters."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from gsvis.methods.registry import METHODS, PARAMETERS, own_parameters, settings_of
from gsvis.player.slider_plots import slider_plot
from gsvis.session.run import Run, auto_sigma_of
from gsvis.session.spec import MAX_K, RunSpec

SLIDERS = ("k", "sigma", "r", "a")

_TITLES = {
    "k": "neighbours per point",
    "sigma": "kernel width",
    "r": "effect of density",
    "a": "how far labels spread",
}
_SIGMA_FACTORS = 2 ** np.linspace(-3.5, 3.5, 43)
_R_VALUES = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20)
_A_VALUES = (
    *(0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.88, 0.9, 0.92, 0.94),
    *(0.95, 0.96, 0.97, 0.98, 0.985, 0.99, 0.993, 0.995, 0.997, 0.998, 0.999),
)
_MAX_STOPS = 50


def slider_values(spec: RunSpec, methods: Iterable[str]) -> dict[str, Any]:
    """For these methods. Their own parameters take the place of the sliders that none uses."""
    methods = list(methods)
    own = [name for key in methods for name in own_parameters(key)]
    used = {name for key in methods for name in METHODS[key].settings}
    shared = (name for name in SLIDERS if name in used or not own)
    return {name: spec.value(name) for name in (*shared, *own)}


def describe_sliders(
    run: Run, values: Mapping[str, Any], layers: Collection[str]
) -> list[dict[str, Any]]:
    """A slider for each of `values`, with the values that it can take on this data."""
    auto_sigma = auto_sigma_of(run.dataset) if len(run.dataset) > 1 else 1.0
    stops = {
        "k": range(1, MAX_K + 1),
        "sigma": [
            float(f"{sigma:.3g}") for sigma in np.clip(auto_sigma * _SIGMA_FACTORS, 1e-9, 1e9)
        ],
        "r": _R_VALUES,
        "a": _A_VALUES,
    }
    settings = (item for fit in run.fits.values() for item in settings_of(fit.estimator).items())
    used = {name for name, value in settings if value is not None}  # on all pairs, k is None
    used |= {"k", "sigma"} if "eigenvectors" in layers else set()
    return [
        {
            "name": name,
            "symbol": PARAMETERS[name].symbol,
            "title": _TITLES.get(name) or PARAMETERS[name].help,
            "help": PARAMETERS[name].help,
            "equation": PARAMETERS[name].equation,
            "value": value,
            "stops": list(stops.get(name) or PARAMETERS[name].round_values(_MAX_STOPS)),
            "hasAuto": "auto" in PARAMETERS[name].words,
            "autoValue": auto_sigma if name == "sigma" else None,
            "used": not run.fits or name in used,
            "plot": slider_plot(run, name) if "plots" in layers else None,
        }
        for name, value in values.items()
    ]
