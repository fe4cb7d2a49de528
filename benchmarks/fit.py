"""Fit time on one thread against scikit-learn and XGBoost, taking turns in one warm process."""

import argparse
import itertools
import random
import statistics
import time
from typing import NamedTuple

import numpy as np
import xgboost
from sklearn import ensemble

from benchmarks.tables import make_table
from gbdt_core import Settings, boost

ROWS = (5, 100, 2_000, 20_000, 100_000)
FEATURES = (2, 20, 80)
DECIMALS = {"continuous": 6, "few-valued": 0}
# Each loss: its name here and in scikit-learn, its classes, and XGBoost's objective.
LOSSES = {
    "squared": ("squared_error", 0, {"objective": "reg:squarederror"}),
    "absolute": ("absolute_error", 0, {"objective": "reg:absoluteerror"}),
    "huber": ("huber", 0, None),
    "quantile": ("quantile", 0, {"objective": "reg:quantileerror", "quantile_alpha": 0.9}),
    "2 classes": ("log_loss", 2, {"objective": "binary:logistic"}),
    "3 classes": ("log_loss", 3, {"objective": "multi:softprob", "num_class": 3}),
}


class Case(NamedTuple):
    rows: int
    features: int
    values: str
    depth: int
    loss: str

    @property
    def trees(self):
        """100, or fewer where scikit-learn would take minutes."""
        return int(np.clip(6e6 // (self.rows * self.features * self.depth), 5, 100))

    @property
    def settings(self):
        return {"loss": LOSSES[self.loss][0], "max_depth": self.depth, "n_estimators": self.trees}

    def data(self):
        table = make_table(self.rows, self.features + 1, decimals=6).to_numpy()
        features, target = table[:, :-1].round(DECIMALS[self.values]), table[:, -1]
        if classes := LOSSES[self.loss][1]:
            target = target.argsort().argsort() * classes // self.rows
        return features, target


def make_cases(seed):
    """Every shape once, with depths and losses dealt out evenly."""
    draw, shapes = random.Random(seed), list(itertools.product(ROWS, FEATURES, DECIMALS))
    depths, losses = (
        draw.sample(list(each) * (len(shapes) // 6), len(shapes)) for each in (range(1, 7), LOSSES)
    )
    return [Case(*shape, *rest) for shape, *rest in zip(shapes, depths, losses, strict=True)]


def ours(case, data):
    boost(*data, Settings(**case.settings)).scores()


def scikit_learn(case, data):
    kind = "Classifier" if LOSSES[case.loss][1] else "Regressor"
    getattr(ensemble, f"GradientBoosting{kind}")(**case.settings).fit(*data)


def exact_xgboost(case, data):
    usual = {"tree_method": "exact", "nthread": 1, "eta": 0.1, "lambda": 0, "min_child_weight": 0}
    settings = usual | LOSSES[case.loss][2] | {"max_depth": case.depth}
    xgboost.train(settings, xgboost.DMatrix(*data, nthread=1), case.trees)


def seconds(fit, case, data):
    start = time.perf_counter()
    fit(case, data)
    return time.perf_counter() - start


def race(case):
    """Each fit's median time over up to five turns, as many as begin within two seconds."""
    fits, data = [ours, scikit_learn] + [exact_xgboost] * bool(LOSSES[case.loss][2]), case.data()
    turns, end = [], time.monotonic() + 2
    while len(turns) < 5 and time.monotonic() < end:
        turns.append([seconds(fit, case, data) for fit in fits])
    return list(map(statistics.median, zip(*turns, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="deals other depths and losses")
    cases = make_cases(parser.parse_args().seed)
    race(cases[0])
    ratios = {"scikit-learn": [], "XGBoost": []}
    print("   rows features values     depth loss      trees       ours  scikit-learn  XGBoost")
    for case in cases:
        mine, *peers = race(case)
        for found, peer in zip(ratios.values(), peers, strict=False):
            found.append(peer / mine)
        shown = "".join(f"{peer / mine:10.1f}x" for peer in peers)
        columns = "{:7,} {:8} {:10} {:5} {:9} {:5}".format(*case, case.trees)
        print(f"{columns} {mine * 1e3:7.1f} ms {shown}", flush=True)
    for name, found in ratios.items():
        mean = statistics.geometric_mean(found)
        print(f"against {name}: {mean:.1f}x in geometric mean, {min(found):.1f}x at worst")


if __name__ == "__main__":
    main()
