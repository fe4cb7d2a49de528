"""The five steps of gradient boosting.

F is the ensemble's score, h a tree, ν the learning rate and γ the line-search step.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gbdt_core.arrays import Floats, Indices, Mask, freeze, only, per_row, per_tree
from gbdt_core.by_hand import Move, grow_by_hand
from gbdt_core.features import Features
from gbdt_core.growing import grow_tree
from gbdt_core.losses import Loss
from gbdt_core.settings import Settings
from gbdt_core.splitting import Rules
from gbdt_core.tree import Tree

LONGEST_MOVE = 5.0  # In log-odds: how far a line search goes when the loss has no minimum.

OwnTrees = Mapping[tuple[int, int], tuple[Move, ...]]
"""Trees grown by hand, by (round number, class number)."""


@dataclass(frozen=True, eq=False)
class Task:
    """All that stays the same from round to round."""

    features: Features
    target: Floats
    loss: Loss
    settings: Settings
    rules: Rules
    seed: int
    own_trees: OwnTrees


@dataclass(frozen=True, eq=False)
class Stage:
    """What a round adds to the model."""

    trees: tuple[Tree, ...]
    """One tree, or one for each class past two classes."""
    step_size: float
    """γ. It is 1 unless `step="tree"`."""
    step_capped: bool
    """The line search found no minimum, so γ stops at LONGEST_MOVE."""

    def outputs(self, columns: Floats) -> Floats:
        """γh(x) for rows given as (features, rows)."""
        leaves = [tree.find_leaves(columns) for tree in self.trees]
        return self.step_size * _look_up(self.trees, leaves)


@dataclass(frozen=True, eq=False)
class Round(Stage):
    """One pass through the steps. Arrays are (rows,), or (rows, classes) past two classes."""

    number: int
    loss: Loss
    drawn: Mask
    """(rows,): the rows that the trees learned from. All of them, unless subsampling."""
    scores_before: Floats
    pseudo_residuals: Floats
    weights: Floats
    """Ones, or the hessians under `step="newton"`."""
    leaves: tuple[Indices, ...]
    """For each tree, the node number of each row's leaf."""
    tree_outputs: Floats
    """h(x), before γ and ν."""
    scores_after: Floats

    def __post_init__(self) -> None:
        freeze(self.drawn, self.scores_before, self.pseudo_residuals, self.weights)
        freeze(*self.leaves, self.tree_outputs, self.scores_after)

    @property
    def tree(self) -> Tree:
        if len(self.trees) > 1:
            raise ValueError("This round has one tree for each class: use `trees`.")
        return self.trees[0]

    @property
    def leaf_values(self) -> Floats:
        """What the leaves of `tree` output, from left to right."""
        return self.tree.values[self.tree.leaves]


def starting_scores(task: Task, rows: int) -> Floats:
    """Step 1: F₀ is the constant with the least loss."""
    chosen = task.settings.init
    constant = task.loss.best_constant(task.target) if chosen is None else chosen
    return np.full((rows, *task.target.shape[1:]), constant, dtype=float, order="F")


def boost_round(task: Task, number: int, scores: Floats) -> Round:
    """Steps 2 to 4. Step 5 is to call this again with the new scores."""
    loss = task.loss.for_round(task.target, scores)
    drawn = draw_rows(task, number)

    # Step 2: which way should each row's score move?
    residuals = loss.pseudo_residuals(task.target, scores)

    # Step 3: fit a tree to the residuals, then settle what its leaves output.
    weights = row_weights(task, scores)
    trees = fit_trees(task, number, drawn, residuals, weights)
    leaves = [tree.find_leaves(task.features.columns) for tree in trees]
    if task.settings.step == "leaf":
        trees = with_best_leaves(trees, leaves, loss, task.target, scores, drawn)
    outputs = _look_up(trees, leaves)
    step_size, capped = 1.0, False
    if task.settings.step == "tree":
        step_size, capped = search_step(loss, *only(drawn, task.target, scores, outputs))

    # Step 4: take a small step in the tree's direction.
    new_scores = update(scores, step_size * outputs, task.settings.learning_rate)

    return Round(
        trees, step_size, capped, number, loss, drawn,
        scores, residuals, weights, tuple(leaves), outputs, new_scores,
    )  # fmt: skip


def update(scores: Floats, step: Floats, learning_rate: float) -> Floats:
    """F_m = F_{m-1} + ν γh"""
    return scores + learning_rate * step


def draw_rows(task: Task, number: int) -> Mask:
    """A share of the rows, without replacement. The same round always draws the same rows."""
    rows = len(task.target)
    if task.settings.subsample == 1:
        return np.ones(rows, bool)
    generator = np.random.default_rng([task.seed, number])
    return generator.permutation(rows) < max(1, int(task.settings.subsample * rows))


def row_weights(task: Task, scores: Floats) -> Floats:
    if task.settings.step == "newton":
        return task.loss.newton_hessians(task.target, scores)
    return np.ones_like(scores)


def fit_trees(
    task: Task, number: int, drawn: Mask, residuals: Floats, weights: Floats
) -> tuple[Tree, ...]:
    trees = []
    columns = zip(per_tree(residuals), per_tree(weights), strict=True)
    for output, (own_residuals, own_weights) in enumerate(columns):
        given = (task.features, drawn, own_residuals, own_weights, task.rules)
        moves = task.own_trees.get((number, output))
        trees.append(grow_tree(*given) if moves is None else grow_by_hand(*given, moves))
    return tuple(trees)


def with_best_leaves(
    trees: tuple[Tree, ...],
    leaves: list[Indices],
    loss: Loss,
    target: Floats,
    scores: Floats,
    drawn: Mask,
) -> tuple[Tree, ...]:
    """Keep the trees' questions, and let the loss choose each leaf's value."""
    target, scores, *leaves = only(drawn, target, scores, *leaves)
    values = loss.leaf_values(target, scores, leaves)
    return tuple(
        Tree(tree.nodes, tree.sides, best) for tree, best in zip(trees, values, strict=True)
    )


def search_step(loss: Loss, target: Floats, scores: Floats, outputs: Floats) -> tuple[float, bool]:
    """γ = argmin Σ L(y, F + γh), and whether it had to be capped."""
    best = loss.line_search(target, scores, outputs)
    if best is None:
        return LONGEST_MOVE / max(float(np.abs(outputs).max()), 1e-100), True
    return best, False


def _look_up(trees: tuple[Tree, ...], leaves: list[Indices]) -> Floats:
    return per_row([tree.values[found] for tree, found in zip(trees, leaves, strict=True)])
