"""The data and the settings, shared by every page."""

from typing import Any

import streamlit as st

from gbdt_core.settings import NEWTON_SETTINGS, steps_for
from gbdt_ui import links
from gbdt_ui.learner import Learner
from gbdt_ui.markup import component
from gbdt_ui.sources import SAMPLES, Loaded
from gbdt_ui.state import bound
from gbdt_ui.text import LANGUAGES
from gbdt_ui.your_data.upload import upload_table


def show(learner: Learner, page: str) -> None:
    words = learner.words
    with st.sidebar:
        _data(learner)
        for name in ("learning_rate", "n_estimators", "max_depth"):
            st.slider(**_number(learner, name))
        more = st.expander(words("settings.more"), key="more", on_change="rerun")
        if more.open:
            with more:
                _more_settings(learner)
        st.segmented_control(
            words("app.language"),
            list(LANGUAGES),
            format_func=LANGUAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            width="stretch",
            **bound("lang", learner.language, lambda code: setattr(learner, "language", code)),
        )
    language = {"zh": "zh-Hans"}.get(learner.language, learner.language)
    address = {"query": links.settings_query(learner), "language": language, "page": page}
    component("address")(data=address, key="address")


def _data(learner: Learner) -> None:
    words = learner.words
    titles = {name: words(f"sample.{name}") for name in SAMPLES}
    for key, loaded in learner.own.items():
        origin = key.removeprefix("own:")
        name = titles.get(origin, loaded.source.name)
        titles[key] = words("app.own_copy" if origin in SAMPLES else "app.own_table", name=name)
    st.selectbox(
        words("app.data"),
        [*learner.own, *SAMPLES],
        format_func=titles.__getitem__,
        filter_mode=None,
        **bound("data", learner.choice, learner.choose),
    )
    upload_table(learner, "sidebar", label_visibility="collapsed")
    table = learner.in_hand.table
    if table and (learner.refused or not learner.on_sample):
        in_hand = learner.in_hand
        target = in_hand.dataset.target.name if isinstance(in_hand, Loaded) else None
        st.selectbox(
            words("app.target"),
            list(table.columns),
            index=None,
            required=True,
            placeholder=words("app.choose"),
            **bound("target", target, lambda name: learner.revise(target=name)),
        )


def _setting(learner: Learner, name: str) -> dict[str, Any]:
    value = getattr(learner.settings, name)
    return {
        "label": learner.words(f"settings.{name}"),
        "help": learner.words(f"settings_help.{name}"),
        **bound(name, value, lambda new: learner.change(**{name: new})),
    }


def _number(learner: Learner, name: str) -> dict[str, Any]:
    least, greatest = links.RANGES[name]
    return {"min_value": least, "max_value": greatest, **_setting(learner, name)}


def _more_settings(learner: Learner) -> None:
    """Each appears only when it applies."""
    words, settings = learner.words, learner.settings
    for name, options in (("loss", learner.data.losses), ("step", steps_for(settings.loss))):
        labels = {option: words(f"{name}.{option}") for option in options}
        st.selectbox(
            options=list(labels),
            format_func=labels.__getitem__,
            filter_mode=None,
            **_setting(learner, name),
        )
    if settings.loss in ("huber", "quantile"):
        st.slider(**_number(learner, "alpha"))
    if settings.step == "newton":
        for name in NEWTON_SETTINGS:
            st.number_input(step=1.0, format="%g", **_number(learner, name))
    st.number_input(
        value=None, placeholder=words("settings.no_limit"), **_number(learner, "max_leaf_nodes")
    )
    st.number_input(**_number(learner, "min_samples_leaf"))
    st.slider(step=0.05, **_number(learner, "subsample"))
    if settings.subsample < 1:
        st.number_input(**_number(learner, "random_state"))
    best = words("settings.best_constant")
    st.number_input(value=None, step=1.0, format="%g", placeholder=best, **_number(learner, "init"))
