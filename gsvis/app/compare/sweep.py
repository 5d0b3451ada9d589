"""The sweep's controls and its clickable chart.

Its link has `tab=sweep`, the axes `vary` and `also_vary`, `draws`, and `run=true` once it has been
run. Opening such a link shows the stored results, or else computes them again.
"""

from collections.abc import Hashable, Mapping
from functools import partial

import numpy as np
import streamlit as st

from gsvis.app import jobs
from gsvis.app.compare.charts import cell_name, settings_in_words, sweep_chart
from gsvis.app.session_state import open_in_explorer, session
from gsvis.app.state import bind
from gsvis.app.text import literal
from gsvis.arrays import fingerprint
from gsvis.evaluation.sweep import CSV_VERSION, Sweep, settings_to_vary, sweep, unable_methods
from gsvis.jobs.shared_cache import CACHE
from gsvis.plotting.files import versioned_csv
from gsvis.plotting.style import PLOTLY_CONFIG
from gsvis.session.projection import neighbor_index_of
from gsvis.session.run import unused_settings
from gsvis.session.workspace import Workspace

_DRAWS = {count: count for count in ("5", "10", "30")}


def sweep_panel() -> None:
    state = session()
    spec, dataset = state.spec, state.workspace.dataset
    unused = unused_settings(dataset, spec.compare)
    settings = {name: words for name, words in settings_to_vary(spec).items() if name not in unused}
    message = st.empty()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        first = _choice("Vary", "vary", settings, "k" if "k" in settings else "labels")
        second = _choice("Also vary", "also_vary", {"": "Nothing"} | settings, "")
        draws = _choice("Random sets of labels", "draws", _DRAWS, "5")
        is_asked = st.button("Run the sweep", type="primary", on_click=state.set_page_link)
    if state.problem:
        message.warning(literal(state.problem))

    names = tuple(name for name in dict.fromkeys([first, second]) if name)
    key = _key(state.workspace, names, draws)
    stored, job = CACHE.get(key), jobs.current("sweep")
    if job and job.tag != key:
        job.cancel()
        job = None
    is_linked = state.page_link.pop("run", "") == "true"
    if not stored and (is_asked or (is_linked and not job)):
        job = jobs.start("sweep", partial(sweep, spec, dataset, names, int(draws)), key)
    has_run = stored or (job and job.state not in ("cancelled", "failed"))
    link = {"tab": "sweep", "vary": first, "also_vary": second, "draws": draws}
    state.sync_url(link | {"run": "true" if has_run else ""})

    fixed = settings_in_words(spec, [name for name in settings if name not in names])
    st.caption(
        f"Mean accuracy on unlabelled points, with the same sets of labels for every method; "
        f"an unreached point counts as wrong. Fixed: {literal(fixed)}."
        + " The bars are 95% confidence intervals of the mean."
        * (len(names) == 1)
    )
    if dataset.graph is not None and (lacking := unable_methods(spec, neighbor_index_of(dataset))):
        st.caption(literal(f"Left out: {' '.join(lacking.values())}"))
    if stored:
        _draw(stored)
        _buttons(key, stored)
    elif job:
        has_ended = jobs.follow(job, _draw)
        if has_ended and job.result:  # an earlier click would be lost in the rerun at the job's end
            _buttons(key, job.result)


def _choice(label: str, name: str, titles: Mapping[str, str], default: str) -> str:
    """A menu for the link's parameter `name`."""
    state = session()
    value = state.page_link.get(name, default)
    if value not in titles:
        state.problem = f"“{label}” cannot be {value!r:.40} here, so it has its default."
        value = state.page_link[name] = default
    binding = bind(f"sweep-{name}", value, lambda new: state.set_page_link(**{name: new}))
    st.selectbox(label, list(titles), format_func=titles.__getitem__, width=190, **binding)
    return value


def _key(workspace: Workspace, names: tuple[str, ...], draws: str) -> Hashable:
    """Opening a cell changes the method and the swept settings, but must keep the sweep."""
    ignored = ("method", "generative", "clicks", "stop_at", "run_on", "layers", "picture", *names)
    rest = {name: value for name, value in workspace.spec.to_json().items() if name not in ignored}
    dataset = workspace.dataset
    return "sweep", repr(rest), dataset.key, fingerprint(dataset.labels), names, draws


def _draw(result: Sweep) -> None:
    event = st.plotly_chart(
        sweep_chart(result), config=PLOTLY_CONFIG, on_select="rerun", selection_mode="points"
    )
    for point in event["selection"]["points"]:
        cell = point["customdata"]
        _open(result, *(cell.values() if isinstance(cell, dict) else cell))


def _buttons(key: Hashable, result: Sweep) -> None:
    best = [int(i) for i in np.unravel_index(np.nanargmax(result.means), result.means.shape)]
    data_name = session().workspace.dataset.name
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.download_button(
            "Numbers (CSV)",
            versioned_csv(result.fits(data_name), CSV_VERSION),  # a rerun cancels a deferred one
            "gsvis-sweep.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
        if result.progress == 1:
            CACHE.get_or_compute(key, lambda: result)
            if st.button(f"Open the best: {literal(cell_name(result, *best))}", type="tertiary"):
                _open(result, *best)


def _open(result: Sweep, *cell: int) -> None:
    """A stored sweep may be another visitor's, whose picture and layers were not this one's."""
    own = session().spec
    open_in_explorer(result.spec_at(*cell).with_values(layers=own.layers, picture=own.picture))
