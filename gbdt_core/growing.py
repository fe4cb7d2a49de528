"""Grow a tree greedily: keep splitting leaves by their best question until a rule says stop."""

from typing import Any

import numpy as np

from gbdt_core.arrays import Floats, Indices, Mask, Records
from gbdt_core.compiling import compiled
from gbdt_core.features import Features
from gbdt_core.settings import Settings
from gbdt_core.splitting import GROUP, Rules, find_best_split, to_beat, total_up
from gbdt_core.tree import NODE, Tree, fitted_tree, goes_left


def make_rules(settings: Settings, rows: int, noise: float) -> Rules:
    depth = int(min(settings.max_depth or rows, rows))
    return Rules(
        max_depth=depth,
        max_leaves=int(min(settings.max_leaf_nodes or rows, rows, 2 ** min(depth, 31))),
        min_rows=int(min(settings.min_samples_leaf, rows)),
        min_weight=float(settings.min_child_weight),
        reg_lambda=float(settings.reg_lambda),
        min_gain=float(settings.gamma),
        noise=noise,
    )


def grow_tree(
    features: Features, drawn: Mask, residuals: Floats, weights: Floats, rules: Rules
) -> Tree:
    """Fit a tree to the residuals of the drawn rows."""
    nodes = np.zeros(2 * rules.max_leaves - 1, NODE)
    sides = np.zeros((len(nodes), features.most_categories), np.int8)
    # Fresh copies have one memory layout, so the loops are compiled once.
    drawn, residuals, weights = drawn.copy(), residuals.copy(), weights.copy()
    sorted_rows = _keep_drawn(features.sorted_rows, drawn, int(np.count_nonzero(drawn)))
    size = _grow(
        nodes, sides, features.columns, features.by_category, sorted_rows, residuals, weights, rules
    )
    return fitted_tree(nodes[:size].copy(), sides[:size].copy(), rules.reg_lambda)


@compiled
def _keep_drawn(sorted_rows: Indices, drawn: Mask, count: int) -> Indices:
    """A copy of (features, rows) with the drawn rows alone, still in order."""
    if count == len(drawn):
        return sorted_rows.copy()
    kept, place = np.empty(len(sorted_rows) * count + 1, sorted_rows.dtype), np.int64(0)
    for feature in range(len(sorted_rows)):
        for row in sorted_rows[feature]:
            kept[place] = row
            place += np.int64(drawn[row])
    return kept[:-1].reshape(len(sorted_rows), count)


@compiled
def _grow(
    nodes: Records,
    sides: Records,
    columns: Floats,
    by_category: Records,
    sorted_rows: Indices,
    residuals: Floats,
    weights: Floats,
    rules: Rules,
) -> int:
    """Fill `nodes` and return how many were used.

    Each node owns one stretch of `sorted_rows`, (features, rows), that begins at its start.
    """
    starts, roundings = np.zeros(len(nodes), np.int64), np.zeros(len(nodes))
    space = np.empty(sorted_rows.shape[1], GROUP)
    nodes[0]["rows"] = sorted_rows.shape[1]
    # When every leaf can be split, the order does not matter and the first will do.
    best_first = rules.max_leaves < min(2.0**rules.max_depth, columns.shape[1])
    searched, size, chosen = 0, 1, 0
    while True:
        for number in range(searched, size):
            node, start = nodes[number], starts[number]
            rows = sorted_rows[0, start : start + node["rows"]]
            roundings[number] = total_up(node, rows, residuals, weights, rules)
            if node["depth"] < rules.max_depth and size < len(nodes):
                find_best_split(
                    node, sides[number], columns, by_category, sorted_rows, start,
                    residuals, weights, rules, roundings[number], space,
                )  # fmt: skip
        searched = size
        chosen = _next_leaf(nodes[:size], roundings, 0 if best_first else chosen, best_first)
        if chosen < 0 or size == len(nodes):
            break
        node = nodes[chosen]
        # Children at full depth are never searched, so they need their rows in one order only.
        orders = 1 if node["depth"] + 1 == rules.max_depth else len(columns)
        going_left = _partition(
            node, sides, chosen, columns[node["feature"]], sorted_rows[:orders], starts[chosen]
        )
        attach_children(nodes, chosen, size, going_left)
        starts[size], starts[size + 1] = starts[chosen], starts[chosen] + going_left
        size += 2
    _prune(nodes[:size], roundings, rules.min_gain)
    return size


@compiled
def _next_leaf(nodes: Records, roundings: Floats, first: int, best_first: bool) -> int:
    """The leaf to split next, or -1 if none gains anything."""
    chosen, bar = -1, 0.0
    for number in range(first, len(nodes)):
        if not nodes[number]["left"] and nodes[number]["gain"] > bar:
            chosen, bar = number, to_beat(nodes[number]["gain"], roundings[number])
            if not best_first:
                break
    return chosen


@compiled
def attach_children(nodes: Records, number: int, first_free: int, going_left: int) -> None:
    node, left, right = nodes[number], nodes[first_free], nodes[first_free + 1]
    node["left"], node["right"] = first_free, first_free + 1
    left["rows"], right["rows"] = going_left, node["rows"] - going_left
    left["parent"] = right["parent"] = number
    left["depth"] = right["depth"] = node["depth"] + 1
    node["left_is_larger"] = left["rows"] >= right["rows"]


@compiled
def _partition(
    node: Any, sides: Records, number: int, values: Floats, sorted_rows: Indices, start: int
) -> int:
    """Move a node's "yes" rows before its "no" rows, both still sorted. Count the former."""
    end = start + node["rows"]
    answers = np.empty(len(values), np.uint8)
    for row in sorted_rows[0, start:end]:
        answers[row] = goes_left(node, sides, number, values[row])
    spare = np.empty(node["rows"], sorted_rows.dtype)
    for feature in range(len(sorted_rows)):
        rows, yes, no = sorted_rows[feature, start:end], np.int64(0), np.int64(0)
        for row in rows:
            # Writing to both sides and advancing one is faster than a branch nobody can predict.
            rows[yes] = spare[no] = row
            answer = np.int64(answers[row])
            yes, no = yes + answer, no + 1 - answer
        for place in range(no):
            rows[yes + place] = spare[place]
    return int(yes)


@compiled
def _prune(nodes: Records, roundings: Floats, min_gain: float) -> None:
    """From the bottom up, undo each split into two leaves that gains less than the minimum."""
    for number in range(len(nodes) - 1, -1, -1):
        node = nodes[number]
        if not node["left"] or nodes[node["left"]]["left"] or nodes[node["right"]]["left"]:
            continue
        if to_beat(node["gain"], roundings[number]) < min_gain:
            node["left"] = node["right"] = 0
