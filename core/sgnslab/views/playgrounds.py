"""What the views that the browser works out by itself are sent: the playground, and one cell."""

from collections.abc import Sequence
from dataclasses import replace

from sgnslab.views import charts, palette
from sgnslab.views.data import COLORS, Data, control
from sgnslab.views.scales import Scale
from sgnslab.views.wording import WORDS as COMMON_WORDS

MOST_CHARACTERS, LARGEST_K, LARGEST_WINDOW = 1500, 16, 5
RIDGES = [0.0, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0]
START: Data = {"k": 2, "window": 3, "ridge": 0.1, "weighted": True, "update": "whole"}
CONTROLS = {
    "update": control(
        "choice",
        "update",
        "Each step follows",
        ["whole", "sampled"],
        "word2vec itself draws one real pair and k negatives at a time, and has no ridge.",
        labels=["All cells", "One pair"],
    ),
    "k": control("slider", "k", "k", range(1, LARGEST_K + 1), "Negatives for each real pair."),
    "window": control("slider", "window", "Window", range(1, LARGEST_WINDOW + 1)),
    "ridge": control("slider", "ridge", "Ridge λ", RIDGES, "A pull on every vector toward zero."),
    "weighted": control(
        "choice",
        "weighted",
        "Weights",
        [True, False],
        "Off gives every cell the mean weight.",
        labels=["On", "Off"],
    ),
}
INVITATION = (
    "This is word2vec with two numbers in each vector. Drag any point, and then press Play: each "
    "vector follows the sum of its pulls."
)
THINGS_TO_TRY = [
    "Click a word to see what pulls on it.",
    "Drag a word far away while it plays, and watch the loss fall toward the dashed line.",
    "Set the ridge to 0, and watch the vectors grow.",
    "Choose “One pair” and press Step, to see word2vec's own update. Then press Average.",
    "Add a sentence of your own.",
]
WORDS = COMMON_WORDS | {
    "play": "Play",
    "pause": "Pause",
    "step": "Step",
    "restart": "Restart",
    "sentences": "Your sentences, one on each line",
    "no_pairs": "There are no pairs yet. Type a sentence of at least two words.",
    "too_many": "These sentences have {all} different words. Only the commonest {most} are used.",
    "arrow_scale": ", with pulls drawn × {times}",
    "loss_now": "Loss {loss} + ridge {ridge}",
    "loss_best": "lowest found: {loss} + {ridge}",
    "two_sides": "The words are all on one side and the contexts on the other. With no biases, "
    "one of the two dimensions is spent on the constant in θ, which is negative.",
    "steps": "steps",
    "pulls_on_W": "Pulls on the word “{word}”: weight × (x − σ(θ)) × context vector",
    "pulls_on_C": "Pulls on the context “{word}”: weight × (x − σ(θ)) × word vector",
    "the_rest": "{n} others",
    "the_ridge": "the ridge",
    "the_sum": "their sum",
    "next_update": "The next update to “{word}”: (label − σ(θ)) × context vector",
    "drawn_real": "real: {word}",
    "drawn_negative": "negative: {word}",
    "at_rate": "the step is {rate} of this",
    "average": "Average",
    "average_hint": "Hold the vectors still, and average many of word2vec's updates",
    "held_still": "The mean update to “{word}”, with every vector held still",
    "mean_update": "{draws} draws",
    "over_pairs": "all cells / |D|",
    "cost_real": "real pairs' loss",
    "cost_negatives": "negatives' loss",
    "cost_ridge": "ridge",
    "cost_all": "their sum",
    "lowest": "lowest",
    "at_theta": "At θ = {theta}, σ(θ) is {chance} and the loss is {loss}.",
    "best_seen": "It is lowest at θ = log({n} / {m}) = {best}, where σ(θ) is the response, {x}.",
    "best_unseen": "With n = 0 it has no lowest point: it keeps falling as θ goes to −∞.",
    "best_ridge": "With the ridge, it is lowest at θ = {best}.",
}
_AXIS = {"range": [-2, 2]}
_MISSED = Scale("residual x − σ(θ)", palette.SIGNED_SCALE, -0.5, 0.5)


def playground(height: int) -> Data:
    """The whole playground. Its host keeps the sentences and the controls' values."""
    observed = charts.matrix("observed", "Responses x", replace(charts.SHARES, label="response x"))
    shown = _trained("play", [observed, _rebuilt(), _missed()], ["word", "context"], with_loss=True)
    return shown | {
        "height": height,
        "words": WORDS,
        "controls": list(CONTROLS.values()),
        "offers": ["text", *START],
        "details": {"editable": True, "longest": MOST_CHARACTERS},
    }


def small_playground(text: str, k: int, window: int, word: str) -> Data:
    """The playground in a step of the lesson. It keeps its own state."""
    return _trained("play", [_missed()], ["word", "context"], with_loss=True) | {
        "controls": [CONTROLS["update"], CONTROLS["ridge"]],
        "own": START | {"text": text, "k": k, "window": window, "word": word},
        "details": {"longest": MOST_CHARACTERS},
    }


def yes_or_no(
    x: Sequence[Sequence[int]], rows: Sequence[str], columns: Sequence[str], kinds: Sequence[str]
) -> Data:
    """A square table whose cells can be flipped, with its logistic PCA. `kinds` name its sides."""
    table = charts.matrix("observed", "The table: 1 is yes", replace(charts.SHARES, label="answer"))
    return _trained("flip", [table, _rebuilt()], kinds, with_loss=False) | {
        "own": {"ridge": 0.2},
        "details": {"table": {"x": x, "rows": rows, "columns": columns}},
    }


def cell_loss(n: float, m: float, *, with_ridge: bool) -> Data:
    """The loss of a cell with `n` real pairs and `m` negatives, which sliders can change."""
    unit = max(float(f"{max(n, m) / 4:.1g}"), 1)
    n, m = round(n), float(f"{m:.3g}")
    controls = [
        control("slider", "n", "n, real pairs", sorted({n, *(unit * i for i in range(9))})),
        control("slider", "m", "m, negatives", sorted({m, *(unit * i / 4 for i in range(1, 33))})),
    ]
    top = {"range": [0, 8 * (unit if not with_ridge else max(m, 0.5) / 2)], "label": "loss"}
    return charts.figures("single", charts=[charts.chart("loss", "", _AXIS, top)]) | {
        "kind": "cell_loss",
        "controls": [*controls, CONTROLS["ridge"]] if with_ridge else controls,
        "own": {"n": n, "m": m, "theta": -1.5, "ridge": 0},
    }


def _rebuilt() -> Data:
    return charts.matrix("rebuilt", "Fitted σ(θ)", replace(charts.SHARES, label="fitted σ(θ)"))


def _missed() -> Data:
    return charts.matrix("missed", "Residuals x − σ(θ)", _MISSED)


def _trained(layout: str, matrices: list[Data], kinds: Sequence[str], *, with_loss: bool) -> Data:
    legend = list(zip(kinds, ["ink", COLORS["context"]], strict=True))
    plane = charts.chart("vectors", "Vectors", _AXIS, _AXIS, equal=True, legend=legend)
    shown = [plane, charts.chart("loss", "", _AXIS, _AXIS)] if with_loss else [plane]
    return charts.figures(layout, charts=shown, matrices=matrices) | {"kind": "playground"}
