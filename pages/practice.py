"""Practice: can I do it myself, and explain it in an interview?"""

from gbdt_ui import state
from gbdt_ui.markup import heading
from gbdt_ui.practice import drill, interview

VIEWS = {"drill": drill.show, "interview": interview.show}

learner = state.open_page()
heading(learner.words("practice.title"), learner.words("practice.lead"))
VIEWS[state.choose("practice_view", "practice_view", list(VIEWS))](learner)
