"""Many visitors on one server: bounded work, contained failures, and who may connect."""

import asyncio
import contextlib
import gc
import socket
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from streamlit.web import bootstrap

import sgnslab as sl
from browsing import free_port, running_explorer
from sgnslab.projection.vectors import Vectors
from sgnslab_explorer import job_table, jobs, launch, umap_worker
from sgnslab_explorer.turns import Turns
from visiting import visiting

from .test_jobs import after, eventually, table, until, zeros  # noqa: F401
from .test_pages import run_page


@pytest.fixture
def room(request):
    return request.getfixturevalue("table")


def test_a_small_job_passes_long_ones(room):
    room.turns, events = Turns(1, 3, long=0.01), [threading.Event() for _ in range(2)]
    long = [room.request(until(event), "one") for event in events]
    eventually(lambda: all(job.progress.text == "Still waiting" for job in long))
    assert room.request(zeros("small", 3), "two").future.result(30).size == 3
    assert not any(job.future.done() for job in long)
    for event in events:
        event.set()


def test_work_beyond_the_bound_says_that_it_waits_and_stops_when_unwanted(room):
    room.turns, events = Turns(2, 3, long=0), [threading.Event() for _ in range(30)]
    asked = [room.request(until(event), "visitor") for event in events]
    expected = ["Still waiting"] * 3 + ["Waiting: waiting for its turn"] * 27
    eventually(lambda: sorted(job.progress.text for job in asked) == expected)
    for job in sorted(asked, key=lambda job: not job.is_queued):
        job.release("visitor")
    assert all(isinstance(job.future.exception(30), job_table.Stopped) for job in asked)
    assert not room._jobs and not room.turns._since


def test_jobs_that_wait_for_others_share_a_single_turn(room):
    room.turns, events = Turns(1, 1), [threading.Event() for _ in range(30)]
    asked = [room.request(after(event), "visitor") for event in events]
    for event in events:
        event.set()
    assert {job.future.result(30) for job in asked} == {"DONE"}


def test_the_cache_is_bounded_while_every_result_is_held(room):
    for visitor in range(30):
        room.request(zeros(visitor, 400_000), visitor).future.result(30)
    bound = job_table.IN_USE * room.cache_bytes
    eventually(lambda: room.cache_bytes < sum(z.size for z in room.results().values()) <= bound)


def test_visitors_who_have_left_leave_no_lease(room):
    for visitor in range(100):
        job = room.request(zeros("shared", 1), visitor, seconds=0)
    assert len(job.leases) == 1


def test_an_open_page_does_not_keep_an_evicted_result_alive(room, monkeypatch):
    monkeypatch.setattr("sgnslab_explorer.waiting.TABLE", room)
    page = run_page("Map")
    model = next(weakref.ref(v) for v in room.results().values() if isinstance(v, sl.Model))
    room._jobs.clear()
    gc.collect()
    assert model() is None and page.get("plotly_chart")


def test_a_layout_that_nobody_wants_never_reaches_umap(room, monkeypatch):
    sent, vectors = [], Vectors(list("abcdef"), np.eye(6))
    monkeypatch.setattr(umap_worker, "_layout", sent.append)
    monkeypatch.setattr(umap_worker, "_asking", Turns(1, 1))
    umap_worker._asking.take("another map", 0, lambda: None)
    job = room.request(jobs.stage("Mapping")(lambda: umap_worker.project(vectors))(), "visitor")
    eventually(lambda: job.progress.text == "Laying out the map: waiting for its turn")
    job.release("visitor")
    umap_worker._asking.leave("another map")
    assert isinstance(job.future.exception(30), job_table.Stopped) and sent == []


