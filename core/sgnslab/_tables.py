"""A user's pairs or matrix as labels and a sparse matrix. A fault is named by its row."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sgnslab import _limits
from sgnslab._arrays import Floats, Integers
from sgnslab.errors import InputError
from sgnslab.text.vocabulary import label

Table = tuple[list[str], list[str], sparse.csr_array]  # row labels, column labels, counts

_COUNT_RULE = "Each count must be a finite number that is not negative."


def of_pairs(rows: Any, columns: Any, counts: Any) -> Table:
    """The pairs added up, with rows and columns by falling total and ties by spelling."""
    rows, columns = _series("rows", rows), _series("columns", columns)
    given = None if counts is None else _series("counts", counts)
    lengths = [len(each) for each in (rows, columns, given) if each is not None]
    if len(set(lengths)) > 1 or not len(rows):
        raise InputError(
            "Give at least one pair, in sequences of one length; their lengths are "
            f"{', '.join(f'{length:,}' for length in lengths)}."
        )
    (w, words), (c, contexts) = _coded(rows, "first"), _coded(columns, "second")
    n = np.ones(len(w)) if given is None else _numbers(given)
    if given is not None and (at := _first_fault(n)) is not None:
        raise InputError(
            f"Row {at + 1:,} ({words[w[at]]!r}, {contexts[c[at]]!r}) has "
            f"{_described(given.iloc[at])}. {_COUNT_RULE}"
        )
    (w, words), (c, contexts) = _by_total(w, words, n), _by_total(c, contexts, n)
    return words, contexts, sparse.csr_array((n, (w, c)), shape=(len(words), len(contexts)))


def of_matrix(given: Any, words: Iterable[Any] | None, contexts: Iterable[Any] | None) -> Table:
    """The matrix in its own order. Labels default to a DataFrame's, or else to 0, 1, 2..."""
    try:
        table = given if sparse.issparse(given) else pd.DataFrame(given)
    except (TypeError, ValueError):
        table = None
    if table is None or table.ndim != 2 or 0 in table.shape:
        raise InputError("from_matrix takes a DataFrame, an array or a sparse matrix of counts.")
    is_frame = isinstance(table, pd.DataFrame)
    own = table.axes if is_frame else [range(size) for size in table.shape]
    words = _labels("row", own[0] if words is None else words, table.shape[0])
    contexts = _labels("column", own[1] if contexts is None else contexts, table.shape[1])
    if is_frame and all(dtype.kind in "biuf" for dtype in table.dtypes):
        numbers = table.to_numpy(np.float64, na_value=np.nan)
    else:
        numbers = np.column_stack([_numbers(n) for _, n in table.items()]) if is_frame else table
    matrix = sparse.csr_array(numbers, dtype=np.float64, copy=True)
    if (at := _first_fault(matrix.data)) is not None:
        w, c = int(np.searchsorted(matrix.indptr, at, side="right")) - 1, matrix.indices[at]
        value = table.iat[w, c] if is_frame else matrix.data[at]
        raise InputError(
            f"Row {w + 1:,} ({words[w]!r}) has {_described(value)} in the column "
            f"{contexts[c]!r}. {_COUNT_RULE} Write 0 for a pair that never occurred."
        )
    return words, contexts, matrix


def side_names(names: Any, row: object, column: object) -> list[str]:
    """What a row and a column are called: `names`, or else the table's own headings."""
    if names is None:
        own = zip((row, column), ("row", "column"), strict=True)
        return [name if isinstance(name, str) and name.strip() else usual for name, usual in own]
    if not (isinstance(names, list | tuple) and [isinstance(n, str) for n in names] == [True] * 2):
        raise InputError(f'names must be two strings, such as ("user", "film"), not {names!r}.')
    return list(names)


def by_label(table: pd.DataFrame, words: list[str]) -> pd.DataFrame:
    """The rows of a table, whose index holds labels, in the order of `words`."""
    if not isinstance(table, pd.DataFrame):
        raise InputError("The metadata must be a DataFrame whose index holds the rows' labels.")
    table = table.set_axis([label(value) for value in table.index])
    table = table[table.index.isin(words)]
    if not len(table):
        raise InputError(
            f"The metadata's index has none of the rows' labels, such as {words[0]!r}. "
            "Use set_index to choose the column that holds them."
        )
    _refuse_repeats("metadata's row", list(table.index))
    return table.reindex(words)


