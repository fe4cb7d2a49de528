"""Open up one node: its rows, every split that it could have made, and why it stopped."""

from dataclasses import dataclass

import numpy as np

from gbdt_core.arrays import Floats, Indices, Mask, Records, per_tree
from gbdt_core.boosting import Round, Task
from gbdt_core.splitting import GROUP, score_splits, threshold_after, to_beat, total_up
from gbdt_core.tree import NODE


@dataclass(frozen=True)
class Candidate:
    feature: int
    threshold: float
    categories: tuple[int, ...]
    """The codes that go left, for a category feature."""
    gaps_left: bool
    gain: float


def rows_in(played: Round, output: int, number: int) -> Mask:
    """The drawn rows that pass through a node."""
    below = list(played.trees[output].walk(number))
    return np.isin(played.leaves[output], below) & played.drawn


class NodeSearch:
    """Runs the tree learner's own scoring on one node, and keeps what it usually throws away."""

    def __init__(self, task: Task, played: Round, output: int, number: int) -> None:
        self.task, self.inside = task, rows_in(played, output, number)
        self.rows: Indices = np.flatnonzero(self.inside).astype(np.uint32)
        self.depth = int(played.trees[output].nodes[number]["depth"])
        self._residuals = per_tree(played.pseudo_residuals)[output].copy()
        self._weights = per_tree(played.weights)[output].copy()
        self._node = np.zeros(1, NODE)[0]
        self._rounding = total_up(self._node, self.rows, self._residuals, self._weights, task.rules)

    def groups(self, feature: int) -> Records:
        """One GROUP a distinct value. Its gain is -inf where that split is not allowed."""
        features = self.task.features
        order = features.sorted_rows[feature]
        return score_splits(
            self._node, features.columns[feature], features.by_category[feature],
            order[self.inside[order]], self._residuals, self._weights,
            self.task.rules, self._rounding, np.empty(len(self.rows), GROUP),
        )  # fmt: skip

    def candidate(self, feature: int, groups: Records, place: int) -> Candidate:
        by_category = self.task.features.by_category[feature]
        codes = tuple(map(int, groups["value"][: place + 1])) if by_category else ()
        gaps_left, gain = bool(groups[place]["gaps_left"]), float(groups[place]["gain"])
        return Candidate(feature, threshold_after(groups, place), codes, gaps_left, gain)

    def leaders(self, count: int) -> list[Candidate]:
        """The best splits, best first, with ties broken as the learner breaks them.

        With several features each gets two places, as neighbouring thresholds say little.
        """
        features = len(self.task.features.names)
        places_each = 2 if features > 2 else count
        found = []
        for feature in range(features):
            groups = self.groups(feature)
            best = self._best_places(groups["gain"].copy(), places_each)
            found += [self.candidate(feature, groups, place) for place in sorted(best)]
        gains = np.array([each.gain for each in found])
        return [found[place] for place in self._best_places(gains, count)]

    def _best_places(self, gains: Floats, count: int) -> list[int]:
        places: list[int] = []
        while len(places) < count and np.isfinite(gains).any():
            top = float(gains.max())
            tied = gains >= min(top, to_beat(top, -self._rounding))
            places.append(int(tied.argmax()))
            gains[places[-1]] = -np.inf
        return places

    def ties(self, first: Candidate, second: Candidate) -> bool:
        return to_beat(second.gain, self._rounding) >= first.gain > 0

    def why_stopped(self, leaders: list[Candidate]) -> str:
        """Why the greedy learner left this node a leaf."""
        rules = self.task.rules
        if len(self.rows) == 1:
            return "one_row"
        if self.depth >= rules.max_depth:
            return "depth"
        if not leaders:
            alike = all(len(self.groups(each)) < 2 for each in range(len(self.task.features.names)))
            return "alike" if alike else "too_small"
        if leaders[0].gain <= to_beat(0.0, self._rounding):
            return "no_gain"
        return "pruned" if to_beat(leaders[0].gain, self._rounding) < rules.min_gain else "budget"
