"""A pair that never occurs wants θ = −∞, and a ridge stops it."""

from sgnslab.diagnostics.checks import unseen_share
from sgnslab.views import playgrounds
from sgnslab_explorer.lesson.prose import percent
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "An empty cell wants too much", "The ridge", ""
CHOICES = ["At 0", "At −log k", "There is none"]


def scene(lesson: Lesson) -> Scene:
    unseen = unseen_share(lesson.cells)
    here = f"Here {percent(unseen)} of the cells are empty." if unseen else "This text has none."
    prose = [
        f"A pair that never occurs leaves its cell empty, with $n = 0$. {here} Its coin has only "
        r"come up tails, so a lower $\theta$ always fits it better, and vectors could "
        r"grow for ever.",
        r"A **ridge** stops that. It adds $\lambda / 2$ times each vector's squared length to the "
        r"loss, which costs one lone cell $\lambda$ times the size of $\theta$. word2vec itself "
        r"has no ridge. It simply stops after a few passes.",
    ]
    question = Question(
        r"With $n = 0$ and no ridge, where is the best $\theta$?",
        CHOICES,
        CHOICES[2],
        r"The loss falls all the way to $\theta$ = −∞. Any ridge, however weak, gives it a "
        "lowest point. So sgnslab, which solves exactly, adds a small one.",
    )
    caption = "Drag the red dot to the left, and watch the loss. Then raise the ridge."
    return Scene(prose, caption, question, playgrounds.cell_loss(0, 2, with_ridge=True), under=85)
