"""The visitor's state, which is the URL's query: a copied link restores the view.

The query is read once, when a visit begins, and written after every run. Streamlit's own binding
stores labels and drops bad values in silence; here a bad value falls back and is reported.
State flows one way, from the link to the controls. `links.py` declares the parameters.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from sgnslab_explorer import links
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


def replace_query(new: dict[str, str]) -> None:
    """Go to another view. It gets new widgets, so that no late message can undo a part of it."""
    st.session_state.update(query=new, view=st.session_state.get("view", 0) + 1)


def key_of(name: str) -> str:
    """A widget's key in the present view."""
    return f"{name} {st.session_state['view']}" if "view" in st.session_state else name


def control(name: str, shown: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that displays `shown`, and reports what the visitor changes it to."""
    key = key_of(name)
    st.session_state[key] = shown

    def changed() -> None:
        nonlocal shown
        # Streamlit also calls this when a poll brings the old value of a widget that has gone.
        if (value := st.session_state.get(key, shown)) != shown:
            notices().clear()
            on_change(shown := value)

    return {"key": key, "on_change": changed}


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

    @classmethod
    def of(cls, declared: links.Parameter) -> "Param[Any]":
        return cls(declared.name, declared.default, declared.read, declared.write)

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
        shown = self.get() if shown is ... else shown
        return control(f"widget_{self.name}{variant}", shown, lambda held: self.set(read(held)))


def resetting(*dependents: Param[Any]) -> Callable[[Any], Any]:
    """A widget's `read` that also clears settings which made sense only for its old value."""

    def read(value: Any) -> Any:
        for param in dependents:
            param.set(param.default)
        return value

    return read


def declared(name: str) -> Param[Any]:
    return Param.of(links.PARAMETERS[name])


def choice(name: str, choices: Collection[T], default: T) -> Param[T]:
    """One of a fixed set, written in lower case."""
    return Param.of(links.choice(name, choices, default))


def number(name: str, kind: type, low: float, high: float, default: T) -> Param[T]:
    """An int or a float from `low` to `high`."""
    return Param.of(links.number(name, kind, low, high, default))


def words(name: str, lengths: Collection[int]) -> Param[tuple[str, ...]]:
    """`lengths` says how many there may be."""
    return Param.of(links.words(name, lengths))
