import numpy as np
import pytest

from gbdt_core.study.marking import Question, read_answer
from gbdt_core.study.problems import LEVELS, make_problem


@pytest.mark.parametrize("level", LEVELS)
def test_problems_are_untied_and_every_mistake_is_recognised(level):
    for seed in range(1, 25):
        problem = make_problem(level, seed)
        assert not problem.run.round(1).tree.nodes[0]["tied"]
        for question in problem.questions:
            assert question.right(question.answers.round(2)).all()
            for name, values in question.mistakes.items():
                assert not question.right(values).all()
                assert question.diagnose(values.round(3).tolist()) == name


def test_a_link_keeps_its_problem():
    problem = make_problem("xgboost", 1)
    assert (problem.x.tolist(), problem.y.tolist()) == ([1, 3, 6, 8, 12], [29, 10, 12, 26, 28])
    answers = {question.key: question.answers.tolist() for question in problem.questions}
    assert answers["start"] == [21]
    assert answers["gain"] == pytest.approx([12**2 / 4 + 12**2 / 3])
    assert answers["leaves"] == [-12 / 4, 12 / 3]


def test_working_to_two_decimals_throughout_is_accepted():
    for seed in range(1, 40):
        problem = make_problem("log", seed)
        played, asked = problem.run.round(1), {each.key: each for each in problem.questions}
        rate = problem.run.settings.learning_rate
        scores = (played.scores_before.round(2) + rate * played.tree_outputs.round(2)).round(2)
        assert asked["update"].right(scores).all()
        assert asked["again"].right(problem.y - (1 / (1 + np.exp(-scores))).round(2)).all()


def test_rounding_is_accepted_only_when_sensible():
    question = Question("leaves", np.array([5 / 3]), {})
    accepted = [
        given for given in (1.667, 1.67, 1.66, 1.7, 1.6, 2, 1.69) if question.right([given])
    ]
    assert accepted == [1.667, 1.67, 1.66, 1.7]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("−3,5", -3.5),
        (" -3/4", -0.75),
        ("１２．５", 12.5),
        ("", None),
        ("nan", None),
        ("1/0", None),
    ],
)
def test_answers_as_people_type_them(text, value):
    assert read_answer(text) == value
