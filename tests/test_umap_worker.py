"""The UMAP process: the library's own results, and a clean life and death."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import psutil
import pytest

from sgnslab import InputError, project
from sgnslab.projection.vectors import Vectors
from sgnslab_explorer import umap_worker
from sgnslab_explorer.umap_process import import_umap

MODEL = Vectors([f"w{i}" for i in range(200)], np.random.default_rng(0).normal(size=(200, 8)))


@pytest.fixture(scope="module", autouse=True)
def fresh_worker():
    umap_worker.stop()
    yield
    umap_worker.stop()


def test_start_returns_before_the_worker_is_warm():
    umap_worker.stop()
    umap_worker.start()
    assert not umap_worker.is_warm()
    assert umap_worker.project(MODEL, n_words=30, keep=["w199"]).index[-1] == "w199"
    assert umap_worker.is_warm()


def test_each_thread_gets_the_layout_that_the_library_gives():
    import_umap()
    with ThreadPoolExecutor(4) as pool:
        layouts = list(pool.map(lambda seed: umap_worker.project(MODEL, seed=seed), range(4)))
    for seed, layout in enumerate(layouts):
        pd.testing.assert_frame_equal(layout, project(MODEL, seed=seed))


def test_bad_input_comes_back_and_leaves_the_worker_warm():
    with pytest.raises(InputError, match="2 to 3"):
        umap_worker.project(MODEL, dims=5)
    assert umap_worker.is_warm()


def test_a_worker_that_dies_during_a_request_is_replaced(monkeypatch):
    expected = umap_worker.project(MODEL)
    doomed = umap_worker._worker
    ask = doomed.ask
    monkeypatch.setattr(doomed, "ask", lambda request: (doomed.kill(), ask(request)))
    assert umap_worker.project(MODEL).equals(expected)
    assert umap_worker._worker is not doomed


def test_a_second_death_is_an_error(monkeypatch):
    ask = umap_worker._Worker.ask
    monkeypatch.setattr(umap_worker._Worker, "ask", lambda w, request: (w.kill(), ask(w, request)))
    with pytest.raises(InputError, match="stopped twice"):
        umap_worker.project(MODEL)


def test_the_worker_ends_when_its_server_is_killed():
    script = "from sgnslab_explorer import umap_worker as w; w.start(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as server:
        server.stdout.readline()
        (worker,) = psutil.Process(server.pid).children()
        server.kill()
    _, alive = psutil.wait_procs([worker], timeout=5)
    if alive:  # slow, or ended but never collected, as in a container with no init process
        _, alive = psutil.wait_procs([w for w in alive if w.status() != "zombie"], timeout=30)
    assert not alive