@pytest.mark.parametrize(
    ("error", "message"), [(MemoryError, "out of memory"), (OSError, "failed unexpectedly")]
)
def test_a_failed_fit_is_a_message_and_leaves_earlier_work(room, monkeypatch, error, message):
    def fail(*_, **__):
        raise error("/private/path")

    monkeypatch.setattr("sgnslab_explorer.waiting.TABLE", room)
    page = run_page("Map")
    before = page.get("plotly_chart")[0].proto.spec
    monkeypatch.setattr(sl, "fit", fail)
    page.slider(key="widget_k").set_value(2)
    eventually(lambda: page.run().warning)
    assert message in page.warning[0].value and "private" not in page.warning[0].value
    assert not page.exception
    page.slider(key="widget_k").set_value(1).run()
    assert page.get("plotly_chart")[0].proto.spec == before


def test_a_room_gets_its_address_and_no_files_api_or_tracebacks(monkeypatch):
    options = {}
    monkeypatch.setattr(launch, "_free_port", lambda host, ports: ports[0])
    monkeypatch.setattr(launch, "_greet", lambda *_: None)
    monkeypatch.setattr(gc, "disable", lambda: None)
    monkeypatch.setattr(bootstrap, "load_config_options", lambda _: None)
    monkeypatch.setattr(bootstrap, "run", lambda *arguments: options.update(arguments[-1]))
    launch.serve(host="0.0.0.0")
    assert options["server.address"] == "0.0.0.0"
    assert options["client.showErrorDetails"] == "none"
    assert not options["server.enableStaticServing"] and not options["server.enableAgentApi"]


def test_a_busy_port_is_passed_over_unless_it_was_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy, free = taken.getsockname()[1], free_port()
        assert launch._free_port("127.0.0.1", [busy, free]) == free
        with pytest.raises(sl.InputError, match=f"port {busy}"):
            launch.serve(port=busy)


def test_the_invitation_names_an_address_that_others_can_reach(monkeypatch):
    own = [SimpleNamespace(family=socket.AF_INET, address=a) for a in ("127.0.0.1", "192.0.2.7")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"all": own})
    for host in ("0.0.0.0", "192.0.2.7"):
        assert launch._invitation(host, 80) == ["Give the room http://192.0.2.7:80", launch.WARNING]
    assert launch._invitation("127.0.0.1", 80) == []


@pytest.fixture(scope="module")
def served():
    with running_explorer() as (address, server):
        yield address, psutil.Process(server.pid)


def visit_with(address, query, act):
    async def visit():
        async with visiting(address, query) as visitor:
            return await act(visitor)

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one
        return thread.submit(asyncio.run, asyncio.wait_for(visit(), 180)).result()


def texts_at(address, query):
    async def read(visitor):
        await visitor.move()
        return "\n".join(visitor.texts())

    return visit_with(address, query, read)


def test_by_default_the_server_listens_on_loopback_alone(served):
    listening = [c for c in served[1].net_connections() if c.status == psutil.CONN_LISTEN]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]


def test_a_link_cannot_name_a_file_as_its_corpus(tmp_path):
    (tmp_path / "own.txt").write_text("otters eat clams\n" * 50)
    page = run_page("Matrices", corpus=str(tmp_path / "own.txt"), max_vocab="50")
    assert "not valid" in page.session_state["notices"][0]
    assert "corpus" not in page.session_state["query"]


def umap_workers(server):
    """Its children that run UMAP. Imports and compiling start others for a moment."""
    found = []
    for child in server.children():
        with contextlib.suppress(psutil.Error):
            found += [child] * ("umap_process" in " ".join(child.cmdline()))
    return found


def test_a_running_server_replaces_a_killed_umap_worker(served):
    address, server = served
    eventually(lambda: umap_workers(server))
    (killed,) = umap_workers(server)
    killed.kill()
    assert "**UMAP** of" in texts_at(address, "corpus=tiny&seed=4321")
    assert [child.pid != killed.pid for child in umap_workers(server)] == [True]


def test_a_late_poll_cannot_pass_for_one_of_the_next_run(served):
    async def polls(visitor):
        names = []
        for _ in range(4):
            await visitor.run_once()
            names.append(visitor.poll.fragment_id)
        return names

    slow_fit = "solver=sampled&dim=300&k=50"  # it runs on, so this test comes last
    assert len(set(visit_with(served[0], slow_fit, polls))) == 4
