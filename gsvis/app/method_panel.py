"""The sidebar's options for the methods that a page shows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import streamlit as st

from gsvis.app.session_state import session
from gsvis.app.state import bind
from gsvis.methods.registry import METHODS
from gsvis.player.forms import DIFFERENCES
from gsvis.session.run import unused_settings
from gsvis.session.spec import AS_PRINTED, RunSpec

_ROWS = "\n".join(
    f"| **{step}** | {printed} | {own} |" for step, printed, own in DIFFERENCES.values()
)
_EXPLANATION = f"""
**As printed** runs each algorithm as its paper states it. By default gsvis corrects the scores of
DSML, LNP and the density variants, and the stop and the priors of the generative model.

| Step | As printed | By default |
|---|---|---|
{_ROWS}

**Variants of the methods**, in the sidebar, changes each of the three by itself. It also has He's
graph of **All pairs**, in place of the k nearest neighbours.
"""


class _Variant(NamedTuple):
    setting: str
    value: Any
    """What the switch sets when it is on. Off is the setting's default."""
    label: str
    explanation: str


_VARIANTS = (
    _Variant("solve", "paper", "Wang's Eq.\u00a012", "It replaces the exact solution."),
    _Variant("stop", "paper", "He's stopping rule", "It can stop before all points are reached."),
    _Variant("estimate", "paper", "He's priors", "The regression of Eq.\u00a08 as printed."),
    _Variant("symmetric", True, "Symmetric graph", "DSML uses each edge in both directions."),
    _Variant(
        "all_pairs", True, "All pairs", "The generative model joins all points, and ignores k."
    ),
    _Variant(
        "class_mass",
        False,
        "Plain harmonic function",
        "Gaussian fields does not scale the classes to the proportions of the labels.",
    ),
)
_RARE_VARIANTS = (
    _Variant("lnp_solve", "paper", "LNP as printed", "While the other methods are solved exactly."),
    _Variant("stop", "robust", "Stop by the median", "Where the median L rises most steeply."),
    _Variant("estimate", "corrected", "Rescaled densities", "Bayes' rule uses rescaled P too."),
)
"""Shown only while a link, a lesson or a saved workspace has them on."""


def as_printed_switch(methods: Sequence[str]) -> None:
    """On if all these methods run as printed, and disabled if each has only one form."""
    state = session()
    printed = state.spec.is_as_printed(methods)
    binding = bind("as-printed", bool(printed), lambda on: state.set(as_printed=on))
    with st.container(horizontal=True, vertical_alignment="center", key="as-printed"):
        st.toggle("As printed", disabled=printed is None, **binding)
        with st.popover("What differs?", type="tertiary"):
            st.markdown(_EXPLANATION, width=640)


def variants(methods: Sequence[str]) -> None:
    """Folded, unless one is on that the switch "As printed" does not show."""
    spec = session().spec
    offered = (*_VARIANTS, *filter(_is_on, _RARE_VARIANTS))
    shown = [variant for variant in offered if _acts_on(variant.setting, methods)]
    if not shown:
        return
    implied = AS_PRINTED if spec.is_as_printed(methods) else ()
    unseen = any(_is_on(variant) and variant.setting not in implied for variant in shown)
    with st.expander("Variants of the methods", expanded=unseen):
        for variant in shown:
            _switch(variant)


def _acts_on(name: str, methods: Sequence[str]) -> bool:
    if name in unused_settings(session().workspace.dataset, methods):
        return False
    if name == "all_pairs":
        return "generative" in methods
    if name == "lnp_solve":
        return "lnp" in methods
    return any(name in METHODS[key].settings for key in methods)


def _is_on(variant: _Variant) -> bool:
    return bool(session().spec.value(variant.setting) == variant.value)


def _switch(variant: _Variant) -> None:
    name = variant.setting

    def change(on: bool) -> None:
        session().set(**{name: variant.value if on else getattr(RunSpec, name)})

    with st.container(gap=None):
        st.toggle(variant.label, **bind(f"{name}={variant.value}", _is_on(variant), change))
        st.caption(variant.explanation)
