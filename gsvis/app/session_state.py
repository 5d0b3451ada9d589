"""One visitor's workspace, which the explorer and the comparison share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from gsvis.app.address import Query, switch_page, sync_address
from gsvis.app.pages import page_of
from gsvis.app.player import Event
from gsvis.app.state import visitor_state
from gsvis.arrays import UNLABELLED
from gsvis.errors import InputError
from gsvis.player.sliders import slider_values
from gsvis.player.view import View
from gsvis.session.edge_file import EdgeFile
from gsvis.session.history import History
from gsvis.session.spec import OWN_DATA, RunSpec
from gsvis.session.store import STORE
from gsvis.session.upload import NoFeaturesError, Upload
from gsvis.session.workspace import Workspace
from gsvis.tables.table import AmbiguousInput

_PAGE_PARAMETERS = ("tab", "vary", "also_vary", "draws", "run")
"""Those of a link that describe Compare's sweep, and are no settings of a run."""


class SessionState:
    """The one state from which widgets, the address, undo and exports derive."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self.history = History(workspace or Workspace(), Workspace.parts)
        self.problem = ""
        """Why the last change was refused."""
        self.refusals = 0
        """Counts the problems, so that one that was dismissed shows when it happens again."""
        self.offers: dict[str, Callable[[], None]] = {}
        """By a button's title, ways to open the file that was refused."""
        self.last_table: Upload | None = None
        self.last_edges: EdgeFile | None = None
        """Files that could not be opened by themselves, which may be the two parts of a graph."""
        self.opened = 0
        """Counts the links and files opened, each of which restarts the animation."""
        self.page_link: dict[str, str] = {}
        """The values of `_PAGE_PARAMETERS`."""
        self.is_handed_over = False
        """Whether the table page is to open the upload."""
        self._preview: Workspace | None = None
        self._started = self._restored = False
        self._waiting_link: Query | None = None
        """A link that needs the tab's earlier work, until the browser has sent its token."""
        self._saved: tuple[Workspace | None, str] = (None, "")

    @property
    def workspace(self) -> Workspace:
        """What is shown. During a drag it is ahead of the history."""
        return self._preview or self.history.current

    @property
    def spec(self) -> RunSpec:
        return self.workspace.spec

    @property
    def is_waiting(self) -> bool:
        return self._waiting_link is not None

    def change(self, make: Callable[[Workspace], Workspace], preview: bool = False) -> None:
        """Replace the workspace by `make(workspace)`, or keep it and record why that failed."""
        try:
            new = make(self.workspace)
        except InputError as error:
            self._refuse(str(error))
            return
        self._preview, self.problem, self.offers = new if preview else None, "", {}
        self._started = True
        if not preview:
            self.history.record(new)

    def set(self, **changes: Any) -> None:
        self.change(lambda workspace: workspace.with_settings(**changes))

    def set_page_link(self, **changes: str) -> None:
        self.page_link |= changes
        self.problem = ""

    def open(self, make: Callable[[Workspace], Workspace]) -> None:
        self.change(make)
        self.opened += not self.problem

    def open_run(self, run: Workspace) -> None:
        """Show this run. The visitor's uploads, drawings and labels stay in the Data menu."""
        left = self.workspace
        self.open(run.with_data_of)
        if left.source == run.source and set(left.spec.clicks) - set(run.spec.clicks):
            self._refuse("This run is shown without the labels that you gave. Undo restores them.")

    def open_file(self, upload: Upload, insist: bool = False) -> None:
        """A file that cannot be used, or is unlikely to be meant, leaves the work as it is."""
        anyway: dict[str, Callable[[], None]] = {
            f"Open {upload.name} anyway": partial(self.open_file, upload, insist=True)
        }
        if not (insist or upload.edges) and (hint := upload.graph_hint()):
            self._refuse(f"{hint} Choose “Open your own graph” in the sidebar.")
            self.offers, self.last_edges = anyway, EdgeFile(upload.name, upload.content)
            return
        upload = self._with_present_edges(upload)
        try:
            classes = upload.read().file.schema.classes
        except AmbiguousInput as question:
            self._refuse(f"{naming(upload.name, question)} Choose in the sidebar.")
            for title, options in question.choices.items():
                answered = replace(upload, read_options={**upload.read_options, **options})
                self.offers[title] = partial(self.open_file, answered, insist)
            return
        except InputError as error:
            advice = " For a graph's nodes, add the edges with “Open your own graph”."
            self._refuse(naming(upload.name, error) + advice * isinstance(error, NoFeaturesError))
            self.last_table = upload if isinstance(error, NoFeaturesError) else None
            return
        if not (insist or classes) and (reason := upload.why_unpromising()):
            self._refuse(f"{reason} It was not opened, but the sidebar can open it anyway.")
            self.offers = anyway
        else:
            self.last_table = self.last_edges = None
            self.open(lambda workspace: workspace.with_upload(upload))

    def _with_present_edges(self, upload: Upload) -> Upload:
        """A table takes over the edges that are shown, if it names their nodes."""
        shown = self.workspace.upload
        if upload.edges or not (shown and shown.edges and self.spec.data == "upload"):
            return upload
        joined = Upload.of_graph(shown.edges, upload)
        with suppress(InputError):
            same_nodes = set(joined.read().dataset.node_names) == set(
                shown.read().dataset.node_names
            )
            if same_nodes or shown.is_graph_alone:
                return joined
        return upload

    def _refuse(self, problem: str) -> None:
        self.problem, self.offers = problem, {}
        self.refusals += 1

    def handle(self, event: Event) -> None:
        if step := {"undo": self.history.undo, "redo": self.history.redo}.get(event["type"]):
            step()
            self._preview, self.problem, self.offers = None, "", {}
        else:
            self.change(lambda workspace: workspace.after(event), event.get("preview", False))

    def view(
        self, layers: tuple[str, ...] = (), methods: Sequence[str] = (), **options: Any
    ) -> View:
        """`layers` are the page's own, shown until the visitor chooses. `methods` get sliders."""
        spec = self.spec
        shown = methods or spec.explorer_methods
        switches: dict[str, Any] = {"run_on": spec.run_on, "stop_at": spec.stop_at}
        switches["as_printed"] = bool(spec.is_as_printed(shown))
        return View(
            sliders=slider_values(spec, shown),
            switches=switches if methods else switches | {"generative": spec.generative},
            can_undo=self.history.can_undo,
            can_redo=self.history.can_redo,
            layers=layers if self.spec.layers is None else self.spec.layers,
            reset_key=str(self.opened),
            alert=self.problem or self._drawing_hint(),
            alert_key=self.refusals,
            **options,
        )

    def _drawing_hint(self) -> str:
        if (
            self.spec.data == "drawn"
            and len(set(self.workspace.dataset.labels) - {UNLABELLED}) == 1
        ):
            return "That is one class. Pick another in the legend, and spray it too."
        return ""

    def start(self, link: Query, resume: bool = False) -> None:
        """Open the link by which the visitor came. Later calls do nothing.

        With `resume`, an empty link goes on with what this tab showed before a reload.
        """
        if self._started:
            return
        self._started = True
        if RunSpec.from_query(link)[0].data in OWN_DATA or (resume and not link):
            self._waiting_link = link
        else:
            self.visit(link, "")

    def visit(self, link: Query | None, token: str) -> None:
        """Go to a history entry of the browser. With no link, only restore the token's data."""
        saved, workspace = STORE.load(token, Workspace), self.history.current
        if link is None and self._waiting_link == {} and saved:
            workspace = saved
        elif link is None:
            link = self._waiting_link
        if link is not None:
            self.page_link = {name: link[name] for name in _PAGE_PARAMETERS if name in link}
            settings = {name: link[name] for name in link if name not in _PAGE_PARAMETERS}
            workspace, notes = workspace.with_link(settings, saved)
            self._refuse(" ".join(notes))
        if saved and not self._restored:
            workspace, self._restored = workspace.with_data_of(saved), True
        if not (self.history.can_undo or self.history.can_redo):
            self.history = History(workspace, Workspace.parts)
        self.history.record(workspace)
        self._preview = self._waiting_link = None

    def address(self) -> tuple[dict[str, str], str]:
        """The query for the URL, and the token by which `visit` finds the rest of the workspace."""
        workspace, (saved, token) = self.history.current, self._saved
        token = STORE.save(workspace, workspace.parts(), token if saved is workspace else "")
        self._saved = workspace, token
        return workspace.to_link(), token

    def sync_url(self, page_link: Query | None = None) -> None:
        """Call it once on each page that shows this state, where every change reruns it."""
        query, token = self.address()
        query |= {name: value for name, value in (page_link or {}).items() if value}
        sync_address("workspace", query, self.visit, token, self.is_waiting)


def naming(file_name: str, error: InputError) -> str:
    """The error's message, with the name of the file that caused it."""
    return str(error) if str(error).startswith(file_name) else f"{file_name}: {error}"


def session() -> SessionState:
    return visitor_state(SessionState)


def open_in_explorer(run: RunSpec | Workspace) -> None:
    """Leave this page for the explorer, showing this run. Call it from the page, not a callback."""
    state = session()
    if isinstance(run, RunSpec):
        run = replace(state.workspace, spec=run, kept={})
    state.open_run(run)
    switch_page(page_of("explorer"))
