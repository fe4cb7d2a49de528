"""Find the table inside a grid: skip titles, take the header, drop units and totals."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from gbdt_core.arrays import Floats, Mask
from gbdt_core.messages import DataError, Note, note
from gbdt_core.reading.cells import Cells, spelling_key
from gbdt_core.reading.grid import Grid

_HEAD_ROWS = 100
_TAIL_ROWS = 3
_TOTAL = r"(grand )?(totals?|sum|summe|gesamt\w*|合计|总计|总和|合計|總計)"
_AVERAGE = r"(average|mean|avg|mittelwert|durchschnitt|平均|平均值|均值)"
_SUBTOTAL = r"(?i)(sub-?total|zwischensumme|小计)[:：]?"


class _Head:
    """The first rows of a grid, with each cell told as empty, a number or a word."""

    def __init__(self, grid: Grid) -> None:
        self.texts = grid.cells.head(_HEAD_ROWS).to_numpy(dtype=object)
        cells = Cells.of(pd.Series(self.texts.ravel(), dtype="str"))
        digits_first = cells.texts.str.match(r"[-−+($€£¥ ]*[.,]?[0-9０-９]").to_numpy(dtype=bool)
        self.filled: Mask = self.texts != ""
        self.numbers: Mask = digits_first[cells.codes].reshape(self.texts.shape)
        self.words: Mask = ~self.numbers & ~cells.number_gaps[cells.codes].reshape(self.texts.shape)
        self.sizes = self.filled.sum(axis=1)
        # Titles are at the top, so the lower half shows what the table's own rows are like.
        lower = slice(len(self.texts) // 2, None)
        self.wide: Mask = 2 * self.sizes > np.median(self.sizes[lower])
        self.numeric: Mask = self.numbers[lower].sum(axis=0) > self.words[lower].sum(axis=0)
        self.numeric |= self.numbers.sum(axis=0) > self.words.sum(axis=0)

    def find_header(self) -> tuple[int | None, int]:
        """The header's row, if there is one, and the first row below the titles and header."""
        numbers, words = (each[:, self.numeric].sum(axis=1) for each in (self.numbers, self.words))
        like_data = self.wide & (numbers > words)
        first_data = int(like_data.argmax()) if like_data.any() else min(len(self.texts), 10)
        above = [row for row in range(first_data) if self.wide[row]]
        if like_data.any() and self._names_are_numbers(first_data):
            above.append(first_data)
        if not above:
            return None, first_data
        header = max(above, key=self._header_merit)
        return header, header + 1

    def _header_merit(self, row: int) -> tuple[int, bool]:
        """The fullest row wins. A saved index leaves its name empty, and group names repeat."""
        names = self.texts[row][self.filled[row]]
        size = len(names) + (not self.filled[row, 0])
        return min(size, int(self.sizes[row:].max())), 2 * len(set(names)) > len(names)

    def _names_are_numbers(self, row: int) -> bool:
        """Columns headed 2019, 2020, 2021, or 0, 1, 2 as pandas numbers them."""
        names = list(self.texts[row][self.numbers[row]])
        if len(names) < 2 or not re.fullmatch("0|(19|20)[0-9][0-9]", names[0]):
            return False
        counting = names == [str(int(names[0]) + step) for step in range(len(names))]
        return counting and (names[0] != "0" or len(names) == self.sizes[row] > 2)

    def holds_units(self, row: int) -> bool:
        if row + 1 >= len(self.texts) or self.numbers[row].any():
            return False
        words = self.words[row]
        return bool(words[self.numeric].sum() > words[~self.numeric].sum())


