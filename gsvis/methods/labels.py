"""Between the caller's y and class numbers."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, column_or_1d

from gsvis.arrays import UNLABELLED, Bools, Ints
from gsvis.errors import InputError, as_input_error, warn

_MINUS_ONE = (UNLABELLED, "-1", "-1.0")
_MISSING_AS_TEXT = ("", "nan", "NaN", "<NA>")
"""An empty cell, and what `astype(str)` makes of a missing value."""
_SUSPECT_TEXTS = ("none", "null", "na", "n/a", "nan", "nat", "?", "-")
"""These can be real classes. The last is what an array of single characters keeps of "-1"."""
_SUSPECT_NUMBERS = (*(2**bits - 1 for bits in (8, 16, 32, 64)), -(2**31), -(2**63))
"""-1 in an unsigned type, and NaN cast to an integer."""


def given_labels(y: Any) -> tuple[NDArray[Any], Bools, Bools]:
    """The labels of the labelled rows; which rows those are; and which rows hold -1."""
    y = _as_array(y)
    try:
        codes, values = pd.factorize(y)  # None, NaN and NA get the code -1
    except TypeError:
        raise InputError("Each label must be a whole number or a text.") from None
    plain = [value.strip() if isinstance(value, str) else value for value in values.tolist()]
    minus_one = np.array([*(value in _MINUS_ONE for value in plain), False])[codes]
    missing = np.array([*(value in _MISSING_AS_TEXT for value in plain), True])[codes]
    labelled = ~minus_one & ~missing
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
            with as_input_error():
                check_classification_targets(given)
    return given, labelled, minus_one


def encode(y: Any) -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each row's index among them, or -1 if the row is unlabelled."""
    given, labelled, minus_one = given_labels(y)
    classes, indices = np.unique(given, return_inverse=True)
    advice = "-1 means unlabelled, so if it is a class, give that class another label."
    if len(classes) < 2:
        found = "only one class has one" if len(classes) else "no row is labelled"
        message = f"At least two classes need a labelled row, but {found}."
        raise InputError(f"{message} {advice}" if minus_one.any() else message)
    if minus_one.any() and (~labelled & ~minus_one).any():
        warn(f"y holds both -1 and missing values. {advice}")
    for label in _suspect_classes(classes.tolist()):
        warn(
            f"{label!r} is taken as a class, but looks like a marker of unlabelled rows. "
            "If it is one, replace it with -1 (in a signed type), None or NaN."
        )
    codes = np.full(len(labelled), UNLABELLED)
    codes[labelled] = indices
    return classes, codes


def decode(classes: NDArray[Any], codes: Ints) -> NDArray[Any]:
    """The class of each code. -1 stays -1 among numbers, and becomes None among other classes."""
    unknown = codes == UNLABELLED
    if not unknown.any():
        return classes[codes]
    if classes.dtype.kind in "iuf":
        signed = np.int64 if classes.dtype.kind == "u" else classes.dtype
        return np.where(unknown, UNLABELLED, classes[codes].astype(signed))
    decoded = classes.astype(object)[codes]
    decoded[unknown] = None
    return decoded


def accuracy_on_labelled(
    predicted: NDArray[Any], classes: NDArray[Any], y: Any, sample_weight: Any
) -> float:
    given, labelled, _ = given_labels(y)
    with as_input_error():
        check_consistent_length(predicted, labelled, sample_weight)
    if not len(given):
        raise InputError("No row is labelled, so there is nothing to score.")
    if isinstance(given[0], str) != isinstance(classes[0], str):
        raise InputError("Of the labels in y and those fitted, one is text and one numbers.")
    weights = None if sample_weight is None else np.asarray(sample_weight)[labelled]
    return float(np.average(predicted[labelled] == given, weights=weights))


def _as_array(y: Any) -> NDArray[Any]:
    """One dimension, without NumPy's turning a marker into text, or integers into floats."""
    if y is None:
        raise InputError("This method requires y to be passed, but the target y is None.")
    if isinstance(y, np.ma.MaskedArray):
        y = y.tolist()  # masked entries become None
    dtypes = y.dtypes if isinstance(y, pd.DataFrame) else [getattr(y, "dtype", None)]
    with as_input_error():
        if any(isinstance(dtype, pd.api.extensions.ExtensionDtype) for dtype in dtypes):
            y = y.astype(object)
        y = np.asarray(y, object if isinstance(y, list | tuple) else None)
        if y.ndim != 1 or y.dtype.kind == "c":
            y = column_or_1d(y, warn=True)
        return y.astype(str) if y.dtype.kind == "S" else y


def _suspect_classes(classes: list[Any]) -> list[Any]:
    if isinstance(classes[0], str):
        signs = {"+", "-"} <= set(classes)
        suspects = [label for label in classes if label.strip().lower() in _SUSPECT_TEXTS]
        return [label for label in suspects if not (signs and label == "-")]
    return [label for label in classes if label in _SUSPECT_NUMBERS and label - 1 not in classes]
