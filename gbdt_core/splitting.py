"""The exact greedy search for one node's best question.

r is a row's pseudo-residual and w its weight: 1, or its hessian under Newton steps.
R and W are their sums over a node. Rows arrive sorted by feature, so one pass with
running sums tries every threshold.
"""

from typing import Any, NamedTuple

import numpy as np

from gbdt_core.arrays import EPSILON, Floats, Indices, Records
from gbdt_core.compiling import compiled
from gbdt_core.tree import LEFT, RIGHT, UNSEEN

# A node's rows that share one value, and the split that sends them and all earlier groups left.
GROUP = np.dtype(
    [
        ("value", np.float64),
        ("residual_sum", np.float64),
        ("weight_sum", np.float64),
        ("gain", np.float64),
        ("rows", np.int32),
        ("gaps_left", np.bool_),
    ],
    align=True,
)


class Rules(NamedTuple):
    """What a tree may do. Every field is a plain number so that compiled code can read it."""

    max_depth: int
    max_leaves: int
    min_rows: int
    min_weight: float
    reg_lambda: float
    min_gain: float
    noise: float


@compiled
def split_gain(
    left_sum: float, left_weight: float, total: float, weight: float, reg_lambda: float
) -> float:
    """gain = R_L²/(W_L + λ) + R_R²/(W_R + λ) - R²/(W + λ)

    With w = 1 and λ = 0, this is the fall in the squared error. The three terms can be huge
    and nearly cancel, so they are put over one denominator first.
    """
    left, right = left_weight + reg_lambda, weight - left_weight + reg_lambda
    both = weight + 2 * reg_lambda
    contrast = left_sum * right - (total - left_sum) * left
    penalty = total * total * reg_lambda / ((weight + reg_lambda) * both)
    return contrast * contrast / (left * right * both) - penalty


@compiled
def total_up(node: Any, rows: Indices, residuals: Floats, weights: Floats, rules: Rules) -> float:
    """Fill in a node's sums. Return how far rounding could move the square root of a gain."""
    total = weight = squares = 0.0
    for row in rows:
        total += residuals[row]
        weight += weights[row]
        squares += residuals[row] ** 2
    count = len(rows)
    node["rows"], node["residual_sum"], node["weight_sum"] = count, total, weight
    rounding = np.sqrt(count) * rules.noise + 4 * EPSILON * count * np.sqrt(squares)
    return float(rounding / np.sqrt((weight + rules.reg_lambda) / count))


@compiled
def to_beat(gain: float, rounding: float) -> float:
    """The gain that a rival must exceed to be better by more than rounding."""
    return float((np.sqrt(max(gain, 0.0)) + rounding) ** 2)


@compiled
def _group_rows(
    values: Floats, rows: Indices, residuals: Floats, weights: Floats, groups: Records
) -> int:
    """Add up the rows that share a value. Gaps sort last and are left out."""
    last, previous = -1, np.nan
    count, total, weight = 0, 0.0, 0.0
    for row in rows:
        value = values[row]
        if np.isnan(value):
            break
        if value != previous:
            last, previous = last + 1, value
            count, total, weight = 0, 0.0, 0.0
        count, total, weight = count + 1, total + residuals[row], weight + weights[row]
        group = groups[last]
        group["value"], group["rows"] = value, count
        group["residual_sum"], group["weight_sum"] = total, weight
    return last + 1


@compiled
def _sort_by_mean(groups: Records) -> None:
    """The best set of categories is always a prefix of this order (Fisher, 1958)."""
    means = np.empty(len(groups))
    for place in range(len(groups)):
        means[place] = groups[place]["residual_sum"] / groups[place]["weight_sum"]
    unsorted = groups.copy()
    # Counting the smaller means is quick for so few groups, and compiles far sooner than a sort.
    for source in range(len(groups)):
        place = 0
        for other in range(len(groups)):
            is_earlier_twin = means[other] == means[source] and other < source
            place += means[other] < means[source] or is_earlier_twin
        groups[place] = unsorted[source]


