"""Documents as a user gives them, in a list or a pandas column, with each wrong kind named."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pandas as pd

from sgnslab.errors import InputError
from sgnslab.text.tokenizer import split_runs


def as_runs(texts: Iterable[str]) -> Iterator[list[str]]:
    """Each text's runs between white space."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError("from_texts takes a list of strings; for one document pass [text].")
    return itertools.starmap(_split, _by_row(texts))


def as_tokens(token_lists: Iterable[Iterable[str]]) -> Iterator[Iterable[str]]:
    """Each document's tokens, as they were given."""
    return itertools.starmap(_listed, _by_row(token_lists))


def _by_row(documents: Iterable[Any]) -> Iterable[tuple[Any, Any]]:
    """Each document after its label in a pandas column, or else its position."""
    if isinstance(documents, pd.DataFrame):
        names = ", ".join(map(repr, documents.columns[:20]))
        raise InputError(
            f"This is a whole table. Give its column of text, as in table['text']; it has {names}."
        )
    if isinstance(documents, Mapping):
        raise InputError("This is a dict, whose keys would become the text. Give its values().")
    return documents.items() if isinstance(documents, pd.Series) else enumerate(documents)


def _split(row: object, text: object) -> list[str]:
    if isinstance(text, str):
        return split_runs(text)
    _refuse_missing(row, text)
    hint = " For lists of tokens use from_tokens." if isinstance(text, list | tuple) else ""
    raise InputError(
        f"Every text must be a string, but row {row!r} holds {type(text).__name__}.{hint}"
    )


def _listed(row: object, tokens: Iterable[str]) -> Iterable[str]:
    if isinstance(tokens, list):
        return tokens
    if isinstance(tokens, str | bytes):
        raise InputError(
            "from_tokens takes lists of tokens, but got a string; for strings use from_texts."
        )
    _refuse_missing(row, tokens)
    return tokens


def _refuse_missing(row: object, document: object) -> None:
    if pd.api.types.is_scalar(document) and pd.isna(document):
        raise InputError(
            f"The text in row {row!r} is missing. Leave such rows out, as pandas' dropna does, "
            "or fill them in."
        )
