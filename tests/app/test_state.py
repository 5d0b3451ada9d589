import streamlit as st

from gsvis.app.state import bind, sent_value


def test_a_callback_whose_widget_has_gone_changes_nothing(monkeypatch):
    monkeypatch.setattr(st, "session_state", {"player": {"request": 7}})
    changes = []
    binding = bind("k", 10, changes.append)
    st.session_state[binding["key"]] = 11
    binding["on_change"]()
    assert (changes, sent_value("player", "request")) == ([11], 7)

    st.session_state.clear()
    binding["on_change"]()
    assert (changes, sent_value("player", "request")) == ([11], None)
