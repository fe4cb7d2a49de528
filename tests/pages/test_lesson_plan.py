"""The links in the teachers' lesson show what it says that learners should find."""

import re
from urllib.parse import parse_qsl

import pytest

from gbdt_ui.paths import APP_FOLDER

PLAN = (APP_FOLDER / "docs" / "teaching.md").read_text("utf-8")
LINKS = re.findall(r"(?m)^\| \d+ \| `/(\w*)\??(.*?)` \|", PLAN)
FINDINGS = [
    "= 33.6",
    "30 − 33.6 = -3.6",
    "(11.4 + 8.4) / 2 = 9.9",
    "= 33.24",
    "The finished model",
    "winner",
    "It overfits",
    "the tangent's slope",
    "What is the starting value",
]


@pytest.mark.parametrize(("link", "finding"), list(zip(LINKS, FINDINGS, strict=True)))
def test_each_link(app, link, finding):
    page = app(link[0] or "five_steps", **dict(parse_qsl(link[1])))
    assert finding in page.remember(lab_view="held_out", line="gradient").text
