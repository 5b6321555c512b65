"""Objectives of other people's, written as release 0.1.0 asked. This file runs under it too."""

from functools import partial

import numpy as np
from sgnslab.solvers.passes import TileLoss, loss_and_gradient
from sgnslab.solvers.preconditioners import by_counts
from sgnslab.solvers.task import Solver

import sgnslab as sl
from sgnslab import figures
from sgnslab.evaluation.left_out import context_ranking
from sgnslab.objectives import OBJECTIVES, Objective
from sgnslab.objectives.sgns import SGNS
from sgnslab.solvers import SOLVERS
from sgnslab.solvers.exact import descend

FLAGS = "fits_counts", "fits_responses", "models_responses", "weight_kind", "uses_k", "target_name"


class Squares:
    """Σ weight (target − θ)², which all these objectives share."""

    title = summary = formula = relation = "Squares"

    def cell_losses(self, block, theta):
        return self.weights(block) * (self.target(block) - theta) ** 2

    def null_loss(self, cells):
        return self.loss(cells, *np.zeros((2, len(cells.words), 1)))

    def default_ridge(self, cells):
        return 0.1


class LogCounts(Squares, Objective):
    """Has an option of its own, and says nothing of k."""

    target_name = "log of the count and a little"
    fits_counts = True
    weight_kind = "counts"
    options = {"little": None}  # noqa: RUF012

    def __init__(self, little=1.0):
        self.little = little

    def settled(self, options, cells):
        if (options["little"] or 1) < 0:
            raise sl.InputError("little must be positive.")
        return super().settled(options, cells) | {"little": options["little"] or 0.5}

    def variant(self, options):
        return LogCounts(options["little"])

    def target(self, block):
        return np.log(block.n_wc + self.little)

    def weights(self, block):
        return block.n_wc


class Responses(Squares, Objective):
    target_name = "x"
    fits_responses = True
    weight_kind = "equal"

    def target(self, block):
        return block.responses

    def weights(self, block):
        return np.ones_like(block.n_wc)

    def link(self, theta):
        return theta


class ClippedLogOdds(Squares, Objective):
    """Sets no flag, and has a link."""

    target_name = "clipped PMI − log k"

    def target(self, block):
        return np.clip(block.shifted_pmi, -4, 4)

    def weights(self, block):
        return block.weights

    def link(self, theta):
        return 1 / (1 + np.exp(-theta))


class PositivePMI(Squares, Objective):
    """Has no link, and sets its flags on the instance."""

    weight_kind = "capped"

    def __init__(self):
        self.target_name, self.uses_k = "PPMI", False

    def target(self, block):
        return np.maximum(block.shifted_pmi + np.log(5), 0)

    def weights(self, block):
        return np.minimum(block.weights, 1)


class SGNSOnCounts(Squares, SGNS):
    target_name = "log(1 + n)"
    fits_counts = True
    uses_k = False

    def target(self, block):
        return np.log1p(block.n_wc)

    def link(self, theta):
        return None


class SGNSWithoutLink(Squares, SGNS):
    def target(self, block):
        return np.maximum(super().target(block), -4)

    def link(self, theta):
        return None


class SGNSWithOwnLink(SGNSWithoutLink):
    def link(self, theta):
        return SGNS.link(self, theta) ** 2


KINDS = [LogCounts, Responses, ClippedLogOdds, PositivePMI]
KINDS += [SGNSOnCounts, SGNSWithoutLink, SGNSWithOwnLink]


def register(kind):
    def run(task):
        objective, cells = kind().variant(task.options), task.cells

        def kernel(tile, theta):
            block = cells.block(*tile)
            loss = objective.cell_losses(block, theta).sum()
            theta[:] = 2 * objective.weights(block) * (theta - objective.target(block))
            return loss

        one_pass = partial(loss_and_gradient, TileLoss(kernel), threads=task.threads)
        precondition = by_counts(cells.counts.n_w, cells.counts.n_c, task.ridge)
        start = np.random.default_rng(0).normal(0, 0.1, (2, len(cells.words), task.dim))
        return descend(task, one_pass, precondition, *start.astype(np.float32))

    OBJECTIVES[kind.__name__], SOLVERS[kind.__name__] = kind(), {"exact": Solver(run)}


def behaviour(kind):
    """What a registered objective's flags read, and what is fitted, scored and drawn with it."""
    cells = sl.Cells(sl.count(sl.load_sample("tiny")), smoothing=1)
    model = sl.fit(cells, objective=kind.__name__, max_steps=1000, tol=0)
    found = {flag: getattr(kind(), flag) for flag in FLAGS} | model.settings["options"]
    found["loss"] = float(model.history["loss"].iloc[-1])
    found["ranking"] = context_ranking(model, cells.counts, cells.counts)
    for quantity in "weights", "target", "fitted", "residuals":
        (drawn,) = figures.heatmap(cells, quantity, words=cells.words, model=model).data
        found[f"{quantity}: label"] = drawn.colorbar.title.text
        found[f"{quantity}: low"], found[f"{quantity}: high"] = drawn.zmin, drawn.zmax
        found[f"{quantity}: mean size"] = float(np.nanmean(np.abs(np.array(drawn.z, float))))
    return found
