"""Uploaded files read in a job, with progress, and their errors and warnings for their owner."""

import io
import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

import streamlit as st

import sgnslab as sl
from sgnslab._warnings import warnings_to
from sgnslab_explorer.app.jobs import checkpoint, stage
from sgnslab_explorer.app.jobs.table import Progress
from sgnslab_explorer.app.messages import message_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.state import uploads

MOST_NOTES = 8
BYTES_A_SECOND = 5e6  # a guess, for the bar: the readers do not say how far they have come


@dataclass(frozen=True, eq=False, repr=False)
class Order(uploads.UniquelyKeyed):
    """Files by name and content, and the function that reads them and returns a token."""

    files: list[tuple[str, bytes]]
    read: Callable[[list[IO[bytes]]], str]


def result_of(key: str) -> str | None:
    """Show how the Order in `st.session_state[key]` is going. Returns its token once, at the end.

    If it fails, the cause takes its place until the next order.
    """
    order = st.session_state.get(key)
    if isinstance(order, Order):
        try:
            token = waiting.peek(_carry_out(order))
        except sl.InputError as error:
            order = st.session_state[key] = str(error)
        else:
            if token := token or waiting.ready(_carry_out(order), patient=False):
                del st.session_state[key]
            return token
    if order:
        st.error(message_text(order))
    return None


def show_notes(notes: Sequence[str]) -> None:
    """Show what the readers said of an upload."""
    for note in notes[:MOST_NOTES]:
        st.warning(message_text(note), icon=":material/warning:")
    if len(notes) > MOST_NOTES:
        st.caption(f"The first {MOST_NOTES} of {len(notes):,} notes on these files are shown.")


@stage("Reading")
def _carry_out(order: Order) -> str:
    size, began = sum(len(content) for _, content in order.files), time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        token = pool.submit(_read, order, size)
        while not wait([token], 0.2).done:
            fraction = 1 - math.exp((began - time.monotonic()) * BYTES_A_SECOND / max(size, 1e6))
            checkpoint(Progress(f"Reading {size / 2**20:,.1f} MB", 0.95 * fraction))
    try:
        return token.result()
    except MemoryError:
        raise sl.InputError("The server has too little memory for this. Use a part.") from None


def _read(order: Order, size: int) -> str:
    if not order.files:
        raise sl.InputError("Choose a file first.")
    if size > uploads.MOST_MEGABYTES * 2**20:
        raise sl.InputError(
            f"This is {size / 2**20:,.0f} MB, and the app reads at most "
            f"{uploads.MOST_MEGABYTES} MB at a time. Give a part of it, or use the command line."
        )
    streams: list[Any] = []
    for name, content in order.files:
        streams.append(io.BytesIO(content))
        streams[-1].name = name
    return order.read(streams)


@contextmanager
def own_warnings() -> Iterator[list[str]]:
    """A list that gathers the library's warnings, from this thread alone."""
    heard: list[str] = []
    with warnings_to(heard.append):
        yield heard
