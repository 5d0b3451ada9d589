"""The folds on which `AutoPropagation` tests each of its stages."""

from collections.abc import Iterator

import numpy as np

from gsvis.arrays import Floats, Ints

FOLDS = 4


class Folds:
    """A label is a node with a class, and the labels are in the order of their nodes.

    Each class's labels go to the folds in turn. A class's only label is never held out.

    Attributes
    ----------
    nodes, classes, one_hot : of each label.
    tested : the labels that are held out. With `only_one`, those of a single fold.
    """

    def __init__(self, Y: Floats, only_one: bool) -> None:
        self.nodes, self.classes = np.nonzero(Y)
        self.class_count = Y.shape[1]
        self.one_hot = np.eye(self.class_count)[self.classes]
        place = self.one_hot.cumsum(axis=0)[self.one_hot > 0].astype(int) - 1
        testable = np.bincount(self.classes)[self.classes] > 1
        self.tested = np.flatnonzero(testable & (place % FOLDS == 1 if only_one else True))
        self._folds = place[self.tested] % FOLDS

    @property
    def tested_classes(self) -> Ints:
        return self.classes[self.tested]

    def splits(self) -> Iterator[tuple[Ints, Ints]]:
        """For each fold, the labels to train on, and the places in `tested` of the others."""
        for fold in np.unique(self._folds):
            test = np.flatnonzero(self._folds == fold)
            yield np.delete(np.arange(len(self.nodes)), self.tested[test]), test
