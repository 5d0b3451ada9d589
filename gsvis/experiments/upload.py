"""A user's file as the explorer's data."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from gsvis.data.dataset import Dataset
from gsvis.data.tables import Table, Understanding, read_table, to_dataset, understand
from gsvis.experiments.cache import CACHE


@dataclass(frozen=True)
class Reading:
    columns: tuple[str, ...]
    understanding: Understanding
    dataset: Dataset

    @property
    def nbytes(self) -> int:
        return self.dataset.nbytes


@dataclass(frozen=True)
class Upload:
    """The file's bytes, and the user's choice of columns; None leaves a choice to the reader."""

    name: str
    content: bytes = field(repr=False)
    label: str | None = None
    features: tuple[str, ...] | None = None

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    def read(self) -> Reading:
        key = ("upload", self._digest, self.name, self.label, self.features)
        return CACHE.remember(key, lambda: self._reading(read_table(self.content, self.name)))

    def _reading(self, table: Table) -> Reading:
        understanding = understand(table, self.label, features=self.features)
        return Reading(table.names, understanding, to_dataset(table, understanding))
