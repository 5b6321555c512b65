"""The visitor's state, which is the URL's query: a copied link restores the view.

The query is read once, when a visit begins, and written after every run. Streamlit's own binding
stores labels and drops bad values in silence; here a bad value falls back and is reported.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from sgnslab_explorer.app.state import uploads
from sgnslab_explorer.app.state.settings import SAVED, saved_values

T = TypeVar("T")

OPENING: dict[str, str] = {}  # the query of a visit that brings none; `sgnslab open` fills it
USUAL = "default"  # in a link, the app's default in place of a saved model's setting


class Gone(ValueError):
    """Raised by a `parse` for text that once named a value. Its message is for the visitor."""


def query() -> dict[str, str]:
    """The state as it is now, including what is not yet in the address bar."""
    if "query" not in st.session_state:
        st.session_state["query"] = st.query_params.to_dict() or dict(OPENING)
    return st.session_state["query"]


def notices() -> list[str]:
    """What could not be restored. They stay until the visitor moves a control."""
    return st.session_state.setdefault("notices", [])


def publish() -> None:
    """Write the state to the address bar."""
    if st.query_params.to_dict() != query():
        st.query_params.from_dict(query())


@dataclass(frozen=True)
class Param(Generic[T]):
    """One setting. `parse` raises ValueError for text that is not a value of it."""

    name: str
    default: T
    parse: Callable[[str], T]
    write: Callable[[T], str] = str

    @property
    def is_saved(self) -> bool:
        return self.name in SAVED

    @property
    def implied(self) -> T:
        """The value when the link names none: that of the saved model, if one is open."""
        upload = uploads.find(query().get("corpus", "")) if self.is_saved else None
        return saved_values(upload and upload.value).get(self.name, self.default)

    def read(self, text: str) -> T:
        return self.default if self.is_saved and text == USUAL else self.parse(text)

    def get(self) -> T:
        if self.name not in query():
            return self.implied
        text = query()[self.name]
        try:
            return self.read(text)
        except Gone as error:
            self.drop(str(error))
        except ValueError:
            self.drop(f"The link's {self.name}={text[:60]} is not valid, so the default is shown.")
        return self.implied

    def set(self, value: T) -> None:
        if value == self.implied:
            query().pop(self.name, None)
        else:
            query()[self.name] = USUAL if value == self.default else self.write(value)

    def drop(self, why: str) -> None:
        """Return to the default, and tell the visitor why."""
        query().pop(self.name, None)
        notices().append(why)

    def widget(
        self, shown: Any = ..., read: Callable[[Any], T] = lambda v: v, *, variant: str = ""
    ) -> dict[str, Any]:
        """Arguments that tie a widget to this setting.

        The widget displays `shown`, or else the value; `read` turns what it holds into a value.
        One whose choices vary needs a `variant` for each set, or a value that it no longer offers
        would come back as a change to its first.
        """
        key = f"widget_{self.name}{variant}"
        st.session_state[key] = self.get() if shown is ... else shown

        def changed() -> None:
            notices().clear()
            self.set(read(st.session_state[key]))

        return {"key": key, "on_change": changed}


def resetting(*dependents: Param[Any]) -> Callable[[Any], Any]:
    """A widget's `read` that also clears settings which made sense only for its old value."""

    def read(value: Any) -> Any:
        for param in dependents:
            param.set(param.default)
        return value

    return read


def choice(name: str, choices: Collection[T], default: T) -> Param[T]:
    """One of a fixed set, written in lower case."""
    by_text = {str(value).lower(): value for value in choices}

    def parse(text: str) -> T:
        if text.lower() not in by_text:
            raise ValueError(text)
        return by_text[text.lower()]

    return Param(name, default, parse, lambda value: str(value).lower())


def number(name: str, kind: type, low: float, high: float, default: T) -> Param[T]:
    """An int or a float from `low` to `high`."""

    def parse(text: str) -> Any:
        if not low <= (value := kind(text)) <= high:
            raise ValueError(text)
        return value

    return Param(name, default, parse)


def words(name: str, lengths: Collection[int]) -> Param[tuple[str, ...]]:
    """Words with spaces between, which no token holds. `lengths` says how many there may be."""

    def parse(text: str) -> tuple[str, ...]:
        if len(text.split()) not in lengths:
            raise ValueError(text)
        return tuple(text.split())

    return Param(name, (), parse, " ".join)
