"""What word2vec does: two tables of vectors, and “real pair or noise?”."""

import numpy as np

from sgnslab import paper
from sgnslab._arrays import Floats
from sgnslab.views import charts, palette
from sgnslab.views.data import COLORS, Data
from sgnslab_explorer.lesson.prose import fixed, quoted, trend
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "What word2vec does", "Two tables", "word"
TIE = 0.02  # between two scores, or two cosines
SHOWN = 4  # numbers of each vector
LONGEST_BAR = 3.3  # where a number takes 1


def scene(lesson: Lesson) -> Scene:
    word, model = lesson.word, lesson.model
    contexts = lesson.cells.words
    scores = paper.sigmoid(model.fitted(lesson.rows([word]))[0])
    seen = lesson.row_of(word).n_wc > 0
    low, high = np.argmin(np.where(seen, scores, 2)), np.argmax(np.where(seen, -1, scores))
    # The caption speaks of all contexts, so the two that it names need a row.
    words = list(dict.fromkeys([*lesson.words, word, contexts[low], contexts[high]]))
    rows = lesson.rows(words)
    prose = [
        "**word2vec** gives each word two **vectors**, which are short lists of numbers: $v_w$ for "
        "the word itself, and $v_c$ for when it is another word's neighbour, or **context**.",
        r"They learn to answer one question: is this pair from the text, or made up? Their dot "
        r"product is $\theta = v_w \cdot v_c$, and the **sigmoid** $\sigma(\theta)$ turns that "
        "into a score from 0 to 1.",
    ]
    view = charts.figures("single", charts=[_tables(lesson, words, scores[rows], seen[rows])])
    caption = _caption(lesson, scores, seen, int(low), int(high)) + lesson.on_the_rest(words)
    return Scene(prose, caption, _question(lesson), view)


def _caption(lesson: Lesson, scores: Floats, seen: np.ndarray, low: int, high: int) -> str:
    """`low` is the seen context with the lowest score, and `high` the unseen with the highest."""
    word, words = lesson.word, lesson.cells.words
    if seen.all():
        return f"Every context occurs near {quoted(word)}."
    if scores[low] > scores[high] + TIE:
        return f"Every context that occurs near {quoted(word)} outscores every one that does not."
    overlap = trend(scores[high], scores[low], TIE) < 0
    return (
        f"Contexts that occur near {quoted(word)} score {fixed(scores[seen].mean())} on average, "
        f"and the others {fixed(scores[~seen].mean())}. The lowest of the first kind is "
        f"{quoted(words[low])}, at {fixed(scores[low])}, and the highest of the others is "
        f"{quoted(words[high])}, at {fixed(scores[high])}."
    ) + overlap * " The two overlap, because a few numbers cannot fit every pair."


def _question(lesson: Lesson) -> Question:
    word, words = lesson.word, lesson.cells.words
    cosines = lesson.model.cosines(lesson.rows([word]))[0]
    ranked = {words[w]: cosines[w] for w in np.argsort(-cosines, kind="stable") if words[w] != word}
    (twin, best), *others = ranked.items()
    beaten = [other for other, cosine in others if cosine < best - TIE]
    rivals = {*beaten[-1:], *({lesson.partner()} & set(beaten))}
    none = "None is much like it"
    meaning = "The **cosine** of two vectors is 1 if they point the same way."
    if best < 0.5:
        right, because = none, f"The nearest, {quoted(twin)}, has only {fixed(best)}."
    else:
        meet = "" if lesson.row_of(word, [twin]).n_wc[0] else ", though the two never meet"
        right, because = f"“{twin}”", f"For {quoted(twin)} it is {fixed(best)}{meet}."
    choices = [*(f"“{each}”" for each in sorted({twin, *rivals})), none]
    text = f"Whose word vector is most like that of {quoted(word)}?"
    return Question(text, choices, right, f"{meaning} {because}")


def _tables(lesson: Lesson, words: list[str], scores: Floats, seen: np.ndarray) -> Data:
    """W, C and the scores, side by side on one axis."""
    W, C = (factor[lesson.rows(words), :SHOWN] for factor in lesson.model.factors)
    reach, marks = max(np.abs([W, C]).max(), 1e-6), []
    for left, table in (0, W), (4.3, C):
        rows, columns = (each.ravel() for each in np.indices(table.shape))
        colors = charts.shades(palette.SIGNED_SCALE, 0.5 + 0.5 * table / reach)
        look: Data = {"colors": colors, "labels": [fixed(v, 1) for v in table.flat], "hollow": True}
        marks.append(charts.mark("bars", "", rows, left + columns, left + columns + 0.94, **look))
    w = words.index(lesson.word)
    right = W.shape[1] - 0.06
    corners = [0, right, right, 0, 0], w + np.array([-1, -1, 1, 1, -1]) * 0.47
    marks.append(charts.mark("line", COLORS["chosen"], *corners))
    legend = [["occurs near it", COLORS["real"]], ["never does", COLORS["negative"]]]
    look = {"colors": [legend[not met][1] for met in seen], "labels": [*map(fixed, scores)]}
    ends = 8.6 + LONGEST_BAR * scores
    marks.append(charts.mark("bars", "", range(len(words)), 8.6, ends, **look))
    part = "" if lesson.model.word_vectors.shape[1] <= SHOWN else f", first {SHOWN}"
    names = [[2, f"as a word{part}"], [6.3, "as a context"], [10.3, f"score with “{lesson.word}”"]]
    across = {"range": [0, 12], "names": names}
    return charts.chart("tables", "", across, charts.rows(words), marks, legend=legend)
