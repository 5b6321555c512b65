"""What a Dask cluster costs on one machine.

    uv run --all-groups python benchmarks/cluster.py

The cluster is two one-thread worker processes on loopback; one machine is two threads.
"""

import logging
from collections.abc import Callable

import numpy as np
from distributed import Client, LocalCluster

import sgnslab as sl
from race import timed
from sgnslab._kernels.passes import loss_and_gradient
from sgnslab.cluster.passes import cluster_pass
from sgnslab.solvers._shared.smooth import sgns_tile_loss

WORKERS = 2
SIZES = [(500, 10), (3000, 50), (10_000, 100)]


def seconds(
    work: Callable[..., object], *args: object, repeats: int = 5, **options: object
) -> float:
    """The median time, after one run that may compile."""
    work(*args, **options)
    return timed(lambda: work(*args, **options), repeats)[1]


def main() -> None:
    corpus = sl.load_sample("sotu")
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=WORKERS, silence_logs=logging.ERROR, **options) as cluster:
        client = Client(cluster)
        print("| words | dimensions | one machine, s | cluster, s | GFLOP | MB of factors |")
        print("|---|---|---|---|---|---|")
        for size, dim in SIZES:
            cells = sl.Cells(sl.count(corpus, max_vocab=size, min_count=1))
            W, C = np.random.default_rng(0).normal(0, 0.1, (2, size, dim)).astype(np.float32)
            here = seconds(loss_and_gradient, sgns_tile_loss(cells), W, C, WORKERS)
            blocks = cells.counts.blocks_on(client)
            there = seconds(cluster_pass(blocks, cells.k_n_w, cells.noise), W, C)
            work = f"{6e-9 * size**2 * dim:.3g} | {8e-6 * size * dim:.2g}"
            print(f"| {size:,} | {dim} | {here:.3f} | {there:.3f} | {work} |", flush=True)

        def whole(**where: object) -> None:
            sl.fit(sl.Cells(sl.count(corpus, **where)), **where)

        here, there = seconds(whole, repeats=1), seconds(whole, repeats=1, client=client)
        print(f"\nCount and fit at the defaults: {here:.1f} s, and {there:.1f} s on the cluster.")
        client.close()


if __name__ == "__main__":
    main()