def unit_of(n_wc: sparse.csr_array) -> float:
    """About how much one observation adds to a count. It scales with fractional counts."""
    n = n_wc.data[:: n_wc.nnz // 1_000_000 + 1]
    if _are_whole(n):
        return 1.0
    unseen = 1 - n_wc.nnz / (n_wc.shape[0] * n_wc.shape[1])
    # Whole counts, all multiplied by one number, lie in steps of it. A few may do so by chance.
    gaps = np.diff(np.unique(n), prepend=0)
    step = gaps[gaps > 1e-3 * n.min()].min()
    if (unseen or len(n) >= 100) and _are_whole(n / step):
        return float(step)
    # If most cells are unseen, a small count is one observation. If few are, it is many.
    return float(np.quantile(n, 0.1)) * max(unseen, 1e-6)


def _are_whole(n: Floats) -> bool:
    return bool(np.allclose(n, n.round(), rtol=1e-6, atol=0))


def _series(name: str, values: Any) -> pd.Series:
    if isinstance(values, pd.Series):
        return values
    is_sequence = isinstance(values, Iterable) and not isinstance(values, str | bytes | set | dict)
    if not is_sequence or getattr(values, "ndim", 1) != 1:
        raise InputError(f"{name} must be a sequence, such as a list or one column of a table.")
    if hasattr(values, "dtype"):
        return pd.Series(values, copy=False)
    return pd.Series(list(values), dtype=object)  # or one float would round every long integer


def _coded(values: pd.Series, which: str) -> tuple[Integers, list[str]]:
    """Each value's position among the distinct labels, and those labels."""
    try:
        codes, distinct = pd.factorize(values)
    except TypeError:
        raise InputError("A label must be a string or a number, not a list of them.") from None
    _limits.check_words(len(distinct), "Leave out the rarest labels.")
    positions: dict[str, int] = {}  # 1 and "1" are distinct values, but one label
    merged = [
        positions.setdefault(text, len(positions)) if text.strip() else -1
        for text in map(label, distinct)
    ]
    codes = np.array([*merged, -1], np.int32)[codes]  # factorize gives a missing value −1
    if codes.min() < 0:
        raise InputError(
            f"Row {codes.argmin() + 1:,} has no {which} label. Fill it in, or remove the row."
        )
    return codes, list(positions)


def _by_total(codes: Integers, labels: list[str], n: Floats) -> tuple[Integers, list[str]]:
    falling = (-np.bincount(codes, n, len(labels))).tolist()
    order = sorted(range(len(labels)), key=lambda i: (falling[i], labels[i]))
    return np.argsort(order).astype(np.int32)[codes], [labels[i] for i in order]


def _labels(side: str, values: Any, size: int) -> list[str]:
    given = _series(f"The {side} labels", list(values) if isinstance(values, pd.Index) else values)
    if len(given) != size:
        raise InputError(f"The matrix has {size:,} {side}s, but {len(given):,} labels for them.")
    _limits.check_words(size, "Leave out the rarest labels.")
    labels = [label(value) for value in given]
    for at, (text, is_missing) in enumerate(zip(labels, given.isna(), strict=True)):
        if is_missing or not text.strip():
            raise InputError(f"{side.title()} {at + 1:,} has no label. Give it one, or remove it.")
    _refuse_repeats(side, labels)
    return labels


def _refuse_repeats(side: str, labels: list[str]) -> None:
    [(text, times)] = Counter(labels).most_common(1)
    if times > 1:
        raise InputError(f"The {side} label {text!r} occurs {times} times. Use each label once.")


def _numbers(values: pd.Series) -> Floats:
    """Floats, with NaN for whatever is not a number."""
    if values.dtype.kind in "mMc":  # times and complex numbers, which pandas would convert
        return np.full(len(values), np.nan)
    return pd.to_numeric(values, errors="coerce").to_numpy(np.float64, na_value=np.nan)


def _first_fault(n: Floats) -> int | None:
    faults = ~((n >= 0) & np.isfinite(n))
    return int(faults.argmax()) if faults.any() else None


def _described(count: Any) -> str:
    is_missing = pd.isna(count) is True or not str(count).strip()
    return "a missing count" if is_missing else f"the count {label(count)!r}"