def find_table(grid: Grid, header_row: int | None) -> tuple[list[str], pd.DataFrame, list[Note]]:
    """The column names ("" where there is none), the rows below them, and what was skipped."""
    head, lines, notes = _Head(grid), grid.cells.index.to_numpy(), []
    header, start = head.find_header()
    if header_row == 0:
        header, start = None, 0
    elif header_row is not None:
        if header_row not in lines:
            raise DataError("no_header_row", line=header_row)
        header = int(lines.searchsorted(header_row))
        start = header + 1
    if top := start if header is None else header:
        notes.append(note("title_rows", line=int(lines[top])))
    if header is not None and head.holds_units(start):
        notes.append(note("units_row", line=int(lines[start])))
        start += 1
    body = grid.cells.iloc[start:]
    if body.empty:
        raise DataError("header_only")

    if header is None:
        notes.append(note("no_header"))
        names = [""] * body.shape[1]
    else:
        cells = Cells.of(grid.cells.iloc[header])
        names = [unicodedata.normalize("NFC", " ".join(each.split())) for each in cells.texts]
        names = [names[code] for code in cells.codes]
    lengths = grid.lengths[start:]
    width = int(np.median(lengths) if header is None else grid.lengths[header])
    notes += _check_lengths(body, lengths, width, names)
    used = [place for place, name in enumerate(names) if name or body[place].ne("").any()]
    return [names[place] for place in used], body[used], notes


def _check_lengths(
    body: pd.DataFrame, lengths: np.ndarray, width: int, names: list[str]
) -> list[Note]:
    too_long = body.iloc[:, width:].ne("").any(axis=1).to_numpy()
    if too_long.any():
        row = int(too_long.argmax())
        raise DataError(
            "long_row", line=int(body.index[row]), found=int(lengths[row]), expected=width
        )
    named = max((place + 1 for place, name in enumerate(names) if name), default=width)
    if (short := lengths < named).any():
        return [note("short_rows", count=int(short.sum()), line=int(body.index[short][0]))]
    return []


def unique_names(names: list[str]) -> tuple[list[str], list[Note]]:
    """Number the columns that have no name, and tell apart those that share one."""
    result: list[str] = []
    taken, notes = set(names), []
    seen: Counter[str] = Counter()
    for place, given in enumerate(names, 1):
        name = stem = given or f"column {place}"
        seen[stem] += 1
        if seen[stem] > 1 or (not given and name in taken):
            number = max(seen[stem], 2)
            while (name := f"{stem} ({number})") in taken:
                number += 1
            notes.append(note("renamed", column=stem, name=name))
        taken.add(name)
        result.append(name)
    return result, notes


def find_totals(columns: list[Cells], numbers: list[Floats]) -> Mask:
    """Rows that sum up others. `numbers` holds the number columns' values, row by row."""
    rows = len(columns[0].codes)
    totals = np.zeros(rows, bool)
    for cells in columns[:2]:
        totals |= cells.texts.str.fullmatch(_SUBTOTAL).to_numpy(dtype=bool)[cells.codes]
    for row in range(max(rows - _TAIL_ROWS, 2), rows):
        words = [
            (spelling_key(cells.texts.iloc[code]).rstrip(":"), cells.counts[code])
            for cells in columns
            if not (cells.like_numbers[code := cells.codes[row]] or cells.number_gaps[code])
        ]
        above = [(values[row], values[:row][~totals[:row]]) for values in numbers]
        above = [(value, rest[~np.isnan(rest)]) for value, rest in above if not np.isnan(value)]
        sums = [value != 0 and np.isclose(value, rest.sum(), 1e-6, 0) for value, rest in above]
        if not words:
            # With no word to go by, every number must be a sum, and one could be chance.
            has_gap = len(above) < len(columns)
            totals[row] = all(sums) and len(sums) >= 2 and (has_gap or row >= 5)
        elif words[0][1] == 1 and re.fullmatch(_TOTAL, words[0][0]):
            totals[row] = len(words) == 1 or any(sums)
        elif words[0][1] == 1 and re.fullmatch(_AVERAGE, words[0][0]):
            means = [
                len(rest) and np.isclose(value, rest.mean(), 0.005, 0) for value, rest in above
            ]
            totals[row] = bool(means) and all(means)
    return totals
