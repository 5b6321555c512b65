"""Logistic PCA by itself, on a table that is not about words."""

from sgnslab.views import playgrounds
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "Logistic PCA, with no words at all", "A yes/no table", "labels"
IS_QUICK = True
TABLE = [
    [1, 1, 1, 0, 0, 0],
    [1, 1, 1, 0, 0, 0],
    [0, 0, 1, 1, 1, 0],
    [0, 0, 1, 1, 1, 0],
    [0, 0, 0, 1, 1, 1],
    [1, 0, 0, 0, 1, 1],
]
# The rows, the columns, and what each is.
LABELS = {
    "animals": (
        "duck goose otter seal cat bat",
        "flies feathers swims whiskers fur nocturnal",
        "animal trait",
    ),
    "words": ("king queen dog cat owl bat", "rules speaks eats bites hunts flies", "word context"),
}
CHOICES = ["Only that cell's", "Only its row's", "Other rows' too"]


def scene(lesson: Lesson) -> Scene:
    rows, columns, kinds = (names.split() for names in LABELS[lesson.chosen.labels])
    prose = [
        "Principal component analysis, or **PCA**, rebuilds a table from a short vector for each "
        "row and each column. Each cell is the product of its two.",
        r"A table of yes and no needs chances, so **logistic PCA** passes each product through "
        r"$\sigma$, and scores it as one toss of a coin.",
        "Now label the same table with words and contexts. Nothing else changes. That is word2vec, "
        "except that its coins are tossed unequal numbers of times.",
    ]
    question = Question(
        "Flip one cell. Whose fitted values can change?",
        CHOICES,
        CHOICES[2],
        "Its row's vector moves, and so does its column's, which every row shares. That sharing is "
        "how a PCA generalises.",
    )
    caption = "Click a cell of the table to flip it. The fit follows."
    view = playgrounds.yes_or_no(TABLE, rows, columns, kinds)
    return Scene(prose, caption, question, view, source="A made-up table")
