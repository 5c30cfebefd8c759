"""Matching two lists one to one."""

import numpy as np
from numpy.typing import ArrayLike


def pair_off(costs: ArrayLike) -> list[tuple[int, int]]:
    """Rows with columns, one to one, the cheapest first. An infinite cost rules a pair out."""
    table = np.asarray(costs, float)
    rows, columns = np.nonzero(np.isfinite(table))
    order = np.argsort(table[rows, columns], kind="stable")
    pairs: dict[int, int] = {}
    taken = set()
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if row not in pairs and column not in taken:
            pairs[row] = column
            taken.add(column)
    return list(pairs.items())