@compiled
def _allowed_gain(node: Any, rows: int, total: float, weight: float, rules: Rules) -> float:
    """The gain of sending this much left, or -inf if a child would be too small."""
    if min(rows, node["rows"] - rows) < rules.min_rows:
        return -np.inf
    lighter = min(weight, node["weight_sum"] - weight)
    lost_in_rounding = node["rows"] * EPSILON * node["weight_sum"]
    if lighter + lost_in_rounding < rules.min_weight:
        return -np.inf
    if lighter + rules.reg_lambda <= lost_in_rounding:
        return -np.inf
    return split_gain(total, weight, node["residual_sum"], node["weight_sum"], rules.reg_lambda)


@compiled
def score_splits(
    node: Any,
    values: Floats,
    by_category: bool,
    rows: Indices,
    residuals: Floats,
    weights: Floats,
    rules: Rules,
    rounding: float,
    space: Records,
) -> Records:
    """Every split of a node on one feature, as GROUP records written into `space`."""
    groups = space[: _group_rows(values, rows, residuals, weights, space)]
    if by_category:
        _sort_by_mean(groups)
    gaps, gap_total, gap_weight = 0, 0.0, 0.0
    while gaps < len(rows) and np.isnan(values[rows[len(rows) - 1 - gaps]]):
        gaps += 1
        gap_total += residuals[rows[len(rows) - gaps]]
        gap_weight += weights[rows[len(rows) - gaps]]

    count, total, weight = 0, 0.0, 0.0
    for group in groups:
        count += group["rows"]
        total += group["residual_sum"]
        weight += group["weight_sum"]
        group["gain"], group["gaps_left"] = _allowed_gain(node, count, total, weight, rules), False
        if gaps:
            gain = _allowed_gain(node, count + gaps, total + gap_total, weight + gap_weight, rules)
            if gain > to_beat(group["gain"], rounding):
                group["gain"], group["gaps_left"] = gain, True
    return groups


@compiled
def threshold_after(groups: Records, place: int) -> float:
    """Midway to the next value. After the last value, the split is present against missing."""
    if place + 1 == len(groups):
        return np.inf
    below, above = groups[place]["value"], groups[place + 1]["value"]
    middle = below / 2 + above / 2
    return float(middle if middle < above else below)


@compiled
def find_best_split(
    node: Any,
    sides: Records,
    columns: Floats,
    by_category: Records,
    sorted_rows: Indices,
    start: int,
    residuals: Floats,
    weights: Floats,
    rules: Rules,
    rounding: float,
    space: Records,
) -> None:
    """Write the best question into `node` and `sides`. Its gain stays 0 if no question helps.

    A later split must be clearly better, so ties go to the first feature and lowest threshold.
    """
    bar = tie_bar = to_beat(0.0, rounding)
    for feature in range(len(columns)):
        values, rows = columns[feature], sorted_rows[feature, start : start + node["rows"]]
        groups = score_splits(
            node, values, by_category[feature], rows, residuals, weights, rules, rounding, space
        )
        best = -1
        for place in range(len(groups)):
            gain = groups[place]["gain"]
            if gain > bar:
                best, node["tied"] = place, False
                bar, tie_bar = to_beat(gain, rounding), to_beat(gain, -rounding)
            elif gain > tie_bar:
                node["tied"] = True
        if best < 0:
            continue
        node["feature"], node["by_category"] = feature, by_category[feature]
        node["gain"], node["threshold"] = groups[best]["gain"], threshold_after(groups, best)
        node["saw_gaps"], node["gaps_left"] = np.isnan(values[rows[-1]]), groups[best]["gaps_left"]
        if by_category[feature]:
            sides[:] = UNSEEN
            for place in range(len(groups)):
                sides[int(groups[place]["value"])] = LEFT if place <= best else RIGHT
