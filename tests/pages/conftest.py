import html
import json
import re

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from gbdt_ui.paths import APP_FOLDER


class App:
    """An AppTest that also reads our own components, and fails on any exception."""

    def __init__(self, page="five_steps", **query):
        self.test = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=120)
        self.test.query_params.update({name: str(value) for name, value in query.items()})
        self.run()
        if page != "five_steps":
            self.go(page)

    @property
    def learner(self):
        return self.test.session_state.learner

    def run(self):
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def go(self, page):
        self.test.switch_page(f"pages/{page}.py")
        return self.run()

    def click(self, label):
        next(each for each in self.test.button if each.label.startswith(label)).click()
        return self.run()

    def set(self, key, value):
        self.widget(key).set_value(value)
        return self.run()

    def widget(self, key):
        named = re.compile(rf"{key}(\.-?\d+)?\.{self.learner.language}")
        return next(each for each in self.test if named.fullmatch(getattr(each, "key", None) or ""))

    def remember(self, **choices):
        self.learner.pages.update(choices)
        return self.run()

    def upload(self, raw, place=0):
        self.test.file_uploader[place].upload("table.csv", raw)
        return self.run()

    def _components(self):
        return [json.loads(each.proto.json) for each in self.test.get("bidi_component")]

    @property
    def markup(self):
        drawn = [each["html"] for each in self._components() if "html" in each]
        return "\n".join(
            [*drawn, *(each.value for each in self.test.html if "<style>" not in each.value)]
        )

    @property
    def text(self):
        spaced = re.sub(r"</?(b|sub)>", "", self.markup)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", spaced)).split())

    @property
    def figures(self):
        """Plotly checks every property as it builds them."""
        specs = [json.loads(each["figure"]) for each in self._components() if "figure" in each]
        return [go.Figure(spec["data"], spec["layout"]) for spec in specs]


@pytest.fixture
def app():
    return App
