"""Fit time against scikit-learn's GradientBoosting, taking turns in one warm process."""

import statistics
import time

from sklearn import datasets, ensemble

from benchmarks.tables import make_table
from gbdt_core import Settings, boost


def generated(rows, columns, decimals=4):
    table = make_table(rows, columns + 1, decimals)
    return table.iloc[:, :-1], table.iloc[:, -1]


DIABETES = datasets.load_diabetes(return_X_y=True)
CASES = [
    ("5 × 2", generated(5, 2), {"n_estimators": 20}),
    ("200 × 1", generated(200, 1), {}),
    ("diabetes", DIABETES, {}),
    ("diabetes", DIABETES, {"max_depth": 6}),
    ("diabetes", DIABETES, {"subsample": 0.5}),
    ("diabetes", DIABETES, {"loss": "absolute_error"}),
    ("diabetes", DIABETES, {"loss": "huber"}),
    ("breast cancer", datasets.load_breast_cancer(return_X_y=True), {"loss": "log_loss"}),
    ("wine", datasets.load_wine(return_X_y=True), {"loss": "log_loss"}),
    ("digits", datasets.load_digits(return_X_y=True), {"loss": "log_loss", "n_estimators": 10}),
    ("5,000 × 20", generated(5_000, 20), {"n_estimators": 20}),
    ("50,000 × 20", generated(50_000, 20), {"n_estimators": 5}),
    ("50,000 × 20, whole numbers", generated(50_000, 20, decimals=0), {"n_estimators": 10}),
    ("500,000 × 20", generated(500_000, 20), {"n_estimators": 2}),
]


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def ours(data, settings):
    boost(*data, Settings(**settings)).scores()


def theirs(data, settings):
    kind = "Classifier" if settings.get("loss") == "log_loss" else "Regressor"
    getattr(ensemble, f"GradientBoosting{kind}")(**settings).fit(*data)


if __name__ == "__main__":
    ours(*CASES[0][1:])
    for name, data, settings in CASES:
        turns = range(1 if len(data[1]) > 100_000 else 7)
        times = [[seconds(fit, data, settings) for fit in (ours, theirs)] for _ in turns]
        mine, peer = map(statistics.median, zip(*times, strict=True))
        print(f"{mine * 1e3:8.1f} ms {peer * 1e3:9.1f} ms {peer / mine:5.1f}x  {name} {settings}")
