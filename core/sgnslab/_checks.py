"""Checks of arguments. Each returns the value, or raises an `InputError` that names it."""

import math
import numbers
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np

from sgnslab.errors import InputError

# Arguments by name, each with a function of its name and value that returns the value or raises.
Checks = Mapping[str, Callable[[str, Any], Any]]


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


def _as_float(value: object) -> float:
    is_real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    return float(value) if is_real else math.nan  # type: ignore[arg-type]
