"""A table as it was understood, for a learner to look at or edit."""

from typing import Any

import numpy as np
import pandas as pd

from gbdt_core.reading.table import Column, Table


def count_gaps(table: Table, name: str, as_numbers: bool) -> int:
    column = table.columns[name]
    gaps = np.isnan(column.numbers) if as_numbers else column.word_gaps
    return int(gaps[column.cells.codes[~table.totals]].sum())


def plain_frame(table: Table, roles: dict[str, str], rows: int | None = None) -> pd.DataFrame:
    """Every column, with numbers as numbers and gaps as NaN, however the file wrote them."""
    kept = np.flatnonzero(~table.totals)[:rows]
    return pd.DataFrame(
        {name: _values(column, kept, roles.get(name)) for name, column in table.columns.items()}
    )


def _values(column: Column, rows: Any, role: str | None) -> Any:
    cells, codes = column.cells, column.cells.codes[rows]
    texts = cells.texts.iloc[codes].reset_index(drop=True)
    if role in ("category", "label") or column.is_label or not cells.mostly_numbers:
        return texts.mask(column.word_gaps[codes])
    numbers = pd.Series(column.numbers[codes])
    strays = numbers.isna() & ~cells.number_gaps[codes]
    if not strays.any():
        return numbers
    return numbers.map("{:.15g}".format, na_action="ignore").astype("str").mask(strays, texts)
