"""Tie a `Learner` to a browser session, and widgets to the learner."""

import runpy
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from gbdt_core import Run, boost
from gbdt_ui import links, privacy
from gbdt_ui.learner import Learner
from gbdt_ui.paths import APP_FOLDER

_PATIENCE = 0.3  # Seconds of work before a progress bar appears.


def begin() -> Learner:
    """Called by `app.py` at the start of every run."""
    if "learner" not in st.session_state:
        st.session_state.opened_with = st.query_params.to_dict()
        st.session_state.learner = links.learner_from(st.query_params.to_dict(), st.context.locale)
    st.session_state.began = True
    privacy.forget_on_leaving()
    warm_up()
    return current()


def open_page() -> Learner:
    """Called first by each page."""
    if not st.session_state.pop("began", False):
        # Until a server has seen our menu, a deep link runs the page without app.py.
        runpy.run_path(str(APP_FOLDER / "app.py"))
        st.stop()
    return current()


def current() -> Learner:
    learner: Learner = st.session_state.learner
    return learner


def bound(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, wherever that was last changed."""
    key = f"{key}.{current().language}"  # Options are sent as their labels, which get translated.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def remembered(
    key: str, default: Any, valid: Callable[[Any], bool] | None = None
) -> dict[str, Any]:
    """Arguments for a page's own widget, whose value outlives a change of page or language."""
    memory = current().pages
    if key not in memory or (valid and not valid(memory[key])):
        memory[key] = default
    return bound(key, memory[key], lambda value: memory.update({key: value}))


def choose(key: str, prefix: str, options: tuple[str, ...] | list[str], **layout: Any) -> str:
    """A row of choices of which one is always on. Labels are `prefix.option` in the catalogue."""
    words = current().words
    chosen = st.segmented_control(
        words(f"{prefix}.label"),
        options,
        format_func=lambda option: words(f"{prefix}.{option}"),
        required=True,
        label_visibility="collapsed",
        **layout,
        **remembered(key, options[0], lambda option: option in options),
    )
    return str(chosen)


def grow(run: Run, trees: int) -> None:
    """Grow trees with a progress bar. Each update lets Streamlit give way to a newer click."""
    if run.grown >= trees:
        return
    words, bar, shown = current().words, None, time.monotonic()
    if warm_up().is_alive():
        bar = st.bottom.empty()
        bar.progress(0, words("app.compiling"))
    for number in range(run.grown + 1, trees + 1):
        run.round(number)
        if time.monotonic() - shown > _PATIENCE and number < trees:
            bar = bar or st.bottom.empty()
            bar.progress(number / trees, words("app.growing", tree=number, trees=trees))
            shown = time.monotonic()
    if bar:
        bar.empty()


@cache
def warm_up() -> threading.Thread:
    """Compile the tree learner, or load it from disk, while the learner reads step 1."""
    thread = threading.Thread(target=lambda: boost([0, 1], [0, 1]).round(1), daemon=True)
    thread.start()
    return thread
