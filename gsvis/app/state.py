"""How pages keep state between reruns: in typed objects, to which widgets are bound."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx

T = TypeVar("T")


def visitor_state(kind: type[T], name: str = "") -> T:
    """This visitor's instance of `kind`, made on first use. `name` tells several of them apart."""
    key = f"{kind.__module__}.{kind.__qualname__}:{name}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    return st.session_state[key]


def run_context() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context
    return context


def sent_value(key: str, name: str) -> Any:
    """What the component or table editor with this key has sent as `name`, or None.

    On a slow connection, a widget's callback can run after its page and its state have gone.
    """
    return st.session_state.get(key, {}).get(name)


@dataclass
class _Binding:
    value: Any = None
    """What the widget in the browser holds."""
    page: str = ""
    revision: int = 0


def bind(name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The keyword arguments that make a widget show `value` and pass a new one to `on_change`.

    The widget keeps no state of its own, so it goes back to `value` if a change is refused.
    """
    binding, page = visitor_state(_Binding, name), run_context().page_script_hash
    if binding.value != value or binding.page != page:
        # Messages on their way still hold the old value, which must not count as a user's change.
        # With a new key they are about a widget that is gone.
        binding.value, binding.page, binding.revision = value, page, binding.revision + 1
    key = f"{name}-{binding.revision}"
    # A widget that is new in the browser shows its default unless it is sent the value. One that
    # has reported the value is not sent it back, since the user may have changed it meanwhile.
    if not _has_reported(key, value):
        st.session_state[key] = value

    def changed() -> None:
        nonlocal value
        # After an interrupted rerun, Streamlit also calls this for a widget that has not changed.
        if st.session_state.get(key, value) == value:
            return
        value = st.session_state[key]
        if key == f"{name}-{binding.revision}":
            binding.value = value
        on_change(value)

    return {"key": key, "on_change": changed}


def _has_reported(key: str, value: Any) -> bool:
    """Whether the browser's request for this rerun held this value of the widget."""
    reported = run_context().session_state.get_widget_states()
    is_reported = any(widget.id.endswith(f"-{key}") for widget in reported)
    return is_reported and key in st.session_state and st.session_state[key] == value
