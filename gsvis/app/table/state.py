"""The page's session state. It is kept apart from widgets, so it survives a change of page."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from gsvis.app.address import Query, sync_address
from gsvis.app.form import Form
from gsvis.app.state import visitor_state
from gsvis.errors import InputError
from gsvis.labelling import project_file
from gsvis.labelling.node_file import NodeFile
from gsvis.labelling.project import Entry, Project
from gsvis.session.edge_file import EdgeFile
from gsvis.session.history import MAX_STEPS, History
from gsvis.session.store import STORE
from gsvis.session.table_file import TableFile
from gsvis.tables.formats import naming_file
from gsvis.tables.graphs import file_hint, graph_hint, lists_its_nodes
from gsvis.tables.table import counted

RESULTS, LABEL_MORE = "Results", "Label more rows"


class _StoredProject(NamedTuple):
    """Only its files and choices, since the tables read from them take far more memory."""

    description: dict[str, Any]
    contents: dict[str, bytes]
    previous: tuple[str, str] | None
    tokens: dict[str, str]
    """With `previous`, the ways back to the visit's other projects, which a reload must keep."""


@dataclass
class TablePageState(Form):
    project: Project | None = None
    history: History[tuple[Entry, ...]] | None = None
    """Of the project's entries, since Undo takes back labels and leaves the settings."""
    tab: str = RESULTS
    shown_id: str = ""
    """Of the project's file whose results are shown and downloaded."""
    unopened: tuple[str, bytes] | None = None
    """The name and content of the last upload, if it cannot be read or may be a graph's edges."""
    graph_hint: str = ""
    """Why it may be edges."""
    previous: tuple[str, str] | None = None
    """The name and token of the project before this one, if it holds any work."""
    notice: str = ""
    """What the last change did, where the results alone do not show it."""
    requested_validation: Hashable = None
    """The key of the outcome whose cross-validation the user asked for."""
    drawn: tuple[int, str | None] = (0, None)
    """`opened` and the sentence model when the page last showed results."""
    _token: str = ""
    _saved: Project | None = None
    _tokens: dict[str, str] = field(default_factory=dict)
    """By the digest of each file of this visit, so that opening one again brings its work back."""

    @property
    def shown_file(self) -> TableFile:
        assert self.project
        files = self.project.files.files
        return next((file for file in files if file.id == self.shown_id), files[-1])

    def try_change(self, section: str, change: Callable[[], object]) -> None:
        self.notice = ""
        super().try_change(section, change)

    def change(self, make: Callable[[Project], Project]) -> None:
        assert self.project and self.history
        before, self.project = self.project, make(self.project)
        if self.project.files is before.files:
            self.history.record(self.project.entries)
        else:
            self.history = _history_of(self.project)

    def set_label(self, row: int | None, name: str | None) -> None:
        self.change(lambda project: project.with_label(row, name))

    def set_labels(self, rows: Iterable[int | None], name: str | None) -> None:
        """As one step of Undo."""
        self.change(lambda project: project.with_labels(rows, name))

    def undo(self) -> None:
        assert self.project and self.history
        self.history.undo()
        self.project = replace(self.project, entries=self.history.current)

    def open(self, name: str, content: bytes, as_table: bool = False, **options: Any) -> None:
        """A table, a graph or a project. One that cannot be read leaves the work as it is."""
        self.unopened, self.graph_hint = (name, content), ""
        if project_file.is_project(name, content):
            with naming_file(name):
                self.show(project_file.loads(content))
        elif lists_its_nodes(content) and not self.project:
            self.open_graph(EdgeFile(name, content))
        else:
            self.asking(partial(self._open_table, name, content, as_table), **options)

    def _open_table(self, name: str, content: bytes, as_table: bool, **options: Any) -> None:
        try:
            file = TableFile.open(content, name, **options)
        except InputError:
            self.graph_hint = "" if as_table else file_hint(content, name)
            if not self.graph_hint:
                raise
        else:
            self.graph_hint = "" if as_table else graph_hint(file.table)
        if not self.graph_hint:
            self.show(self._resumed(self._with_its_items(file)))

    def open_graph(self, edges: EdgeFile) -> None:
        def attempt(**options: Any) -> None:
            self.show(self._resumed(NodeFile.of_graph(edges.with_options(**options))))

        self.asking(attempt)

    def set_edges(self, edges: EdgeFile | None) -> None:
        def attempt(**options: Any) -> None:
            self.change(lambda project: project.with_edges(edges and edges.with_options(**options)))
            self.dismiss_upload()

        self.asking(attempt)

    def dismiss_upload(self) -> None:
        self.unopened, self.graph_hint = None, ""

    def restore(self, token: str) -> None:
        if not (project := _load(token)):
            raise InputError(
                "The server no longer holds your earlier work. Upload its project file, or "
                "the table that you downloaded, to carry on."
            )
        self.show(project)

    def _with_its_items(self, file: TableFile) -> TableFile:
        """A download does not hold its pictures or vectors, but they may be open."""
        is_download = file.table.results and file.only_names_its_rows
        if is_download and self.project and self.project.file.takes_label_table:
            with suppress(InputError):  # it is the download of something else
                joined = self.project.file.with_label_table(file.table.name, file.data)
                if joined.table.results:
                    self.notice = f"Took the labels from {file.table.name}."
                    return joined
        return file

    def _resumed(self, file: TableFile) -> Project:
        project = _load(self._tokens.get(file.digest, "")) or Project.of(file)
        if entered := len(project.entered):
            self.notice = f"Brought back {counted(entered, 'label')} that you entered in this file."
        return project

    def sync_url(self) -> None:
        """Keep the project for a reload. Each one opened is an entry in the browser's history."""
        if self.project and self.project is not self._saved:
            self._token, self._saved = self._save(self.project), self.project
            self._tokens[self.project.file.digest] = self._token
        sync_address("table", {}, self._visit, self._token)

    def _save(self, project: Project) -> str:
        stored = _StoredProject(*project_file.describe(project), self.previous, dict(self._tokens))
        return STORE.save(stored, [*stored.contents.values(), project.entries], self._token)

    def _visit(self, link: Query | None, token: str) -> None:
        if not token or token == self._token:
            return
        if not self.project and (stored := STORE.load(token, _StoredProject)):
            self.previous, self._tokens = stored.previous, dict(stored.tokens)
        if link is not None or not self.project:
            self.try_change("file", lambda: self.restore(token))
        elif (earlier := _load(token)) and _holds_work(earlier):
            # The tab's earlier work must not replace the file that Explore has just handed over.
            self.previous = earlier.file.table.name, token

    def show(self, project: Project) -> None:
        left = self.project
        if left and _holds_work(left) and left.file.digest != project.file.digest:
            self.previous = left.file.table.name, self._save(left)
        elif self.previous and self.previous[0] == project.file.table.name:
            self.previous = None
        self.dismiss_upload()
        # With a new token, a duplicated browser tab does not overwrite the original's work.
        self._token = self.shown_id = ""
        self.project, self.history = project, _history_of(project)
        self.opened += 1
        self.tab = (
            RESULTS if len(project.file.schema.classes) > 1 or project.entries else LABEL_MORE
        )


def _history_of(project: Project) -> History[tuple[Entry, ...]]:
    """With a step for each entry that applies, so that a reopened project has Undo."""
    steps = [project.entries]
    for entry in reversed(project.applicable_entries[-MAX_STEPS:]):
        steps.insert(0, tuple(other for other in steps[0] if other is not entry))
    return History(steps.pop(), lambda entries: (), steps)


def _holds_work(project: Project) -> bool:
    return bool(project.entries) or len(project.files.files) > 1


def _load(token: str) -> Project | None:
    stored = STORE.load(token, _StoredProject)
    return project_file.restore(stored.description, stored.contents) if stored else None


def page_state() -> TablePageState:
    return visitor_state(TablePageState)
