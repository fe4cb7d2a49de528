"""Seeded tables of any size, with a signal that takes several trees to learn."""

import numpy as np
import pandas as pd


def make_table(rows, columns, decimals=4):
    """Number columns, the last of which is the target."""
    random = np.random.default_rng(rows)
    values = random.uniform(0, 10, (rows, columns))
    first, second = values[:, 0], values[:, -2]
    values[:, -1] = 20 + 3 * np.sin(first) + first * second / 10 + random.normal(size=rows)
    return pd.DataFrame(values.round(decimals)).add_prefix("c")


def make_csv(rows, columns=20):
    """With one category column and some gaps. One decimal keeps 500,000 rows under 50 MB."""
    table = make_table(rows, columns, decimals=4 if rows < 200_000 else 1)
    table["c1"] = np.array(["north", "south", "east", "west"])[table["c1"].astype(int) % 4]
    table.loc[::13, "c2"] = np.nan
    return table.to_csv(index=False).encode()
