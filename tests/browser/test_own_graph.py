"""A graph of one's own on Explore and Compare."""

import networkx as nx

from tests.browser.driving import FILE_INPUT, PLAYER, new_run, place_of, settle, upload
from tests.tables.files import CLEAN

CLUB = nx.karate_club_graph()
EDGES = "source,target\n" + "".join(f"<b>{u},<b>{v}\n" for u, v in CLUB.edges)
NODES = "member,club\n" + "".join(
    f"<b>{node},{club * (node in (0, 33))}\n" for node, club in CLUB.nodes("club")
)


def shown(page, expression):
    settle(page)
    script = f"root => (run => {expression})(root.parentElement.player.state.run)"
    return page.locator(PLAYER).evaluate(script)


def test_two_files_become_a_graph_that_survives_clicks_a_reload_and_a_change_of_page(visit):
    page = visit()
    with new_run(page):
        upload(page, "unrelated.csv", CLEAN)
    upload(page, "edges.csv", EDGES)
    page.locator(PLAYER).get_by_text("looks like an edge list").wait_for()
    page.get_by_role("button", name="Open your own graph").click()
    page.get_by_text("graph of 34 nodes and 78 edges").wait_for()  # the table is not in its way
    file = {"name": "nodes.csv", "mimeType": "text/csv", "buffer": NODES.encode()}
    page.locator(f".st-key-graph-nodes {FILE_INPUT}").set_input_files(file)
    page.get_by_text('The nodes are named in "member"').wait_for()
    with new_run(page):
        page.get_by_role("button", name="Show this graph").click()
    assert shown(page, "run.sliders.map(slider => slider.name)") == ["r", "a"]
    assert shown(page, "run.panels[0].edges.rows.length") == 78

    with new_run(page):
        page.mouse.click(*place_of(page, 16))
    page.get_by_role("button", name="Why?").click()
    page.mouse.click(*place_of(page, 24))
    page.get_by_text("DSML: node <b>24 is").wait_for()

    page.reload()
    assert shown(page, "[...run.given].filter(label => label >= 0).length") == 3
    page.get_by_role("link", name="Compare").click()
    page.get_by_text("LNP needs features").wait_for()
    assert shown(page, "run.names[16]") == "<b>16"
