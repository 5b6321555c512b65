"""Methods side by side on the same counts, one question at a time."""

from sgnslab_explorer.app.messages import needs_text
from sgnslab_explorer.app.pages.compare import (
    dimension,
    glove,
    negatives,
    objectives,
    optimum,
    solvers,
    weighting,
    zeros,
)
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.panels.present_fit import ready_cells
from sgnslab_explorer.app.state import params, url

QUESTIONS = {
    "objectives": ("Objectives", objectives.show),
    "solvers": ("Solvers", solvers.show),
    "zeros": ("Zeros", zeros.show),
    "k": ("k", negatives.show),
    "dimension": ("Dimension", dimension.show),
    "glove": ("Against GloVe", glove.show),
    "weights": ("Weights on and off", weighting.show),
    "optimum": ("Short of the optimum", optimum.show),
}
NEED_TEXT = ("dimension", "glove", "weights")  # for its documents, passages or word tests
QUESTION = url.choice("question", QUESTIONS, "objectives")


def show() -> None:
    settings = params.settings()
    hidden = () if settings.has_text else NEED_TEXT
    if QUESTION.get() in hidden:
        QUESTION.drop(needs_text(f"The question “{QUESTIONS[QUESTION.get()][0]}”"))
    titles = {name: title for name, (title, _) in QUESTIONS.items() if name not in hidden}
    switch("Question", titles, QUESTION)
    if (cells := ready_cells(settings)) is not None:
        QUESTIONS[QUESTION.get()][1](settings, cells)
