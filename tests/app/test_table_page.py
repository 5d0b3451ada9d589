"""The page's state, without a browser."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from gsvis.app.table import labeller
from gsvis.app.table.map import _how_confidence_is_lowered
from gsvis.app.table.outcome import Outcome
from gsvis.labelling import project_file
from gsvis.labelling.project import Project
from gsvis.session.table_file import TableFile
from tests.tables.files import CLEAN, INPUTS, bar_picture, zipped

pytestmark = pytest.mark.slow

ISLAND = (INPUTS / "island.csv").read_bytes()


def script():
    from gsvis.app.table.page import page

    page()


def upload(app, content, name="mine.csv", place=0):
    data = content.encode() if isinstance(content, str) else content
    app.file_uploader[place].set_value((name, data, "text/csv")).run()
    assert not app.exception
    return app


def opened(content):
    return upload(AppTest.from_function(script, default_timeout=60).run(), content)


def state_of(app):
    return app.session_state["gsvis.app.table.state.TablePageState:"]


def on_tab(app, tab):
    state_of(app).tab = tab
    assert not app.run().exception
    return app


def widget(widgets, label):
    return next(one for one in widgets if one.label == label)


def counts(app):
    return [int(metric.value.replace(",", "")) for metric in app.metric]


def words(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


@pytest.fixture
def three_groups():
    """Its third group, unreached at first, has been given a class."""
    app = opened(ISLAND)
    assert counts(app) == [4, 24, 14]
    state_of(app).set_label(41, "high")
    assert counts(app.run()) == [5, 37, 0]
    return app


def test_a_label_can_be_undone(three_groups):
    assert counts(widget(three_groups.button, "Undo").click().run()) == [4, 24, 14]


def test_a_failed_upload_or_another_file_loses_no_label(three_groups):
    upload(three_groups, "x,label\n")
    assert "no rows of data" in words(three_groups.error)
    assert counts(three_groups) == [5, 37, 0]
    assert counts(upload(three_groups, CLEAN)) == [4, 24, 0]
    assert counts(upload(three_groups, ISLAND)) == [5, 37, 0]


def test_a_second_file_is_scored_or_refused_with_the_reason(three_groups):
    app = upload(on_tab(three_groups, "New rows"), "y,x\n0,0.1\n6,6.2\n", "new.csv", place=1)
    assert list(app.dataframe[-1].value["Predicted"]) == ["low", "high"]
    assert 'no column "y"' in words(upload(app, "x\n1\n", "bad.csv", place=1).error)


def test_predictions_of_new_rows_follow_a_change_of_labels(three_groups):
    app = upload(on_tab(three_groups, "New rows"), "x,y\n60,-60\n", "new.csv", place=1)
    assert list(app.dataframe[-1].value["Predicted"]) == ["high"]
    state_of(app).undo()
    assert app.run().dataframe[-1].value["Predicted"].isna().all()


def test_a_late_report_from_another_files_widget_changes_nothing(three_groups):
    widget(three_groups.selectbox, "Label column").select("x")
    state_of(three_groups).open("other.csv", CLEAN.encode())  # as Back does, in the same rerun
    assert counts(three_groups.run()) == [4, 24, 0]


def test_the_page_names_shifted_cells_apostrophes_and_unfamiliar_rows():
    app = opened((INPUTS / "short-row.csv").read_bytes())
    assert "row 7" in words(app.warning)
    assert "apostrophe" not in words(app.caption)
    upload(app, (INPUTS / "markup-labels.csv").read_bytes())
    assert "gained a leading apostrophe" in words(app.caption)
    upload(on_tab(app, "New rows"), "x,y\n0.1,0.1\n-30,-30\n", "new.csv", place=1)
    assert list(app.dataframe[-1].value["Review"]) == ["", "unfamiliar row"]


def test_an_unclear_encoding_is_a_question_whose_answer_opens_the_file():
    app = opened(CLEAN.replace("low", "дуб").replace("high", "ель").encode("cp1251"))
    assert "encoding is unclear" in words(app.warning)
    next(button for button in app.button if "дуб" in button.label).click().run()
    assert state_of(app).project.file.schema.classes == ("дуб", "ель")


def test_lines_that_are_set_aside_are_shown_and_come_back_with_one_click():
    app = opened(CLEAN + "82.25,84.22,\n")
    assert 'line 30, "82.25 84.22"' in words(app.info)
    assert sum(counts(widget(app.button, "Keep them as rows").click().run())) == 29


def test_kept_lines_name_the_classes_that_they_add_and_go_again_with_one_click():
    app = AppTest.from_function(script, default_timeout=60).run()
    before = counts(upload(app, (INPUTS / "report-layout.xlsx").read_bytes(), "report.xlsx"))
    widget(app.button, "Keep them as rows").click().run()
    assert "add to the classes" in words(app.info) and '"Total"' in words(app.info)
    assert counts(widget(app.button, "Set them aside again").click().run()) == before


def test_the_labeller_gives_an_unlike_row_the_downloads_confidence_and_no_class():
    rng = np.random.default_rng(0)
    points = rng.normal(np.repeat([[0, 0], [4, 0], [7, 3], [7, 3]], 40, axis=0), 0.6)
    labels = (["a"] * 15 + [""] * 25) + (["b"] * 15 + [""] * 105)
    rows = "".join(f"{x},{y},{label}\n" for (x, y), label in zip(points, labels, strict=True))
    outcome = Outcome.of(Project.of(TableFile.open(f"x,y,label\n{rows}".encode(), "a.csv")), None)
    query = labeller._queries(outcome)[0]
    question, confidence = labeller._question(outcome, query), outcome.predictions.confidence
    assert query.kind == "unlike" and confidence[query.row] < 0.2
    assert f"confidence of {confidence[query.row]:.0%}" in question["reason"]
    assert not question["likeliest"]
    factor = confidence[query.row] / outcome.fitted.label_distributions_[query.row].max()
    assert f"times {factor:.2f} for a row unlike" in _how_confidence_is_lowered(outcome)


def test_find_searches_the_predictions(three_groups):
    found = widget(three_groups.text_input, "Find").input("LOW").run().dataframe[-1].value
    assert found["Row"].tolist() == list(range(1, 15))


def test_k_and_the_header_row_can_be_cleared_and_do_not_carry_over():
    def values():
        return [box.value for box in on_tab(app, "File and method").number_input]

    app = on_tab(opened(CLEAN), "File and method")
    app.number_input[0].set_value(1).run().number_input[1].set_value(3).run()
    assert values() == [1, 3]
    assert not any(box.proto.HasField("default") for box in app.number_input)  # so it has an ×
    app.number_input[1].set_value(None).run()
    assert values() == [1, None]
    app.number_input[1].set_value(4).run()
    upload(app, ISLAND)
    assert values() == [None, None]


def test_a_file_with_one_class_is_named_and_opens_where_rows_are_labelled():
    app = opened((INPUTS / "one-class.csv").read_bytes())
    assert "mine.csv has only one class" in words(app.info)
    assert state_of(app).tab == "Label more rows"


def test_the_verdict_on_a_fully_labelled_table_is_about_new_rows():
    rows = "".join(f"{i % 2 * 9 + i / 40},{i * 7 % 40 / 40},{'ab'[i % 2]}\n" for i in range(40))
    assert "what to expect on new rows" in words(opened(f"x,y,label\n{rows}".encode()).success)


def test_a_contradicted_label_is_listed():
    more = "".join(f"0.{i},0,low\n6.{i},6,high\n" for i in range(1, 6))
    app = on_tab(opened(CLEAN + "0.1,0.1,high\n" + more), "Suspect labels")
    listed = app.dataframe[0].value
    assert listed.loc[0, ["Row", "Your label", "Looks like"]].tolist() == [29, "high", "low"]


def test_a_label_column_with_too_many_classes_is_refused_and_the_old_one_stays():
    rows = "".join(f"{i / 7},{'ab'[i // 200] if i % 50 == 0 else ''}\n" for i in range(300))
    app = opened("x,label\n" + rows)
    widget(app.selectbox, "Label column").select("x").run()
    assert "200 classes" in words(app.error)
    assert (widget(app.selectbox, "Label column").value, counts(app)[0]) == ("label", 6)


@pytest.mark.parametrize("text", ["x,label\n1,a\n", "label\na\nb\n", "x,y\n1,2\n", "a;b\nx;\ny;\n"])
def test_a_table_too_small_to_use_gets_a_message_on_every_tab(text):
    app = opened(text)
    for tab in [tab.label for tab in app.tabs] or ["Results"]:
        assert on_tab(app, tab).error or app.info or app.warning


def test_the_way_back_to_entered_labels_is_offered_after_another_upload(three_groups):
    upload(three_groups, CLEAN, "other.csv")
    back = next(button for button in three_groups.button if button.label.startswith("Back to mine"))
    assert counts(back.click().run()) == [5, 37, 0]


def test_the_way_back_outlasts_a_reload(three_groups):
    upload(three_groups, CLEAN, "other.csv")
    app = AppTest.from_function(script, default_timeout=60).run()
    state_of(app)._visit({}, state_of(three_groups)._token)
    assert counts(app.run()) == [4, 24, 0]
    back = next(button for button in app.button if button.label.startswith("Back to mine"))
    assert counts(back.click().run()) == [5, 37, 0]


def test_added_files_are_work_to_go_back_to():
    app = opened(ISLAND)
    more = TableFile.open(ISLAND.replace(b"\n0", b"\n1"), "more.csv")
    state_of(app).change(lambda project: project.with_new_rows(more).with_new_rows_added())
    upload(app.run(), CLEAN, "other.csv")
    next(button for button in app.button if button.label.startswith("Back to mine")).click().run()
    assert len(state_of(app).project.files.files) == 2


def test_the_tabs_earlier_work_does_not_replace_a_file_that_is_already_open(three_groups):
    app = upload(AppTest.from_function(script, default_timeout=60).run(), CLEAN, "other.csv")
    state_of(app)._visit(None, state_of(three_groups)._token)
    assert counts(app.run()) == [4, 24, 0]
    back = next(button for button in app.button if button.label.startswith("Back to mine"))
    assert counts(back.click().run()) == [5, 37, 0]


NODES = "name,label\nann,red\nbob,\ncy,blue\ndee,\n"
EDGES = "source,target\nann,bob\nbob,eve\neve,ann\ncy,dee\n"


def test_an_edge_list_uploaded_after_its_nodes_is_offered_as_their_edges():
    app = upload(opened(NODES), EDGES, "edges.csv")
    next(button for button in app.button if button.label.startswith("Use as edges")).click().run()
    assert counts(app) == [2, 3, 0]
    assert list(app.dataframe[-1].value["Predicted"].dropna()) == ["red", "blue", "red"]
    for tab in [tab.label for tab in app.tabs]:
        assert not on_tab(app, tab).error


def test_an_edge_list_alone_opens_as_a_graph_or_as_a_table():
    assert counts(widget(opened(EDGES).button, "Open as a new graph").click().run()) == [0, 0, 5]
    app = opened(EDGES + "ann,cy\n")
    assert sum(counts(widget(app.button, "Open as a table").click().run())) == 5


def test_the_grid_starts_with_predictions_and_omits_those_of_an_uploaded_download():
    rows = [f"{i}.5,a,a,1.000,given" for i in range(3)] + [f"9.{i},b,b,1.000,given" for i in (1, 2)]
    app = opened("\n".join(["x,label,predicted,confidence,status", *rows, "0.6,,b,0.5,predicted"]))
    grid = app.dataframe[-1].value
    assert grid.drop(columns=["Your label", "Confidence"]).to_numpy().tolist() == [[6, "a", "0.6"]]


def test_the_download_for_pictures_carries_on_once_the_pictures_are_open():
    paths = ["flat/0.png", "upright/1.png", "2.png", "3.png"]
    pictures = zipped({path: bar_picture(i % 2, i) for i, path in enumerate(paths)})
    rows = ["file,label,predicted,confidence,status", "flat/0.png,flat,flat,1,given"]
    rows += ["upright/1.png,upright,upright,1,given", "2.png,,flat,1,given"]
    app = opened("\n".join([*rows, "3.png,,flat,0.5,predicted"]))
    assert "upload those, and then this table again" in words(app.error)
    assert counts(upload(app, pictures, "bars.zip")) == [2, 2, 0]
    assert counts(upload(app, "\n".join([*rows, "3.png,,flat,0.5,predicted"]))) == [3, 1, 0]
    assert counts(upload(app, "\n".join([*rows, "3.png,,upright,1,given"]))) == [4, 0, 0]


def test_a_guessed_label_column_gets_a_question_and_no_verdict_also_after_saving():
    app = opened(CLEAN.replace("label", "sex"))
    upload(app, project_file.dumps(state_of(app).project), "mine.gsvis")
    assert 'Does "sex" hold your labels?' in words(app.warning)
    assert "Tested on" not in words([*app.info, *app.success, *app.warning, *app.error])
    assert "Confirm the label column" in words(on_tab(app, "Accuracy").info)
    widget(app.button, "Yes, it does").click().run()
    assert "Tested on 4 of your labels" in words(app.info)
