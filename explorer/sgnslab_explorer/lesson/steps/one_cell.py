"""One cell's loss, which is lowest at PMI − log k."""

from sgnslab.views import playgrounds
from sgnslab_explorer.lesson.prose import quoted
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "What one cell wants", "One cell's loss", ""
CHOICES = ["Left, by log 2", "Right, by log 2", "It halves", "It stays"]


def scene(lesson: Lesson) -> Scene:
    word, context = lesson.word, lesson.partner()
    cell = lesson.row_of(word, [context])
    prose = [
        r"The model says that a cell's coin lands heads with the chance $\sigma(\theta)$. The "
        r"**loss** says how badly that fits: each head costs $-\log\sigma(\theta)$, and each tail "
        r"costs $-\log(1 - \sigma(\theta))$.",
        r"The loss is lowest at the coin's **log odds**, $\theta = \log(n / m)$. Levy and Goldberg "
        r"saw that this is $\text{PMI} - \log k$, where **PMI** is the log of how many times more "
        "often two words meet than they would by chance.",
    ]
    question = Question(
        "Take a pair that does occur, and double $m$, as doubling $k$ does. Where does the lowest "
        "point go?",
        CHOICES,
        CHOICES[0],
        r"For any $n$ above 0, $\log(n / 2m) = \log(n / m) - \log 2$. So $k$ moves every seen cell "
        "by the same amount.",
    )
    caption = (
        f"Drag the red dot, and move n and m. They start at the cell {quoted(word)}, "
        f"{quoted(context)}."
    )
    view = playgrounds.cell_loss(cell.n_wc[0], cell.negatives[0], with_ridge=False)
    return Scene(prose, caption, question, view, under=85)
