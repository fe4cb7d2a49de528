"""Open up one node: its rows, every split that it could have made, and why it stopped."""

from dataclasses import dataclass

import numpy as np

from gbdt_core.arrays import Floats, Indices, Mask, per_tree
from gbdt_core.boosting import Round, Task
from gbdt_core.grouping import Groups, make_groups, pair_up
from gbdt_core.splitting import score_splits, threshold_after, to_beat, total_up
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
        residuals, weights = per_tree(played.pseudo_residuals), per_tree(played.weights)
        self._pairs = pair_up(residuals[output], weights[output])
        self._rounding = total_up(np.zeros(1, NODE)[0], self.rows, self._pairs, task.rules)

    def groups(self, feature: int) -> Groups:
        """One entry a distinct value. Its gain is -inf where that split is not allowed."""
        ranking, groups = self.task.features.ranking, make_groups(len(self.rows) + 1)
        order, is_sorted = ranking.sorted_rows[feature], not ranking.by_category[feature]
        count, _ = score_splits(
            ranking, feature, order[self.inside[order]], is_sorted,
            self._pairs, self.task.rules, self._rounding, groups,
        )  # fmt: skip
        return Groups._make(each[:count] for each in groups)

    def candidate(self, feature: int, groups: Groups, place: int) -> Candidate:
        ranking = self.task.features.ranking
        codes = tuple(groups.ranks[: place + 1].tolist()) if ranking.by_category[feature] else ()
        threshold = threshold_after(ranking.distinct[feature], groups.ranks, place)
        gaps_left, gain = bool(groups.gaps_left[place]), float(groups.gains[place])
        return Candidate(feature, threshold, codes, gaps_left, gain)

    def leaders(self, count: int) -> list[Candidate]:
        """The best splits, best first, with ties broken as the learner breaks them.

        With several features each gets two places, as neighbouring thresholds say little.
        """
        features = len(self.task.features.names)
        places_each = 2 if features > 2 else count
        found = []
        for feature in range(features):
            groups = self.groups(feature)
            best = self._best_places(groups.gains.copy(), places_each)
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
            features = range(len(self.task.features.names))
            alike = all(len(self.groups(each).ranks) < 2 for each in features)
            return "alike" if alike else "too_small"
        if leaders[0].gain <= to_beat(0.0, self._rounding):
            return "no_gain"
        return "pruned" if to_beat(leaders[0].gain, self._rounding) < rules.min_gain else "budget"
