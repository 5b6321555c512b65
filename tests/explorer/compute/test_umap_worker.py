"""The UMAP process: the library's own results, and a clean life and death."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import psutil
import pytest

from processes import eventually, umap_workers
from sgnslab import InputError, project
from sgnslab.projection.vectors import Vectors
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.compute import umap_process, umap_worker
from sgnslab_explorer.app.jobs.queue import Queue
from sgnslab_explorer.app.jobs.table import Stopped

pytestmark = pytest.mark.slow

MODEL = Vectors([f"w{i}" for i in range(200)], np.random.default_rng(0).normal(size=(200, 8)))


@pytest.fixture(scope="module", autouse=True)
def fresh_worker():
    umap_worker.stop()
    yield
    umap_worker.stop()


def test_start_returns_before_the_worker_is_warm():
    umap_worker.stop()
    worker = umap_worker.start()
    assert not worker.warming.done()
    assert umap_worker.project(MODEL, n_words=30, keep=["w199"]).index[-1] == "w199"
    assert worker.warming.done()


def test_each_thread_gets_the_layout_that_the_library_gives():
    umap_process.import_umap()
    with ThreadPoolExecutor(4) as pool:
        layouts = list(pool.map(lambda seed: umap_worker.project(MODEL, seed=seed), range(4)))
    for seed, layout in enumerate(layouts):
        pd.testing.assert_frame_equal(layout, project(MODEL, seed=seed))


def test_bad_input_comes_back_and_leaves_the_worker_warm():
    worker = umap_worker.start()
    with pytest.raises(InputError, match="2 to 3"):
        umap_worker.project(MODEL, dims=5)
    assert umap_worker.start() is worker and worker.warming.done()


def test_a_worker_that_dies_is_replaced():
    expected = umap_worker.project(MODEL)
    others = set(umap_workers(os.getpid()))  # the browser tests' server may have one too
    doomed = psutil.Process(umap_worker.start().pool.submit(os.getpid).result())
    doomed.kill()
    assert umap_worker.project(MODEL).equals(expected)
    workers = set(umap_workers(os.getpid()))
    assert doomed not in workers and len(workers - others) == 1


def test_a_second_death_is_an_error(monkeypatch):
    def die(worker, *_):
        return worker.pool.submit(os._exit, 1).result()

    monkeypatch.setattr(umap_process, "warm", int)
    monkeypatch.setattr(umap_worker._Worker, "layout", die)
    with pytest.raises(InputError, match="stopped twice"):
        umap_worker.project(MODEL)


@pytest.mark.parametrize("killed", [True, False], ids=["killed", "exits"])
def test_a_busy_worker_ends_with_its_server(killed):
    script = (
        "import functools, time;"
        "from sgnslab_explorer.app.compute import umap_process, umap_worker;"
        "umap_process.warm = functools.partial(time.sleep, 3600);"
        "umap_worker.start(); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as server:
        try:
            server.stdout.readline()
            started = psutil.Process(server.pid).children(recursive=True)
            if not killed:
                server.stdin.write(b"\n")
                server.stdin.flush()
                assert server.wait(120) == 0
        finally:
            server.kill()
    assert started
    _, alive = psutil.wait_procs(started, timeout=5)
    if alive:  # slow, or ended but never collected, as in a container with no init process
        _, alive = psutil.wait_procs([w for w in alive if w.status() != "zombie"], timeout=30)
    assert [each for each in alive if each.status() != "zombie"] == []


def test_a_layout_that_nobody_wants_never_reaches_umap(table, monkeypatch):
    sent, vectors = [], Vectors(list("abcdef"), np.eye(6))
    monkeypatch.setattr(umap_worker, "_layout", lambda *request: sent.append(request))
    monkeypatch.setattr(umap_worker, "_queue", Queue(0))
    job = table.request(jobs.stage("Mapping")(lambda: umap_worker.project(vectors))(), "visitor")
    eventually(lambda: job.progress.text == "Mapping: waiting for its turn")
    table.release("visitor")
    umap_worker._queue.places = 1
    assert isinstance(job.future.exception(30), Stopped) and sent == []
