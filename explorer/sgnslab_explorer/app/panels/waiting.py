"""How a page gets the results of jobs: draw what is ready, show progress, and poll for the rest."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4
from weakref import WeakSet

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sgnslab.errors import InputError
from sgnslab_explorer.app.jobs import TABLE, Work, stage
from sgnslab_explorer.app.jobs.table import Background, Job
from sgnslab_explorer.app.messages import message_text

K = TypeVar("K")
T = TypeVar("T")

PATIENCE = 0.1  # seconds that one run may wait in all; meanwhile the last picture stays up
POLL, BACKGROUND_POLL = 0.2, 1.0  # seconds between polls
POLL_PATIENCE = 1.5  # that a poll waits for a result, so that few polls bring it promptly


@dataclass
class _Run:
    """One run of the script for one visitor. It keeps no result from leaving the cache."""

    visitor: str
    deadline: float
    awaited: set[Job[Any]]  # by the last run, and held until this one has taken their results
    polled: bool = False
    jobs: WeakSet[Job[Any]] = field(default_factory=WeakSet)
    pending: set[Job[Any]] = field(default_factory=set)
    background: WeakSet[Job[Any]] = field(default_factory=WeakSet)
    bars: list[tuple[Job[Any], DeltaGenerator, Callable[[Any], object] | None]] = field(
        default_factory=list
    )


def begin_run() -> None:
    """Call first."""
    run = _Run(uuid4().hex, time.monotonic() + PATIENCE, set())
    if last := st.session_state.get("run"):
        run.visitor, run.awaited = last.visitor, last.pending | last.awaited
        last.pending, last.awaited, last.bars = set(), set(), []  # its poll may outlive it
    st.session_state["run"] = run
    _release_on_disconnect(run.visitor)


def end_run() -> None:
    """Call last: let go of what the page no longer shows, and poll for what it still lacks."""
    run = _run()
    TABLE.release(run.visitor, keep=run.jobs)
    TABLE.release(Background(run.visitor), keep=run.background)
    run.awaited = set()
    if run.pending or run.background:
        _start_polling(run)


def start(work: Work[T]) -> Job[T]:
    """Begin work that the page will need further down."""
    run = _run()
    job = TABLE.request(work, run.visitor)
    run.jobs.add(job)
    return job


def peek(work: Work[T], *, patient: bool = True) -> T | None:
    """The result if it comes soon; else None, and the page runs again when it has come.

    Nothing is drawn. Raises InputError if the work did.
    """
    run, job = _run(), start(work)
    job.looked_up.wait()  # so that nothing stands in for a stored result
    if job.wait(run.deadline - time.monotonic() if patient else 0):
        return job.result()
    run.pending.add(job)
    return None


def in_background(work: Work[T]) -> T | None:
    """The result if it has come. The work gives way to all that any visitor is waiting for."""
    run = _run()
    job = TABLE.request(work, Background(run.visitor))
    job.looked_up.wait()
    if not job.future.done():
        run.background.add(job)
    return finished(work)


def finished(work: Work[T]) -> T | None:
    """The result if the work has already succeeded. It is not begun."""
    job = TABLE.find(work)
    if job is None or not job.future.done() or job.future.exception():
        return None
    return job.future.result()


def is_pending(work: Work[T]) -> bool:
    """Whether this run asked for the work, and had to go on without it."""
    return TABLE.find(work) in _run().pending


def ready(
    work: Work[T], *, patient: bool = True, preview: Callable[[Any], object] | None = None
) -> T | None:
    """Like `peek`, but in place of a missing result it draws progress or the cause of an error.

    `preview` draws the job's partial result under the progress bar.
    """
    try:
        value = peek(work, patient=patient)
    except InputError as error:
        st.warning(message_text(error), icon=":material/info:")
        return None
    if value is None:
        _run().bars.append((start(work), st.container(), preview))
    return value


def as_they_come(works: Mapping[K, Work[T]]) -> dict[K, T]:
    """The results so far of work done one piece after another, with progress for the rest.

    A piece that its input rules out is left out, and a caption says why.
    """
    start(_one_by_one(tuple(works.values())))
    results: dict[K, T] = {}
    reasons: dict[str, None] = {}
    status = st.container()
    for done, (key, work) in enumerate(works.items()):
        try:
            value = peek(work, patient=False)
        except InputError as error:
            reasons[message_text(error)] = None
            continue
        if value is None:
            queued = ", waiting for its turn" if start(work).is_queued() else ""
            text = f"{work.label}: {done + 1} of {len(works)}{queued}…"
            status.progress(done / len(works), text=text)
            break
        results[key] = value
    for reason in list(reasons)[:2]:
        status.caption(f"Left out: {reason}")
    return results


@stage("Working")
def _one_by_one(works: tuple[Work[Any], ...]) -> bool:
    """Keeps the next piece going while the page is still drawing the last."""
    for work in works:
        with suppress(InputError):
            work.result()
    return True


def _run() -> _Run:
    return st.session_state["run"]


def _release(visitor: str) -> None:
    TABLE.release(visitor)
    TABLE.release(Background(visitor))


@st.cache_resource(scope="session", on_release=_release, show_spinner=False)
def _release_on_disconnect(visitor: str) -> str:
    """Streamlit releases a session's resources when its tab is closed."""
    return visitor


def _start_polling(run: _Run) -> None:
    def poll() -> None:
        _poll(run)

    # A late poll that arrives as the next run ends can make Streamlit drop that run's last
    # messages, and the page then waits for good. It ignores polls of a fragment that is gone, and
    # knows fragments by name: so each run's has a new one.
    poll.__qualname__ += uuid4().hex
    st.fragment(poll, run_every=POLL if run.pending else BACKGROUND_POLL)()


def _poll(run: _Run) -> None:
    for job, place, preview in run.bars:
        progress = job.progress
        with place:
            st.progress(progress.fraction, text=f"{progress.text}…")
            if preview is not None and progress.partial is not None:
                preview(progress.partial)
    # Only a poll may run the page again: a run that never ended would leave old elements up.
    if run.polled:
        futures = [job.future for job in [*run.pending, *run.background]]
        done, _ = wait(futures, POLL if run.bars else POLL_PATIENCE, FIRST_COMPLETED)
        if done and run is _run():
            st.rerun()
    run.polled = True
