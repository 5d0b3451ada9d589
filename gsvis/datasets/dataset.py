"""The container for features and labels, whatever their source."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from gsvis.arrays import (
    UNLABELLED,
    Floats,
    Ints,
    Matrix,
    Sparse,
    fingerprint,
    read_only,
    size_in_bytes,
)

UNSCALED = (0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points, and whatever is known of their classes.

    `labels` holds an index into `classes` for each row, or -1. Where every row has one, the labels
    are the ground truth: a run keeps a few of them and is scored on the rest.
    """

    name: str
    features: Matrix
    labels: Ints
    classes: tuple[str, ...]
    feature_names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Plain sentences on what was done to the data, or whom to credit for it."""
    metric: str = "euclidean"
    image_shape: tuple[int, int] | None = None
    """Height and width, where a row is the row-major pixels of an image."""
    image_offsets: Floats | float = 0.0
    """The value that centring subtracted from each pixel."""
    units: tuple[tuple[float, float], ...] = ()
    """An offset and a scale for each feature: offset + scale × feature is the value in the file."""
    graph: "Sparse | None" = None
    """Given weights between the rows, which replace the kNN graph. `features` may then have no
    columns. Row i holds the nodes that i points to."""
    node_names: Sequence[str] = ()
    """For each row of a given graph, if its nodes have names."""
    texts: "pa.StringArray | None" = None
    pictures: "pa.LargeBinaryArray | None" = None
    """Each row's text and thumbnail, which `gsvis.tables.items` gives to a page."""

    def __post_init__(self) -> None:
        read_only(self.features)
        read_only(self.labels)
        if self.graph is not None:
            read_only(self.graph)

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def nbytes(self) -> int:
        graph = 0 if self.graph is None else size_in_bytes(self.graph) + 64 * len(self.node_names)
        return size_in_bytes(self.features) + self.labels.nbytes + graph

    @property
    def has_features(self) -> bool:
        return self.features.shape[1] > 0

    @cached_property
    def fully_labelled(self) -> bool:
        return bool((self.labels != UNLABELLED).all())

    @property
    def dense_features(self) -> Floats:
        return self.features if isinstance(self.features, np.ndarray) else self.features.toarray()

    @cached_property
    def is_directed(self) -> bool:
        return self.graph is not None and bool((self.graph - self.graph.T).count_nonzero())

    @cached_property
    def key(self) -> str:
        """A cache key for what determines the graph: the features, their metric and any edges."""
        edges = "" if self.graph is None else f":{fingerprint(self.graph)}"
        return f"{self.metric}:{fingerprint(self.features)}{edges}"
