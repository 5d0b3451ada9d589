from streamlit.testing.v1 import AppTest


def test_a_callback_whose_widget_has_gone_changes_nothing():
    def page():
        import streamlit as st

        from gsvis.app.state import bind, sent_value

        changes = []
        binding = bind("k", 10, changes.append)
        st.session_state.update({binding["key"]: 11, "player": {"request": 7}})
        for _ in range(2):
            binding["on_change"]()
            st.text(repr((changes, sent_value("player", "request"))))
            st.session_state.clear()

    shown = AppTest.from_function(page).run(timeout=60).text
    assert [text.value for text in shown] == ["([11], 7)", "([11], None)"]
