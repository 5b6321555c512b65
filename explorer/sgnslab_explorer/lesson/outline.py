"""The lesson's chapters, and the controls of their steps."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from sgnslab.views.playgrounds import LARGEST_K, LARGEST_WINDOW
from sgnslab_explorer.lesson.steps import (
    analogies,
    coins,
    documents,
    low_rank,
    moving_k,
    negatives,
    never_meet,
    one_cell,
    proof,
    pulls,
    recap,
    regression,
    ridge,
    svd,
    systems,
    three_pcas,
    training,
    two_tables,
    window,
    yes_or_no,
    zeros,
)

SIDE_TRIPS = "Side trips"
# A step's number is its name in links, so it never changes.
CHAPTERS: dict[str, dict[int, ModuleType]] = {
    "I. From text to pairs": {1: two_tables, 2: window, 3: negatives},
    "II. Every cell is a coin": {4: coins, 5: one_cell, 14: ridge},
    "III. How vectors learn": {15: pulls, 16: never_meet},
    "IV. It is a PCA": {17: yes_or_no, 7: three_pcas, 8: proof, 9: low_rank, 12: recap},
    SIDE_TRIPS: {
        6: regression,
        10: training,
        11: zeros,
        18: svd,
        19: moving_k,
        20: analogies,
        21: systems,
        13: documents,
    },
}
STEPS = {number: step for steps in CHAPTERS.values() for number, step in steps.items()}

# Each control's kind, label and values. Those of "word" come from the text.
CONTROLS: dict[str, tuple[str, str, Sequence[Any]]] = {
    "k": ("slider", "k, negatives for each pair", range(1, LARGEST_K + 1)),
    "window": ("slider", "Window, on each side", range(1, LARGEST_WINDOW + 1)),
    "word": ("menu", "Word", ()),
    "dim": ("slider", "Dimension", (1, 2, 3, 4, 6, 8, 16, 50)),
    "pca": ("choice", "Method", three_pcas.PCAS),
    "vectors": ("choice", "Vectors", ("fitted", "random")),
    "start": ("slider", "Random start", range(1, training.STARTS + 1)),
    "method": ("choice", "Method", tuple(zeros.METHODS)),
    "labels": ("choice", "Label it with", tuple(yes_or_no.LABELS)),
    "analogy": ("choice", "Start from", range(1, len(analogies.ANALOGIES) + 1)),
    "system": ("choice", "System", tuple(systems.PAIRS)),
}
LABELS = {"analogy": [each.split()[0] for each in analogies.ANALOGIES]}
