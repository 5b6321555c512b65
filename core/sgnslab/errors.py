"""The one error that users see, the checks of arguments that raise it, and warnings."""

import difflib
import math
import numbers
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

# Arguments by name, each with a function of its name and value that returns the value or raises.
Checks = Mapping[str, Callable[[str, Any], Any]]


class InputError(ValueError):
    """Something the user can put right. The message names the cause and the remedy."""


_receiver: ContextVar[Callable[[str], object] | None] = ContextVar("receiver", default=None)


def warn(message: str, stacklevel: int = 2) -> None:
    """Tell the user of something that did not stop the work, as a `UserWarning` by default."""
    if (receive := _receiver.get()) is None:
        warnings.warn(message, stacklevel=stacklevel + 1)
    else:
        receive(message)


@contextmanager
def warnings_to(receive: Callable[[str], object] = lambda message: None) -> Iterator[None]:
    """Hand this thread's warnings to `receive`, or drop them.

    `warnings.catch_warnings` acts on every thread, so one visitor would get another's warnings.
    """
    earlier = _receiver.set(receive)
    try:
        yield
    finally:
        _receiver.reset(earlier)


def whole_number(name: str, value: object, *, least: int = 1, most: float = math.inf) -> int:
    """Return `value` as an int, or say why it is not a whole number in range."""
    is_whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    if not is_whole or not least <= (number := int(value)) <= most:  # type: ignore[call-overload]
        span = f"of at least {least}" if most == math.inf else f"from {least} to {most:,}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}.")
    return number


def real_number(name: str, value: object, *, least: float = 0, most: float = math.inf) -> float:
    """Return `value` as a float, or say why it is not a finite number in range."""
    number = _as_float(value)
    if not (least <= number <= most and math.isfinite(number)):
        span = f"of at least {least:g}" if most == math.inf else f"from {least:g} to {most:g}"
        raise InputError(f"{name} must be a finite number {span}, not {value!r}.")
    return number


def positive_number(name: str, value: object, *, most: float = math.inf) -> float:
    """Return `value` as a float, or say why it is not a finite number above zero."""
    number = _as_float(value)
    if not (0 < number <= most and math.isfinite(number)):
        limit = "" if most == math.inf else f" and at most {most:,.0f}"
        raise InputError(f"{name} must be a positive number (above 0{limit}), not {value!r}.")
    return number


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """Return `value` if it is among `choices`, or list them."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InputError(f"{name} must be one of {listed}, not {value!r}.")
    return value


def true_or_false(name: str, value: object) -> bool:
    """Return an option's `value` as a bool, or say that it is not one."""
    if not isinstance(value, bool | np.bool_):
        raise InputError(f"The option {name} must be True or False, not {value!r}.")
    return bool(value)


def checked(checks: Checks, name: str, value: object) -> Any:
    """Return `value` as the check of that name leaves it."""
    return checks[name](name, value)


def unknown_word(word: object, words: Collection[str]) -> InputError:
    """The error for a word outside the vocabulary, with the nearest spellings inside it."""
    remedy = (
        close_words(word, words)
        or "If it occurs in the text, count with a larger max_vocab or a smaller min_count."
    )
    return InputError(f"{word!r} is not in the vocabulary of {len(words):,} words. {remedy}")


def close_words(word: object, words: Collection[str]) -> str:
    """A question that offers the nearest spellings, if there are any."""
    near = difflib.get_close_matches(str(word).lower(), words, n=3)
    return f"Did you mean {' or '.join(map(repr, near))}?" if near else ""


def _as_float(value: object) -> float:
    is_real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return float(value) if is_real else math.nan  # type: ignore[arg-type]
