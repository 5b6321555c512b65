"""word2vec, item2vec, DeepWalk and SigLIP differ in what a pair is, and share the loss."""

import numpy as np
from scipy.special import log_expit

import sgnslab as sl
from sgnslab._arrays import Floats
from sgnslab.cells import Block
from sgnslab.views import charts, palette
from sgnslab.views.data import Data
from sgnslab.views.scales import Scale
from sgnslab_explorer.lesson.prose import amount, fixed, quoted
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "One loss, four systems", "Four systems", "system"
IS_QUICK = True
BATCH, BATCHES = 4, 50_000
K = BATCH - 1

SENTENCES = ["the cat purrs", "the dog sees the cat", "the cat sees"]
BASKETS = ["bread butter", "bread butter jam", "bread butter", "bread tea", "tea milk"]
EDGES = ["A–B", "A–C", "B–C", "C–D", "D–E"]
IMAGES = ["cat", "dog", "fox", "car", "bus"]
CAPTIONS = ["a pet", "furry", "wild", "wheels", "red"]
CAPTIONED = [
    [30, 18, 3, 1, 2],
    [36, 12, 2, 1, 2],
    [1, 6, 14, 1, 7],
    [1, 1, 2, 25, 11],
    [1, 1, 1, 10, 8],
]
PAIRS = {
    "word2vec": "In **word2vec** a pair is two words near each other. Here they are side by side "
    f"in {', '.join(map(quoted, SENTENCES))}.",
    "item2vec": "In **item2vec** a pair is two items in one shopping basket. Here the baskets are "
    f"{', '.join(map(quoted, BASKETS))}.",
    "DeepWalk": "In **DeepWalk** a pair is two nodes near each other on a random walk. Here they "
    f"are up to two steps apart, along the edges {', '.join(EDGES)}. "
    "The counts are expected values, so no walk was drawn.",
    "SigLIP": "In **SigLIP** a pair is an image, in the rows, and its caption, in the columns. "
    f"The other captions in a batch are the negatives, so $k = {K}$ for a batch of {BATCH}.",
}
CHOICES = ["The sigmoid loss", "The softmax loss", "Both"]


def scene(lesson: Lesson) -> Scene:
    system = lesson.chosen.system
    cells = sl.Cells(counts_of(system), k=K, smoothing=1)
    block = cells.block(slice(None))
    prose = [
        "The loss needs no text, only a table that counts pairs. Four well-known systems differ "
        "in what they call a pair.",
        PAIRS[system],
    ]
    if system == "SigLIP":
        theta = block.shifted_pmi
        by_cells = np.sum(block.weights * (np.logaddexp(0, theta) - block.responses * theta))
        logits = batch_logits(block.n_wc, theta)
        caption = (
            rf"At the best $\theta$, {BATCHES:,} random batches had a mean loss of "
            f"{fixed(sigmoid_loss(logits), 3)} for each image. The weighted logistic loss of these "
            f"tables is {fixed(by_cells / block.n_wc.sum(), 3)} for each pair."
        )
        question = _on_softmax(block)
    else:
        caption = "Only the counts depend on the system. The other three tables follow from them."
        caption += " Grey cells are at −∞." * bool((block.n_wc == 0).any())
        question = _on_best_pair(cells.counts, block)
    view = _heatmaps(cells.counts, block)
    return Scene(prose, caption, question, view, source=f"A made-up example, k = {K}")


def counts_of(system: str) -> sl.Counts:
    if system == "word2vec":
        corpus = sl.Corpus.from_tokens([each.split() for each in SENTENCES])
        return sl.count(corpus, window=1, subsample=None)
    if system == "item2vec":
        return sl.count_baskets([each.split() for each in BASKETS])
    if system == "DeepWalk":
        sources, targets = zip(*(edge.split("–") for edge in EDGES), strict=True)
        return sl.count_walks(sources, targets, window=2)
    return sl.Counts.from_matrix(np.array(CAPTIONED), words=IMAGES, contexts=CAPTIONS)


def batch_logits(n: Floats, theta: Floats) -> Floats:
    """For random batches of pairs, θ of each image with each caption: BATCHES × BATCH × BATCH."""
    drawn = np.random.default_rng(0).choice(n.size, (BATCHES, BATCH), p=n.ravel() / n.sum())
    images, captions = np.unravel_index(drawn, n.shape)
    return theta[images[:, :, None], captions[:, None, :]]


def sigmoid_loss(logits: Floats) -> float:
    """SigLIP's loss for an image: its own caption is real, and each other is a negative."""
    signs = 2 * np.eye(BATCH) - 1
    return float(-log_expit(signs * logits).sum(axis=2).mean())


def _on_softmax(block: Block) -> Question:
    raised = block.shifted_pmi.copy()
    raised[0] += 2
    before, after = (sigmoid_loss(batch_logits(block.n_wc, t)) for t in (block.shifted_pmi, raised))
    return Question(
        "**CLIP** picks an image's caption from the batch with a softmax. "
        rf"Add 2 to every $\theta$ in the row {quoted(IMAGES[0])}. Which loss changes?",
        CHOICES,
        CHOICES[0],
        f"It goes from {fixed(before, 3)} to {fixed(after, 3)}. A softmax sees only "
        r"differences within a row, so its best $\theta$ is PMI plus any constant for each row.",
    )


def _on_best_pair(counts: sl.Counts, block: Block) -> Question:
    """These tables are symmetric, so each pair is named once."""
    pairs = [pair for pair in zip(*np.nonzero(block.n_wc), strict=True) if pair[0] < pair[1]]
    names = {(w, c): f"{counts.words[w]} and {counts.contexts[c]}" for w, c in pairs}
    worst, *_, best = sorted(pairs, key=lambda pair: block.responses[pair])
    commonest = max(pairs, key=lambda pair: block.n_wc[pair])
    return Question(
        "Which of these pairs is furthest above chance?",
        list({names[pair] for pair in (worst, commonest, best)}),
        names[best],
        f"Its count is {amount(block.n_wc[best])}, where chance gives "
        f"{amount(block.negatives[best] / K)}. That makes its response "
        f"{fixed(block.responses[best])}, the highest of these.",
    )


def _heatmaps(counts: sl.Counts, block: Block) -> Data:
    of_counts = Scale("count", palette.COUNT_SCALE, 0, np.ceil(block.n_wc.max()))
    of_weights = Scale("weight", palette.WEIGHT_SCALE, 0, np.ceil(block.weights.max()))
    of_logits = Scale("log odds", palette.SIGNED_SCALE, -4, 4)
    shown = [
        charts.matrix("counts", "Counts", of_counts, block.n_wc),
        charts.matrix("weights", "Weights", of_weights, block.weights),
        charts.matrix("responses", "Responses", charts.SHARES, block.responses),
        charts.matrix("pmi", "Best θ: PMI − log k", of_logits, block.shifted_pmi.round(1)),
    ]
    return charts.figures("square", matrices=shown, words=counts.words, contexts=counts.contexts)
