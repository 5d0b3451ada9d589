"""How pages keep state between reruns: in typed objects, to which widgets are bound."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


def visitor_state(kind: type[T], name: str = "") -> T:
    """This visitor's instance of `kind`, made on first use. `name` tells several of them apart."""
    key = f"{kind.__module__}.{kind.__qualname__}:{name}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    return st.session_state[key]


def sent_value(key: str, name: str) -> Any:
    """What the component or table editor with this key has sent as `name`, or None.

    On a slow connection, a widget's callback can run after its page and its state have gone.
    """
    return st.session_state.get(key, {}).get(name)


@dataclass
class _Binding:
    value: Any = None
    """What the widget in the browser holds."""
    revision: int = 0
    just_changed: bool = False


def bind(name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The keyword arguments that make a widget show `value` and pass a new one to `on_change`.

    The widget keeps no state of its own, so it goes back to `value` if a change is refused.
    """
    binding = visitor_state(_Binding, name)
    if binding.value != value:
        # Messages on their way still hold the old value, which must not count as a user's change.
        # With a new key they are about a widget that is gone.
        binding.value, binding.revision, binding.just_changed = value, binding.revision + 1, False
    key = f"{name}-{binding.revision}"
    # A widget that is new on this page shows its default unless it is sent the value. One that has
    # just reported the value is not sent it back, since the user may have moved it further.
    if not binding.just_changed or key not in st.session_state:
        st.session_state[key] = value
    binding.just_changed = False

    def changed() -> None:
        nonlocal value
        # After an interrupted rerun, Streamlit also calls this for a widget that has not changed.
        if st.session_state.get(key, value) == value:
            return
        value = st.session_state[key]
        if key == f"{name}-{binding.revision}":
            binding.value, binding.just_changed = value, True
        on_change(value)

    return {"key": key, "on_change": changed}
