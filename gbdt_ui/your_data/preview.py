"""What was understood of the table, and the means to correct it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from gbdt_core import DataError
from gbdt_core.reading import workbook
from gbdt_core.reading.delimited import ENCODINGS, SEPARATORS
from gbdt_core.reading.preview import count_gaps, plain_frame
from gbdt_core.reading.roles import ROLES
from gbdt_ui.learner import Learner
from gbdt_ui.markup import bullets, say, simple_table, tag
from gbdt_ui.numbers import datum
from gbdt_ui.sources import Loaded
from gbdt_ui.state import bound, remembered
from gbdt_ui.your_data.upload import offer_role

_MARKS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", ".": "point"}
_AUTOMATIC = "automatic"


def summary(learner: Learner) -> None:
    if learner.refused:
        return
    words, data = learner.words, learner.data
    rows, features = data.dataset.features.shape
    name, target = data.source.name, data.dataset.target.name
    say(words("your_data.summary", name=name, rows=f"{rows:,}", features=features, target=target))
    if notes := data.dataset.notes:
        st.html(bullets(map(words.note, notes)))
    for mixed in [note for note in notes if note.key == "mixed_cells"][:3]:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(tag("b", mixed.values["column"]), width="content")
            offer_role(learner, mixed, "number")


def _roles(learner: Learner) -> dict[str, str]:
    in_hand = learner.in_hand
    return dict(in_hand.dataset.roles if isinstance(in_hand, Loaded) else in_hand.source.roles)


def column_table(learner: Learner) -> None:
    words, table, roles = learner.words, learner.in_hand.table, _roles(learner)
    if not table:
        return
    rows = []
    for name, values in plain_frame(table, roles, rows=4).items():
        role = roles.get(str(name))
        texts = ["—" if pd.isna(v) else v[:40] if isinstance(v, str) else datum(v) for v in values]
        as_numbers = role == "number" or values.dtype.kind == "f"
        gaps = count_gaps(table, str(name), as_numbers)
        shown = words(f"role.{role}") if role else "—"
        rows.append([tag("b", str(name)), shown, f"{gaps:,}", " · ".join(texts)])
    headers = [words(f"your_data.{key}") for key in ("column", "role", "gaps", "first_values")]
    target = next(
        (place for place, name in enumerate(table.columns) if roles.get(name) == "target"), None
    )
    st.html(simple_table(headers, rows, marked=target))


def role_choice(learner: Learner) -> None:
    words, table, roles = learner.words, learner.in_hand.table, _roles(learner)
    if not table:
        return
    names = list(table.columns)

    def assign(role: str) -> None:
        source = learner.in_hand.source
        chosen = {name: each for name, each in source.roles.items() if name != column}
        if role == "target":
            learner.revise(target=column, roles=chosen)
            return
        if role == "label":
            chosen = {name: each for name, each in chosen.items() if each != "label"}
        learner.revise(roles=chosen | {column: role})

    with st.container(horizontal=True):
        label = words("your_data.change_role")
        column = st.selectbox(
            label, names, width=260, **remembered("column", names[0], names.__contains__)
        )
        st.selectbox(
            words("your_data.role"),
            ["target", *ROLES],
            index=None,
            required=True,
            format_func=lambda role: words(f"role.{role}"),
            placeholder=words("app.choose"),
            disabled=roles.get(column) == "target",
            width=200,
            **bound("role", roles.get(column), assign),
        )


def _format_option(learner: Learner, name: str, automatic: Any = _AUTOMATIC) -> dict[str, Any]:
    """Another format can give other column names, so the target and roles start afresh."""
    form = learner.in_hand.source.form

    def change(value: Any) -> None:
        chosen = replace(form, **{name: None if value == automatic else value})
        learner.revise(form=chosen, **({} if name == "decimal" else {"target": None, "roles": {}}))

    value = getattr(form, name)
    label = learner.words(f"your_data.{name}")
    return {"label": label, **bound(name, automatic if value is None else value, change)}


def sheet_choice(learner: Learner) -> None:
    raw = learner.in_hand.source.raw
    with suppress(DataError):
        if workbook.is_workbook(raw) and len(sheets := workbook.sheet_names(raw)) > 1:
            st.selectbox(
                options=sheets,
                index=None,
                placeholder=learner.words("your_data.automatic"),
                width=260,
                **_format_option(learner, "sheet", None),
            )


def format_choices(learner: Learner) -> None:
    words = learner.words
    names = {mark: words(f"mark.{name}") for mark, name in _MARKS.items()}
    names[_AUTOMATIC] = words("your_data.automatic")
    with st.expander(words("your_data.format"), key="format"), st.container(horizontal=True):
        if not workbook.is_workbook(learner.in_hand.source.raw):
            choices = {"encoding": ENCODINGS, "separator": SEPARATORS, "decimal": (".", ",")}
            for name, options in choices.items():
                st.selectbox(
                    options=[_AUTOMATIC, *options],
                    format_func=lambda option: names.get(option, option),
                    **_format_option(learner, name),
                )
        st.number_input(
            min_value=0,
            value=None,
            placeholder=names[_AUTOMATIC],
            **_format_option(learner, "header_row", None),
        )
