"""Uploads stay in one learner's memory: never on disk, and not for long after they leave."""

import gc
import threading
from dataclasses import dataclass

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gbdt_ui.learner import Learner

# Starlette would move an upload of over 1 MB to a temporary file. Streamlit caps the size itself.
MultiPartParser.spool_max_size = 2**40


@dataclass(frozen=True, eq=False)
class _Visit:
    session: str
    learner: Learner


def _count_down(visit: _Visit) -> None:
    """Streamlit waits for a lost connection to return, but then clears up only when next busy."""

    def forget() -> None:
        is_latest = visit.learner.pages.get("visit") is visit
        if is_latest and not runtime.get_instance().is_active_session(visit.session):
            visit.learner.forget()
            gc.collect()

    timer = threading.Timer(st.get_option("server.disconnectedSessionTTL"), forget)
    timer.daemon = True
    timer.start()


@st.cache_resource(scope="session", on_release=_count_down, show_spinner=False)
def forget_on_leaving(_learner: Learner) -> _Visit:
    """A session's cache is released when its browser disconnects."""
    context = get_script_run_ctx()
    visit = _learner.pages["visit"] = _Visit(context.session_id if context else "", _learner)
    return visit


def release_uploads() -> None:
    """Drop Streamlit's own copy of each upload, once the learner holds it."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
