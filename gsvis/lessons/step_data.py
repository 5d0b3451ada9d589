"""The data and the labels that a step's settings describe."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gsvis.arrays import UNLABELLED
from gsvis.datasets.dataset import Dataset
from gsvis.datasets.drawing import drawing
from gsvis.datasets.sampling import keep_labels
from gsvis.datasets.toys import TOYS
from gsvis.errors import InputError
from gsvis.jobs.shared_cache import CACHE
from gsvis.session.edge_file import EdgeFile
from gsvis.session.run import given_labels
from gsvis.session.spec import FIELDS, RunSpec
from gsvis.session.upload import Upload
from gsvis.session.validation import require_known
from gsvis.session.workspace import Workspace

ReadFile = Callable[[str], bytes]
"""The content of a data file that a lesson names."""

DATA_SETTINGS = ("omit", "points")
"""The settings of a step that a link does not have."""

_DATA_KEYS = {"file": str, "label": str, "edges": str, "directed": bool}


def upload_of(table: Mapping[str, Any], read_file: ReadFile) -> Upload:
    """From `data = { file = "…", label = "…", edges = "…", directed = false }`."""
    require_known(table, _DATA_KEYS, "key of data")
    for key, value in table.items():
        if type(value) is not _DATA_KEYS[key]:
            raise InputError(
                f"data.{key} must be {'true or false' if key == 'directed' else 'text'}."
            )
    upload = Upload(table["file"], read_file(table["file"])) if "file" in table else None
    if "edges" in table:
        edges = EdgeFile(table["edges"], read_file(table["edges"]), table.get("directed", False))
        upload = Upload.of_graph(edges, upload)
    elif not upload:
        raise InputError('data must name a file or edges, as in { file = "birds.csv" }.')
    elif "directed" in table:
        raise InputError("data.directed needs data.edges.")
    if "label" in table:
        upload = replace(upload, overrides={"label": table["label"]})
    return upload


def workspace_of(settings: Mapping[str, Any]) -> Workspace:
    """The settings are a link's, with the additions that docs/reference/lesson-files.md lists."""
    if isinstance(settings.get("data"), Upload):
        return _workspace_of(settings)
    # Each number that a slide quotes asks again, which would add about 2 ms to every move.
    return CACHE.get_or_compute(("lesson step", repr(settings)), lambda: _workspace_of(settings))


def _workspace_of(settings: Mapping[str, Any]) -> Workspace:
    values = dict(settings)
    upload = values["data"] if isinstance(values.get("data"), Upload) else None
    counts = values["labels"] if isinstance(values.get("labels"), list) else None
    clicks, omit = values.pop("clicks", ()), values.pop("omit", [])
    points = values.pop("points", None)
    values |= ({"data": "upload"} if upload else {}) | ({} if counts is None else {"labels": 0})
    workspace = Workspace(RunSpec.from_json(values), upload)
    if points is not None:
        spec = replace(workspace.spec, data="drawn")
        workspace = Workspace(spec, drawn=_listed_points(points, spec))
    if counts is not None or clicks not in ((), []):
        dataset, seed = workspace.dataset, workspace.spec.seed
        drawn = [] if counts is None else _draw_labels(dataset, counts, seed)
        clicked = replace(workspace.spec, clicks=_numbered(clicks, dataset)).clicks
        workspace = replace(workspace, spec=replace(workspace.spec, clicks=(*drawn, *clicked)))
    return workspace if omit == [] else _without_rows(workspace, omit)


def missing_clicks(workspace: Workspace) -> list[str]:
    """A message for clicks on a row that the data lacks, and one for a class that it lacks."""
    dataset, clicks = workspace.dataset, workspace.spec.clicks
    messages = []
    for kind, count, numbers in [
        ("row", len(dataset), [row for row, _ in clicks]),
        ("class", len(dataset.classes), [label for _, label in clicks]),
    ]:
        if max(numbers, default=-1) >= count:
            messages.append(
                f"This step's clicks name {kind} {max(numbers):,}, but the data's {kind} numbers "
                f"run from 0 to {count - 1:,}. That click is left out."
            )
    return messages


def _listed_points(points: Any, spec: RunSpec) -> Dataset:
    """Any seed but 0 moves them by the noise, to two decimals, for a worksheet's own numbers."""
    if not (is_list_of(points, 3) and points) or not all(
        {type(x), type(y)} <= {int, float} and type(label) is int and label in (0, 1)
        for x, y, label in points
    ):
        raise InputError("points must list x, y and the class 0 or 1, as in [[0.5, 2, 0], …].")
    xy = np.array([point[:2] for point in points], dtype=float)
    if spec.seed:
        xy += np.random.default_rng(spec.seed).normal(0, spec.noise, xy.shape).round(2)
    return replace(drawing(xy, np.array([point[2] for point in points])), name="A small example")


def _draw_labels(dataset: Dataset, counts: list[Any], seed: int) -> list[tuple[int, int]]:
    for count in counts:
        FIELDS["labels"].check(count)
    if len(counts) != len(dataset.classes):
        raise InputError(f"labels must list {len(dataset.classes)} counts, one for each class.")
    if not dataset.fully_labelled:
        raise InputError("labels can list counts only for data in which every row has a class.")
    return _as_clicks(keep_labels(dataset.labels, counts, seed))


def _as_clicks(given: Any) -> list[tuple[int, int]]:
    return [(int(row), int(given[row])) for row in np.flatnonzero(given != UNLABELLED)]


def _numbered(clicks: Any, dataset: Dataset) -> Any:
    """Replaces names by numbers. `RunSpec` refuses whatever is no list of pairs."""

    def number(value: Any, names: tuple[str, ...], kind: str) -> Any:
        if not isinstance(value, str):
            return value
        if value not in names:
            examples = ", ".join(names[:8]) + (", …" if len(names) > 8 else "")
            known = f"There are: {examples}." if names else "Give its number."
            raise InputError(f"clicks: There is no {kind} {value!r:.40}. {known}")
        return names.index(value)

    if not is_list_of(clicks, 2):
        return clicks
    nodes = tuple(dataset.node_names)
    return [
        (number(row, nodes, "node"), number(label, dataset.classes, "class"))
        for row, label in clicks
    ]


def is_list_of(value: Any, size: int) -> bool:
    """Whether it is a list of lists of this size."""
    return isinstance(value, list) and all(isinstance(p, list) and len(p) == size for p in value)


def _without_rows(workspace: Workspace, ranges: Any) -> Workspace:
    """The same points and labels, less the unlabelled rows in the ranges, as a drawing."""
    dataset, spec = workspace.dataset, workspace.spec
    if spec.data not in TOYS:
        raise InputError(f"omit is for the synthetic data sets: {', '.join(TOYS)}.")
    if not is_list_of(ranges, 2) or not all(
        type(first) is type(last) is int and 0 <= first <= last < len(dataset)
        for first, last in ranges
    ):
        raise InputError(
            f"omit must list pairs of a first and a last row, from 0 to {len(dataset) - 1:,}."
        )
    if messages := missing_clicks(workspace):
        raise InputError(messages[0])
    given, kept = given_labels(dataset, spec), np.ones(len(dataset), dtype=bool)
    for first, last in ranges:
        kept[first : last + 1] = False
    kept |= given != UNLABELLED
    rest = replace(dataset, features=dataset.dense_features[kept], labels=dataset.labels[kept])
    spec = replace(spec, data="drawn", labels=0, clicks=tuple(_as_clicks(given[kept])))
    return Workspace(spec, drawn=rest)
