import threading

import pytest
from streamlit.testing.v1 import AppTest

from gsvis.app import jobs
from gsvis.app.papers import runs
from gsvis.app.papers.choices import Choices
from gsvis.papers.results import Options

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture(autouse=True)
def started(monkeypatch):
    """The page's runs, which wait for a free slot and so cost nothing."""
    monkeypatch.setattr(jobs, "_slots", threading.Semaphore(0))
    monkeypatch.setattr(runs, "_runs", {})
    yield runs._runs
    for run in runs._runs.values():
        run.job.cancel()


def opened(figure, **query):
    app = AppTest.from_string("from gsvis.app.papers.page import page; page()", default_timeout=60)
    app.query_params.update(figure=figure, **query)
    return app.run()


def link_of(app):
    return app.session_state[f"{Choices.__module__}.Choices:"].query


def click(app, start):
    next(button for button in app.button if button.label.startswith(start)).click().run()
    assert not app.exception


def text(app):
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.mark.slow
def test_every_figure_shows_its_stored_verdicts_with_no_data_and_no_run(started):
    app = opened("he-9", seed="nonsense")
    assert link_of(app) == {"figure": "he-1"}
    panels = {"he-1": 3, "he-2": 4, "he-3": 2, "he-4": 2, "he-5": 2, "he-6": 2, "wang-2": 2}
    for key, count in {**panels, "wang-1": 4}.items():
        app.segmented_control[0].set_value(key).run()
        assert len(app.get("plotly_chart")) == count
        assert "Stored results of" in text(app)
        assert 'class="paper-verdict ' in text(app)
    before = app.get("plotly_chart")[0].proto.spec
    app.number_input[0].set_value(4).run()
    assert app.get("plotly_chart")[0].proto.spec != before
    assert (link_of(app), started) == ({"figure": "wang-1", "seed": "4"}, {})


@pytest.mark.slow
def test_a_run_starts_once_its_data_has_been_downloaded(server, folder, started):
    folder.mkdir()
    for name in ("zip.train.gz", "zip.test.gz"):
        (folder / name).touch()
    app = opened("he-3")
    click(app, "Run it again")
    assert (server.requests, started) == (0, {})

    server.status = 503
    click(app, "Download")
    assert "answered 503" in app.error[0].value
    assert f"usps_all.mat in {folder}" in app.text[0].value

    server.status = 200
    click(app, "Download")
    assert [(one.key, one.options) for one in started] == [("he-3", Options(corrected=True))]


@pytest.mark.slow
def test_neither_a_reload_nor_another_figure_restarts_or_ends_a_run(started):
    app = opened("he-5", run="quick")
    click(app, "Use scikit-learn")
    [run], link = started.values(), link_of(app)
    app.segmented_control[0].set_value("he-6").run()
    app = opened(**link)
    assert (list(started.values()), run.job.active) == ([run], True)
    click(app, "Cancel")
    app = opened(**link)
    assert (list(started.values()), run.job.state) == ([run], "cancelled")
    click(app, "Resume")
    assert [run.job.active for run in started.values()] == [True]
