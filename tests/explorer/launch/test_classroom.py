"""Many visitors on one server: bounded work, contained failures, and who may connect."""

import asyncio
import contextlib
import gc
import socket
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

import sgnslab as sl
from processes import free_port, running_explorer, umap_workers
from sgnslab.projection.vectors import Vectors
from sgnslab_explorer import jobs, launch
from sgnslab_explorer.compute import umap_worker
from sgnslab_explorer.jobs import table
from sgnslab_explorer.jobs.semaphore import Turns
from visiting import visiting

from .test_jobs import after, eventually, table, until, zeros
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
    assert all(isinstance(job.future.exception(30), table.Stopped) for job in asked)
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
    bound = table.IN_USE * room.cache_bytes
    eventually(lambda: room.cache_bytes < sum(z.size for z in room.results().values()) <= bound)


def test_visitors_who_have_left_leave_no_lease(room):
    for visitor in range(100):
        job = room.request(zeros("shared", 1), visitor, seconds=0)
    assert len(job.leases) == 1


def test_an_open_page_does_not_keep_an_evicted_result_alive(room, monkeypatch):
    monkeypatch.setattr("sgnslab_explorer.panels.waiting.TABLE", room)
    page = run_page("Map")
    model = next(weakref.ref(v) for v in room.results().values() if isinstance(v, sl.Model))
    room._jobs.clear()
    gc.collect()
    assert model() is None and page.get("plotly_chart")


def test_a_layout_that_nobody_wants_never_reaches_umap(room, monkeypatch):
    sent, vectors = [], Vectors(list("abcdef"), np.eye(6))
    monkeypatch.setattr(umap_worker, "_layout", lambda *request: sent.append(request))
    monkeypatch.setattr(umap_worker, "_asking", Turns(1, 1))
    umap_worker._asking.take("another map", 0, lambda: None)
    job = room.request(jobs.stage("Mapping")(lambda: umap_worker.project(vectors))(), "visitor")
    eventually(lambda: job.progress.text == "Laying out the map: waiting for its turn")
    job.release("visitor")
    umap_worker._asking.leave("another map")
    assert isinstance(job.future.exception(30), table.Stopped) and sent == []


@pytest.mark.parametrize(
    ("error", "message"), [(MemoryError, "out of memory"), (OSError, "failed unexpectedly")]
)
def test_a_failed_fit_is_a_message_and_leaves_earlier_work(room, monkeypatch, error, message):
    def fail(*_, **__):
        raise error("/private/path")

    monkeypatch.setattr("sgnslab_explorer.panels.waiting.TABLE", room)
    page = run_page("Map")
    before = page.get("plotly_chart")[0].proto.spec
    monkeypatch.setattr(sl, "fit", fail)
    page.slider(key="widget_k").set_value(2)
    eventually(lambda: page.run().warning)
    assert message in page.warning[0].value and "private" not in page.warning[0].value
    assert not page.exception
    page.slider(key="widget_k").set_value(1).run()
    assert page.get("plotly_chart")[0].proto.spec == before


def test_a_busy_port_is_refused_if_it_was_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with pytest.raises(sl.InputError, match=f"port {busy}"):
            launch.serve(port=busy)


def ports_of(pid):
    family = [psutil.Process(pid), *psutil.Process(pid).children()]  # Windows adds a launcher
    found = [connection for each in family for connection in each.net_connections()]
    return [each.laddr for each in found if each.status == psutil.CONN_LISTEN]


def test_servers_that_start_together_each_announce_their_own_address():
    with contextlib.ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        servers = list(pool.map(stack.enter_context, [running_explorer(), running_explorer()]))
        assert len({address for address, _ in servers}) == 2
        for address, server in servers:
            assert [f"http://{ip}:{port}" for ip, port in ports_of(server.pid)] == [address]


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


@pytest.fixture(scope="module")
def served_by_streamlit(tmp_path_factory):
    """`streamlit run app.py`, from another folder than the clone's."""
    port, script = free_port(), Path(__file__).parents[2] / "app.py"
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path_factory.mktemp("elsewhere")) as server:
        try:
            eventually(lambda: ports_of(server.pid))
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.kill()


@pytest.mark.parametrize("way", ["served", "served_by_streamlit"])
def test_either_way_the_server_is_private_themed_and_offers_no_raw_csv(request, way):
    async def told(visitor):
        await visitor.run_once()
        return visitor.session

    address, server = request.getfixturevalue(way)
    session = visit_with(address, "corpus=tiny&map=pca", told)
    assert [ip for ip, _ in ports_of(server.pid)] == ["127.0.0.1"]
    assert session.config.disable_data_export and not session.config.gather_usage_stats
    assert session.custom_theme.light.primary_color == "#0072B2"


def test_a_link_cannot_name_a_file_as_its_corpus(tmp_path):
    (tmp_path / "own.txt").write_text("otters eat clams\n" * 50)
    page = run_page("Matrices", corpus=str(tmp_path / "own.txt"), max_vocab="50")
    assert "not valid" in page.session_state["notices"][0]
    assert "corpus" not in page.session_state["query"]


def test_a_running_server_replaces_a_killed_umap_worker(served):
    address, server = served
    eventually(lambda: umap_workers(server.pid))
    (killed,) = umap_workers(server.pid)
    killed.kill()
    assert "**UMAP** of" in texts_at(address, "corpus=tiny&seed=4321")
    assert [child.pid != killed.pid for child in umap_workers(server.pid)] == [True]


def test_a_late_poll_cannot_pass_for_one_of_the_next_run():
    async def polls(visitor):
        names = []
        for _ in range(4):
            await visitor.run_once()
            names.append(visitor.poll.fragment_id)
        return names

    slow_fit = "solver=sampled&dim=300&k=50"  # it runs on, so it gets a server of its own
    with running_explorer() as (address, _):
        assert len(set(visit_with(address, slow_fit, polls))) == 4
