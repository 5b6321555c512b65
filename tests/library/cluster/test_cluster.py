"""Counting and fitting on a real cluster of worker processes, on loopback."""

import os
import subprocess
import sys
from collections import Counter

import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster

import sgnslab as sl
from sgnslab._kernels.passes import loss_and_gradient
from sgnslab.cluster.blocks import block_plan
from sgnslab.cluster.passes import cluster_pass
from sgnslab.samples import sample_texts
from sgnslab.solvers._shared.smooth import sgns_tile_loss

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        LocalCluster(**options, dashboard_address=None, silence_logs=50) as cluster,
        Client(cluster, set_as_default=False) as connected,
    ):
        yield connected


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path, texts = tmp_path_factory.mktemp("shards"), sample_texts("planted")
    for i in range(3):
        (path / f"{i}.txt").write_text("\n".join(texts[i::3]), encoding="utf-8")
    (path / "empty.txt").write_text("")
    return path


def count_files(folder, client):
    return sl.count(folder, client=client, reading={"document": "line"})


@pytest.mark.parametrize("source", ["files", "corpus"])
def test_counts_match_one_machine(source, client, folder, planted_counts):
    corpus = planted_counts.corpus
    counts = count_files(folder, client) if source == "files" else sl.count(corpus, client=client)
    assert (counts.words, counts.settings) == (planted_counts.words, planted_counts.settings)
    np.testing.assert_allclose(counts.matrix.toarray(), planted_counts.matrix.toarray(), rtol=1e-12)


def test_a_table_that_lists_the_files_is_not_counted_as_text(client, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(f"{name} cats chase mice")
    (tmp_path / "list.csv").write_text(
        "file,title\na.txt,A very long title\nb.txt,Another long one"
    )
    assert sl.count(tmp_path, client=client).words == sl.count(sl.read_corpus(tmp_path)).words


@pytest.mark.parametrize("solver", ["exact", "alternating"])
def test_a_fit_matches_one_machine_and_gathers_nothing(solver, client, folder, planted_cells):
    counts, options = count_files(folder, client), {"solver": solver, "dim": 10, "max_steps": 6}
    there = sl.fit(sl.Cells(counts), client=client, **options)
    here = sl.fit(planted_cells, **options)
    np.testing.assert_allclose(there.history["loss"], here.history["loss"], rtol=1e-4)
    assert "matrix" not in vars(counts)
    with pytest.raises(sl.InputError, match="read on a cluster"):
        _ = counts.corpus


def test_one_pass_matches_one_machine(client, planted_cells, planted_model):
    cells, factors = planted_cells, [0.9 * factor for factor in planted_model.factors]
    there = cluster_pass(cells.counts.blocks_on(client), cells.k_n_w, cells.noise)(*factors)
    here = loss_and_gradient(sgns_tile_loss(cells), *factors)
    for found, wanted in zip(there, here, strict=True):
        np.testing.assert_allclose(found, wanted, atol=1e-6 * np.abs(wanted).max())


def test_blocks_are_dealt_evenly_to_the_workers(client):
    rows, homes = block_plan(client, 10_001)
    assert [some.stop - some.start for some in rows] == [2501, 2501, 2501, 2498]
    assert Counter(home["workers"][0] for home in homes) == dict.fromkeys(client.nthreads(), 2)


def test_the_command_trains_on_a_scheduler(client, folder, planted_cells, tmp_path):
    flags = ["--document", "line", "--max-steps", "3", "--scheduler", client.scheduler.address]
    command = [sys.executable, "-m", "sgnslab_explorer", "train", folder, "-o", tmp_path / "m.npz"]
    subprocess.run([*command, *flags], check=True, capture_output=True)
    here = sl.fit(planted_cells, max_steps=3).history["loss"]
    np.testing.assert_allclose(sl.load_model(tmp_path / "m.npz").history["loss"], here, rtol=1e-4)


def test_bad_input_names_the_cause(client, tiny_cells, tmp_path):
    with pytest.raises(sl.InputError, match="no such file"):
        sl.count(tmp_path / "missing.txt", client=client)
    with pytest.raises(sl.InputError, match="exact and alternating"):
        sl.fit(tiny_cells, objective="svd", client=client)


def test_without_the_extra_a_cluster_says_how_to_install_it(tiny_cells, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert sl.fit(tiny_cells, max_steps=1).words == tiny_cells.words
    with pytest.raises(sl.InputError, match="--extra distributed"):
        sl.fit(tiny_cells, client="tcp://127.0.0.1:8786")


def test_a_fit_survives_a_killed_worker(client, folder, planted_cells):
    counts = count_files(folder, client)
    holder = next(iter(client.who_has(counts.stored.blocks[:1]).values()))[0]
    victim = psutil.Process(client.run(os.getpid, workers=[holder])[holder])

    def kill(step):
        if step.step == 2:
            victim.kill()

    there = sl.fit(sl.Cells(counts), dim=10, max_steps=6, client=client, on_step=kill)
    here = sl.fit(planted_cells, dim=10, max_steps=6)
    assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
    np.testing.assert_allclose(there.history["loss"], here.history["loss"], rtol=1e-4)
