"""Graph-based semi-supervised learning, as scikit-learn classifiers that can be watched."""

from gsvis.errors import InputError, UnreachedWarning
from gsvis.methods.auto import AutoPropagation
from gsvis.methods.consistency import Consistency
from gsvis.methods.consistency_density import ConsistencyDensity
from gsvis.methods.dsml import DSML
from gsvis.methods.gaussian_fields import GaussianFields
from gsvis.methods.generative import Generative
from gsvis.methods.lnp import LNP
from gsvis.methods.lnp_density import LNPDensity
from gsvis.methods.poisson import Poisson
from gsvis.methods.ssmr import SSMR

__all__ = [
    "DSML",
    "LNP",
    "SSMR",
    "AutoPropagation",
    "Consistency",
    "ConsistencyDensity",
    "GaussianFields",
    "Generative",
    "InputError",
    "LNPDensity",
    "Poisson",
    "UnreachedWarning",
]
