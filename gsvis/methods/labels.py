"""Between a caller's y and class numbers."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from gsvis.arrays import UNLABELLED, Ints
from gsvis.errors import InputError


def encode(y: Any) -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each row's index among them. -1, None and NaN become -1."""
    if y is None:
        raise InputError("This method requires y to be passed, but the target y is None.")
    # NumPy would turn the -1 or NaN in a list of strings into text.
    y = column_or_1d(np.asarray(y, object if isinstance(y, list | tuple) else None), warn=True)
    labelled = ~pd.isna(y)
    labelled[labelled] = y[labelled] != ("-1" if y.dtype.kind == "U" else UNLABELLED)
    given = y[labelled]
    if given.dtype == object:
        texts = sum(isinstance(label, str) for label in given)
        if 0 < texts < len(given):
            raise InputError("The labels mix text and numbers; use one kind.")
        given = given if texts else np.array(given.tolist())
    if given.dtype.kind == "f":
        if np.isinf(given).any():
            raise InputError("The labels contain infinity.")
        if (given != given.round()).any():
            check_classification_targets(given)

    classes, indices = np.unique(given, return_inverse=True)
    if len(classes) < 2:
        found = "only one class has one" if len(classes) else "no row is labelled"
        raise InputError(f"At least two classes need a labelled row, but {found}.")
    codes = np.full(len(y), UNLABELLED)
    codes[labelled] = indices
    return classes, codes


def decode(classes: NDArray[Any], codes: Ints) -> NDArray[Any]:
    """The class of each code. -1 stays -1 among numbers, and becomes None among other classes."""
    unknown = codes == UNLABELLED
    if not unknown.any():
        return classes[codes]
    if classes.dtype.kind in "iuf":
        return np.where(
            unknown, UNLABELLED, classes[codes].astype(np.result_type(classes, np.int8))
        )
    decoded = classes.astype(object)[codes]
    decoded[unknown] = None
    return decoded
