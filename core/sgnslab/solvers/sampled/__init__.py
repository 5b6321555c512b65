"""SGNS as word2vec trains it: a step for each pair in the text, against negatives drawn at random.

An epoch meets cell (w, c) as a real pair n_wc times and as a negative k n_w P(c) times, on average.
So its steps add up to the gradient that `exact` computes, and its progress is shown by the same
loss. Two things set word2vec apart, and both can be undone: it has no ridge (pass `ridge`), and it
skips a negative that equals the pair's own context (pass `options={"skip_positive": False}`).

Unlike word2vec, it shuffles the text. Read in order, a text leaves the vectors fitted to its end.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from sgnslab._arrays import Floats
from sgnslab._checks import positive_number, true_or_false, whole_number
from sgnslab._kernels import windows
from sgnslab._kernels.linalg import squared_norm
from sgnslab._kernels.passes import loss_alone
from sgnslab._kernels.simd import LANES, padded
from sgnslab._kernels.tiles import map_threads
from sgnslab._messages import naming
from sgnslab.cells import Cells
from sgnslab.errors import InputError
from sgnslab.solvers._shared.smooth import sgns_tile_loss
from sgnslab.solvers._shared.start import logit_start
from sgnslab.solvers._shared.task import Iterate, Solver, Task
from sgnslab.solvers.sampled.skipgram import train_pairs
from sgnslab.solvers.sampled.text_draws import (
    alias_table,
    draw_contexts,
    draw_shuffled_pairs,
    random_bits,
    shuffled_pieces,
)

EPOCHS, RATE = 5, 0.025  # gensim's
LAST_RATE = 0.0001 / RATE  # as a share of the first
# By default a small corpus gets more epochs: until the fit has met either of these.
ENOUGH_PAIRS, ENOUGH_PAIRS_A_WORD = 5_000_000, 25_000
MAX_EPOCHS = 1_000_000
MAX_STEPS = 10_000
STRETCH_CONTEXTS = 2**20  # about the most that a thread draws at once
# With fewer words, threads would mostly wait for each other's rows and overwrite them.
FEWEST_SHARED_WORDS = 500


def _run(task: Task) -> Iterator[Iterate]:
    if task.cells.counts.is_table:
        raise InputError(
            "The sampled solver needs running text, and these counts are a table of pairs. "
            + naming("Leave `solver` out, or choose adagrad, which draws cells at random.")
        )
    epochs = task.options["epochs"]
    W, C = map(padded, _start(task))
    train, length = _trainer(task, W, C, epochs)
    threads = task.threads if len(W) >= FEWEST_SHARED_WORDS else 1
    stretch = _stretch_length(task.cells)
    steps = min(_step_count(task.cells, epochs), length)

    yield _measured(task, W, C)
    for first, last in pairwise(length * step // steps for step in range(steps + 1)):
        # Hogwild (Niu et al. 2011): threads write to the same vectors, with no lock.
        stretches = pairwise([*range(first, last, stretch), last])
        deque(map_threads(train, stretches, threads), maxlen=0)
        yield _measured(task, W, C)


def _trainer(
    task: Task, W: Floats, C: Floats, epochs: int
) -> tuple[Callable[[tuple[int, int]], None], int]:
    """A function that trains on a stretch of places in the text, and the places in all epochs."""
    cells, counts, options = task.cells, task.cells.counts, task.options
    first_rate = options["rate"]
    corpus, settings = counts.corpus, counts.settings
    stream, frequencies = windows.token_stream(corpus.encode(counts.words), corpus.offsets, len(W))
    stream, order = shuffled_pieces(stream, task.seed)
    kept = windows.keep_chances(frequencies, settings["subsample"])
    by_distance = windows.distance_weights(settings["window"], settings["window_weights"])
    table, shares = alias_table(cells.noise), _ridge_shares(cells, task.ridge)
    text_seed, noise_seed = np.random.SeedSequence(task.seed).generate_state(2, np.uint64)
    length, skip = epochs * len(stream), options["skip_positive"]
    lines = tuple(range(W.shape[1] // LANES))

    def rate(place: int) -> float:
        return first_rate * (1 - (1 - LAST_RATE) * place / length)

    def train(stretch: tuple[int, int]) -> None:
        first, last = stretch
        pairs = draw_shuffled_pairs(stream, order, kept, by_distance, text_seed, first, last)
        words, positives = pairs.T.copy()
        seed = np.uint64(random_bits(noise_seed, first))
        contexts, bounds = draw_contexts(positives, table, cells.k, skip, seed)
        train_pairs(W, C, lines, words, contexts, bounds, shares, (rate(first), rate(last)))

    return train, length


def _stretch_length(cells: Cells) -> int:
    """How many places a thread takes at once."""
    window = cells.counts.settings["window"]
    contexts = 2 * window * (1 + cells.k)
    if contexts > 100 * STRETCH_CONTEXTS:
        raise InputError(
            f"k = {cells.k:g} and a window of {window} need too many negatives for each token. "
            "Lower either, or use the exact solver."
        )
    return math.ceil(STRETCH_CONTEXTS / contexts)


def _default_epochs(cells: Cells) -> int:
    pairs = min(ENOUGH_PAIRS, ENOUGH_PAIRS_A_WORD * len(cells.words))
    return min(max(EPOCHS, math.ceil(pairs / cells.counts.total)), MAX_EPOCHS)


def _start(task: Task) -> tuple[Floats, Floats]:
    """The task's own start, or word2vec's: small random words, and contexts at zero."""
    if task.start is not None:
        return logit_start(task)
    shape = len(task.cells.words), task.dim
    W = np.random.default_rng(task.seed).uniform(-1, 1, shape) / task.dim
    W[task.cells.counts.n_w == 0] = 0  # no pair will ever move these
    return W, np.zeros(shape)


def _ridge_shares(cells: Cells, ridge: float) -> Floats:
    """The ridge over the number of times that an epoch moves each word, and each context."""
    counts = cells.counts
    moves = np.stack([counts.n_w, counts.n_c + cells.k * counts.total * cells.noise])
    return (ridge / np.maximum(moves, 1e-9)).astype(np.float32)


def _step_count(cells: Cells, epochs: int) -> int:
    """Enough steps to draw a curve and to stop promptly, unless their losses would cost too much.

    The loss takes V² cells, and a cell takes under a tenth as long as a context's update.
    """
    updates = epochs * cells.counts.total * (1 + cells.k)
    wanted, affordable = max(50, updates / 2e7), updates / len(cells.words) ** 2
    return int(min(wanted, max(affordable, 5), MAX_STEPS - 1))


def _measured(task: Task, padded_w: Floats, padded_c: Floats) -> Iterate:
    """A copy of the vectors, with their loss over all V² cells."""
    W, C = padded_w[:, : task.dim].copy(), padded_c[:, : task.dim].copy()
    if not max(np.abs(W).max(), np.abs(C).max()) < 1e6:
        raise InputError(
            f"The fit diverged at a rate of {task.options['rate']:g} and k = {task.cells.k:g}. "
            + naming("Lower the rate in `options`.")
            + " A lower k also helps."
        )
    loss = loss_alone(sgns_tile_loss(task.cells), W, C, task.threads)
    return Iterate(W, C, loss, task.ridge / 2 * squared_norm(W, C))


SGNS_SAMPLED = Solver(
    _run,
    max_steps=MAX_STEPS,
    tol=0,
    refits=False,
    ridge=0.0,
    options={"epochs": _default_epochs, "rate": RATE, "skip_positive": True},
    checks={
        "epochs": partial(whole_number, most=MAX_EPOCHS),
        "rate": partial(positive_number, most=1),
        "skip_positive": true_or_false,
    },
)
