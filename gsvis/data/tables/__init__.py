"""Tables as people really save them.

`read_table` finds the rows, `understand` decides what each column is for, and `to_dataset` turns
the columns into scaled features.
"""

from gsvis.data.tables.encoding import fit_encoding, to_dataset
from gsvis.data.tables.reading import read_table
from gsvis.data.tables.sample import SAMPLE_NAME, SAMPLE_NOTE, sample_csv
from gsvis.data.tables.table import FILE_LIMITS, PAGE_LIMITS, Limits, Table
from gsvis.data.tables.understanding import NO_LABEL, Understanding, understand

__all__ = [
    "FILE_LIMITS",
    "NO_LABEL",
    "PAGE_LIMITS",
    "SAMPLE_NAME",
    "SAMPLE_NOTE",
    "Limits",
    "Table",
    "Understanding",
    "fit_encoding",
    "read_table",
    "sample_csv",
    "to_dataset",
    "understand",
]
