"""Every view of every page, on data and settings of every kind."""

import re

import pytest

from gbdt_core.study.experiments import EXPERIMENTS
from gbdt_core.study.shapes import CURVES, PLANES
from gbdt_ui.place import STEPS, Place

VIEWS = {
    "your_data": [{"way": way} for way in ("upload", "paste", "edit")],
    "inside_a_tree": [
        {"inside_view": "why"},
        {"node": 1},
        {"node_list": "rows"},
        {"inside_view": "grow"},
    ],
    "predict": [
        {"predict_view": view} for view in ("waterfall", "paths", "effect", "importance", "batch")
    ],
    "the_maths": [
        *({"line": line} for line in ("start", "tree", "search", "descent", "newton", "gradient")),
        {"gradient_picture": "outlier"},
    ],
    "experiments": [{"shape": "mine"}, {"lab_view": "held_out"}],
    "the_code": [{"code_view": "take"}],
}
UGLY = re.compile(r"\bnan\b|\binf\b|-0\.0*(?![\d.])|\d\.\d*(0{9}|9{9})|np\.|\bNone\b")


def visit_everything(page):
    for step in STEPS:
        page.learner.place = Place().at_step(step).at_tree(1 + (step > 3))
        page.learner.change()
        yield page.remember(history=step == 5)
    for name, views in VIEWS.items():
        page.go(name)
        for choices in views:
            yield page.remember(**choices)


@pytest.mark.parametrize(
    "query",
    [
        {"data": "delivery"},
        {"data": "delivery", "loss": "log_loss", "step": "tree", "lang": "zh"},
        {"data": "delivery", "learning_rate": 1, "max_depth": 6, "subsample": 0.1},
        {"data": "rent_absolute", "step": "tree", "learning_rate": 1, "max_depth": 3},
        {"data": "curve", "loss": "quantile", "n_estimators": 120},
        {"data": "penguins", "loss": "huber", "subsample": 0.5, "max_depth": 6, "lang": "zh"},
        {"data": "penguins_species", "step": "newton", "reg_lambda": 1, "class": 3, "row": 4},
        {"data": "penguins_sex", "loss": "squared_error", "init": 3},
        {"data": "film", "learning_rate": 1, "n_estimators": 60},
        {"data": "dosage", "gamma": 150},
    ],
    ids=lambda query: "-".join(map(str, query.values())),
)
def test_shows_clean_numbers_and_valid_figures(app, query):
    for page in visit_everything(app(**query)):
        assert not UGLY.search(page.text), page.text
        assert all(figure.data for figure in page.figures)


def test_users_text_is_never_markup(app, markup_csv):
    seen = ""
    for page in visit_everything(app().upload(markup_csv)):
        seen += page.text
        assert "<i>zone" not in page.markup + "".join(figure.to_json() for figure in page.figures)
        assert not any("*x*" in each.value for each in (*page.test.markdown, *page.test.latex))
    for text in ("<i>zone</i> & *x*", "cost, $ [$<9]", ":blue[n_a_]", "=2*3", "{0}%{y}"):
        assert text in seen


@pytest.mark.parametrize(
    "raw",
    [
        b"x,y\n1,5\n2,7\n",
        b"a,b,y\n1,,3\n,u,5\n,u,9\n1,,4\n",
        b"c,y\nu,a\nv,b\nu,c\nw,a\n",
        b"a,b,y\n1,1,0\n1,1,1\n2,2,0\n2,2,1\n",
        b"a,y\n" + b"".join(b"%d,%d\n" % (n, n == 7) for n in range(40)),
    ],
)
def test_odd_little_tables(app, raw):
    page = app().upload(raw)
    assert not page.learner.refused
    for shown in visit_everything(page):
        assert not UGLY.search(shown.text), shown.text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_shape_and_experiment(app, language):
    page = app("experiments", lang=language)
    for shape in (*CURVES, *PLANES):
        assert page.remember(shape=shape).figures[0].layout.xaxis2
    page.remember(lab_view="guided")
    for name, experiment in EXPERIMENTS.items():
        assert not page.remember(experiment=name).figures
        assert "verdict right" in page.set(f"guess.{name}", experiment().answer).markup
        assert page.figures
