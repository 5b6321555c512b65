"""The server: its port, who may connect, and what it survives."""

import asyncio
import contextlib
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

import sgnslab as sl
from manual import ROOT
from processes import eventually, free_port, running_explorer, umap_workers
from sgnslab_explorer.app import launch
from sgnslab_explorer.app.launch import addresses
from visiting import visiting

pytestmark = pytest.mark.slow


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
        assert addresses.invitation(host, 80) == [
            "Give the room http://192.0.2.7:80",
            addresses.WARNING,
        ]
    assert addresses.invitation("127.0.0.1", 80) == []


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
    port, script = free_port(), ROOT / "app.py"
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


def test_a_running_server_replaces_a_killed_umap_worker(served):
    address, server = served
    eventually(lambda: umap_workers(server.pid))
    (killed,) = umap_workers(server.pid)
    killed.kill()
    assert "UMAP of 16 words" in texts_at(address, "corpus=tiny&seed=4321")
    assert [child.pid != killed.pid for child in umap_workers(server.pid)] == [True]


def test_a_late_poll_cannot_pass_for_one_of_the_next_run(served):
    async def polls(visitor):
        await visitor.run_once()
        visitor.page, names = visitor.pages["Fit"], []
        for _ in range(4):
            await visitor.run_once()
            names.append(visitor.poll.fragment_id)
        return names

    assert len(set(visit_with(served[0], "solver=sampled&dim=300&k=50", polls))) == 4
