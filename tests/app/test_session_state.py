"""The visitor's one state, alone and behind the sidebar's widgets."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from gsvis.app.session_state import SessionState
from gsvis.player.csv_export import points_csv
from gsvis.session.run import given_labels, run_spec
from gsvis.session.spec import RunSpec
from gsvis.session.upload import Upload
from gsvis.session.workspace import Workspace

TABLE = Upload("plots.csv", b"x,y,kind\n0,0.1,a\n0.2,0,\n0.1,0.3,\n5,5.2,b\n5.1,5,\n5.3,5.1,\n")
PROSE = Upload(
    "letter.txt",
    b"Dear all, here is the news.\nThe term starts on Monday, as planned.\n"
    b"Bring a laptop, if you can.\nWith best wishes, the office.\n",
)
AGES = "age,score\n" + "".join(f"{18 + i * 7 % 50},{40 + i % 60}\n" for i in range(300))


def label(state, row, label):
    state.handle({"type": "label", "row": row, "label": label})


def spray(state, x, label):
    points = np.random.default_rng(0).normal([x, 0], 0.1, (20, 2)).tolist()
    state.handle({"type": "spray", "points": points, "label": label})


def given(state):
    return given_labels(state.workspace.dataset, state.spec).tolist()


@pytest.fixture(params=["upload", "drawn"])
def own(request):
    state = SessionState()
    if request.param == "upload":
        state.open_file(TABLE)
    else:
        spray(state, 3, 0)
    label(state, 1, 1)
    return state


def test_undo_and_redo_go_one_change_at_a_time():
    state = SessionState()
    label(state, 7, 1)
    state.set(noise=0.2)
    state.handle({"type": "undo"})
    assert (state.spec, state.view().can_redo) == (RunSpec(clicks=((7, 1),)), True)
    state.handle({"type": "undo"})
    assert (state.spec, state.view().can_undo) == (RunSpec(), False)
    state.handle({"type": "redo"})
    state.set(k=3)
    assert (state.spec, state.view().can_redo) == (RunSpec(k=3, clicks=((7, 1),)), False)


def test_a_drag_is_one_step_and_one_address():
    state = SessionState()
    for k in (11, 12, 13):
        state.handle({"type": "set", "name": "k", "value": k, "preview": True})
    assert (state.spec.k, state.address()[0], state.view().can_undo) == (13, {}, False)
    state.handle({"type": "set", "name": "k", "value": 13})
    assert state.address()[0] == {"k": "13"}
    state.handle({"type": "undo"})
    assert state.spec == RunSpec()


@pytest.mark.parametrize(
    ("upload", "cause"),
    [(PROSE, "column"), (Upload("a.csv", b"x,y\n1,2,3\n"), "")],
)
def test_a_bad_file_is_named_each_time_and_the_work_stays(upload, cause):
    state = SessionState()
    state.open_file(TABLE)
    label(state, 1, 1)
    before, views = state.workspace, []
    for _ in range(2):
        state.open_file(upload)
        views.append(state.view())
    assert state.workspace is before
    assert views[0].alert.startswith(upload.name)
    assert cause in views[0].alert
    assert views[0].alert_key != views[1].alert_key


def test_a_file_that_was_held_back_can_be_opened_and_undone():
    state = SessionState()
    state.open_file(TABLE)
    state.open_file(
        Upload("words.csv", b"a,b\n" + b"".join(b"u%d,v%d\n" % (i % 9, i % 8) for i in range(20)))
    )
    state.offers["Open words.csv anyway"]()
    assert state.workspace.dataset.classes == ("A", "B")
    state.handle({"type": "undo"})
    assert state.workspace.upload == TABLE


def test_own_labels_and_sigma_wait_while_other_data_is_shown(own):
    own.set(sigma=0.5)
    data, before = own.spec.data, given(own)
    own.set(data="circles")
    assert (own.spec.sigma, own.spec.clicks) == ("auto", ())
    own.set(seed=4, labels=5)
    own.set(data=data)
    assert (given(own), own.spec.sigma) == (before, 0.5)
    own.open_file(Upload("ages.csv", AGES.encode()))
    assert (own.spec.sigma, own.spec.clicks) == ("auto", ())


def test_own_data_comes_back_with_its_token_and_never_with_the_link_alone(own):
    link, token = own.address()
    assert "clicks" not in link
    reloaded, stranger = SessionState(), SessionState()
    for state, known in ((reloaded, token), (stranger, "")):
        state.start(link)
        state.visit(None, known)
    assert (reloaded.spec, reloaded.workspace.own_data) == (own.spec, own.workspace.own_data)
    assert not stranger.workspace.own_data
    assert "not available here" in stranger.view().alert

    before = given(own)
    label(reloaded, 2, 1)  # as in a duplicated tab
    assert reloaded.address()[1] != token
    own.visit(link, token)
    assert given(own) == before


def test_a_run_that_takes_the_place_of_clicked_labels_says_so():
    state = SessionState()
    label(state, 7, 1)
    state.open_run(Workspace(RunSpec(k=5)))
    assert "without the labels that you gave" in state.view().alert
    state.handle({"type": "undo"})
    assert state.spec.clicks == ((7, 1),)
    state.open_run(Workspace(RunSpec(data="circles")))
    assert not state.view().alert


def test_every_fault_of_a_link_is_named():
    state = SessionState()
    link = {"amp;k": "7", "K": "7", "sigm": "3", "n": "1", "a": "2", "r": "x", "layers": "fog"}
    state.start(link | {"gap": "-0.1"})
    assert state.spec == RunSpec(gap=-0.1)
    for words in ("'amp;k'", "'K'", "'sigm'", "'sigma'?", "n must", "a must", "r must", "layers m"):
        assert words in state.view().alert


@pytest.mark.parametrize("layers", [[], ["edges", "regions"]])
def test_chosen_layers_replace_the_pages_own_and_survive_a_link(layers):
    state, other = SessionState(), SessionState()
    assert state.view(layers=("errors",)).layers == ("errors",)
    state.handle({"type": "set", "name": "layers", "value": layers})
    other.start(state.address()[0])
    assert other.view(layers=("errors",)).layers == tuple(layers)


def test_two_sprayed_classes_show_at_once():
    state = SessionState()
    state.set(data="drawn")
    spray(state, 0, 0)
    assert "Pick another" in state.view().alert
    spray(state, 2, 1)
    run = run_spec(state.spec, state.workspace.dataset)
    assert run.recordings["DSML"].model.transduction_.tolist() == [0] * 20 + [1] * 20
    assert not state.view().alert


def test_a_table_of_two_measurements_is_a_scatter_in_its_own_units():
    state = SessionState()
    state.open_file(Upload("ages.csv", AGES.encode()))
    assert state.workspace.dataset.classes == ("A", "B")
    spray(state, 0, 0)  # a drawing keeps the table's axes
    rows = points_csv(run_spec(state.spec, state.workspace.dataset)).decode().splitlines()
    assert [row.split(",")[1:3] for row in rows[1:3]] == [["18", "40"], ["25", "41"]]


def open_page(name, **query):
    app = AppTest.from_string(f"from gsvis.app.{name}.page import page\npage()", default_timeout=90)
    app.query_params.update(n="50", **query)
    assert not app.run().exception
    return app


def widget(widgets, label):
    return next(one for one in widgets if one.label == label)


def state_of(app):
    return app.session_state[f"{SessionState.__module__}.SessionState:"]


def test_the_explorer_offers_the_table_pages_overrides():
    app = open_page("explorer")
    app.file_uploader[0].set_value((TABLE.name, TABLE.content, "text/csv")).run()
    widget(app.selectbox, "Label column").select("").run()
    assert state_of(app).workspace.dataset.classes == ("A", "B")
    state_of(app).handle({"type": "undo"})
    assert widget(app.run().selectbox, "Label column").value == "kind"
    widget(app.button, "Columns and file format").click().run()
    widget(app.number_input, "Header row (0 for none)").set_value(0).run()
    assert len(state_of(app).workspace.dataset) == 7


@pytest.mark.parametrize(
    ("page", "query"), [("explorer", {}), ("compare", {"compare": "generative_lnp-density"})]
)
def test_variants_can_be_changed_wherever_they_act(page, query):
    app = open_page(page, all_pairs="true", **query)
    assert widget(app.expander, "Variants of the methods").proto.expanded
    widget(app.toggle, "All pairs").set_value(False).run()
    widget(app.toggle, "As printed").set_value(True).run()
    spec = state_of(app).spec
    assert (spec.all_pairs, spec.solve, spec.stop, spec.estimate) == (False, *["paper"] * 3)
    widget(app.toggle, "He's priors").set_value(False).run()
    assert not widget(app.toggle, "As printed").value
    state_of(app).set(method="poisson", generative=False, compare=["poisson"])
    assert widget(app.run().toggle, "As printed").disabled
