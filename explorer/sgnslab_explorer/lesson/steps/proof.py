"""The paper's derivation line by line, with each line's value."""

import re

import numpy as np

from sgnslab_explorer.lesson.derivation import derivation
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "The proof takes five lines", "The proof", "vectors"
IS_QUICK = True
CHOICES = ["Yes, all five", "Only roughly", "No, they need training"]


def scene(lesson: Lesson) -> Scene:
    W, C = lesson.model.factors
    if lesson.chosen.vectors == "random":
        W, C = np.random.default_rng(0).normal(0, 0.3, (2, *W.shape))
    lines = derivation(lesson.cells, W, C)
    table = []
    for i, line in enumerate(lines):
        value = f"**{line.value:,.11g}**".replace("-", "−")
        table += [[line.why, value], [f"${'= ' * (i > 0)}{_in_two(line.tex)}$", ""]]
    prose = [
        "The first line is word2vec's **objective**, the number that its training makes as large "
        "as it can. The last line is minus the loss of a weighted logistic PCA. Each step between "
        "them only regroups the sum.",
        "This is Landgraf and Bellay's result.",
    ]
    question = Question(
        "Would the lines still agree for random vectors?",
        CHOICES,
        CHOICES[0],
        "They are one function of the vectors, so whatever is best for one is best for the other. "
        "Choose random vectors to check.",
    )
    values = [line.value for line in lines]
    gap = np.ptp(values) / abs(values[0])
    agree = f"They differ by {gap:.0e} of their size, from rounding." if gap else "They are equal."
    caption = f"Each value is summed separately, just as its line is written. {agree}"
    return Scene(prose, caption, question, table=table)


def _in_two(tex: str) -> str:
    """A browser never breaks a formula, so a narrow screen needs its two terms apart."""
    return re.sub(r"(\\theta_\{wc\}\)?) ([+-]) ", r"\1$ ${} \2 ", tex, count=1)
