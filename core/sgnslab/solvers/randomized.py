"""The truncated SVD of SPPMI, split evenly between words and contexts: W = U√Σ, C = V√Σ."""

from collections.abc import Iterator

import numpy as np

from sgnslab._kernels.truncated_svd import singular_factors, sparse_products
from sgnslab.objectives.svd import sppmi_matrix
from sgnslab.solvers._shared.task import Iterate, Solver, Task


def _run(task: Task) -> Iterator[Iterate]:
    sppmi = sppmi_matrix(task.cells)
    total = float(np.square(sppmi.data, dtype=np.float64).sum())
    extra = max(14, task.dim // 2)
    products = sparse_products(sppmi, task.threads)
    for U, singular, V in singular_factors(products, task.dim, extra, task.seed):
        # The fit is a projection, so by Pythagoras the loss is what the singular values leave.
        loss = max(total - float(np.square(singular, dtype=np.float64).sum()), 0.0)
        yield Iterate(U * np.sqrt(singular), V * np.sqrt(singular), loss)


SVD_RANDOMIZED = Solver(_run, tol=3e-4, refits=False)
