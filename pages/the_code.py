"""The code: how do I write it, and take it with me?"""

import streamlit as st

from gbdt_ui import state
from gbdt_ui.markup import heading
from gbdt_ui.take_away import views

learner = state.open_page()
heading(learner.words("code.title"), learner.words("code.lead"))
if state.choose("code_view", "code_view", ("read", "take")) == "read":
    views.from_scratch(learner)
    st.divider()
    views.core(learner)
else:
    views.downloads(learner)
