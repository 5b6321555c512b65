"""Why words that never meet end up alike."""

import numpy as np

from sgnslab._embedding import unit_rows
from sgnslab.views import charts
from sgnslab.views.data import COLORS
from sgnslab_explorer.lesson.prose import fixed, quoted, trend
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import MOST_WORDS, Lesson

TITLE, SHORT, CONTROL = "Like rows make like vectors", "Words that never meet", "word"
TIE = 0.05
CANDIDATES = 1000


def scene(lesson: Lesson) -> Scene:
    word, cells = lesson.word, lesson.cells
    row, others = lesson.row_of(word), cells.block(slice(CANDIDATES)).responses
    likeness = unit_rows(others) @ unit_rows(row.responses[None])[0]
    nearness = lesson.model.cosines(lesson.rows([word]))[0]
    ranked = [
        w for w in np.argsort(-nearness[:CANDIDATES], kind="stable") if cells.words[w] != word
    ]
    strangers = [w for w in ranked if not row.n_wc[w]]
    pool = strangers if len(strangers) > 1 else ranked
    like, unlike = pool[0], pool[-1]
    names, cosines = [cells.words[like], cells.words[unlike]], nearness[[like, unlike]]

    both = np.minimum(row.responses, others[like]) + 0.1 * (row.responses + others[unlike])
    telling = [cells.words[c] for c in np.argsort(-both, kind="stable")[:12]]
    contexts = lesson.words if len(cells.words) <= MOST_WORDS else telling
    x = cells.responses([word, *names], contexts).to_numpy()
    marks = [
        charts.mark(
            "bars",
            COLORS["real"],
            range(len(contexts)),
            1.1 * i,
            1.1 * i + each,
            labels=[fixed(v) if v else "" for v in each],
        )
        for i, each in enumerate(x)
    ]
    heads = [[1.1 * i + 0.4, f"“{name}”"] for i, name in enumerate([word, *names])]
    chart = charts.chart(
        "rows", "", {"range": [0, 3.4], "names": heads}, charts.rows(contexts), marks
    )

    prose = [
        "Nothing ever pulls two word vectors toward each other. Each is pulled only by contexts, "
        "according to its own row of responses.",
        "So two words with like rows feel like pulls, and come to rest close together, whether or "
        "not they ever meet.",
    ]
    caption = (
        f"Three words' responses. The whole row of {quoted(word)} has a cosine of "
        f"{fixed(likeness[like])} with that of {quoted(names[0])}, and of "
        f"{fixed(likeness[unlike])} with that of {quoted(names[1])}."
    )
    if len(contexts) < len(cells.words):
        caption += f" Only {len(contexts)} of the {len(cells.words):,} contexts are shown."
    lead = trend(cosines[1], cosines[0], TIE)
    moral = "That follows their rows."
    if lead != trend(likeness[unlike], likeness[like], TIE):
        moral = "Here the rows alone do not decide it: short vectors keep only their broad pattern."
    choices = [*(f"“{name}”" for name in sorted(names)), "About equal"]
    first, second = map(quoted, sorted(names))
    asked = f"Is the vector of {first} or of {second} nearer to that of {quoted(word)}?"
    if pool is strangers:
        asked = (
            f"{quoted(word)} never meets either {first} or {second}. "
            "Whose vector is nearer to its own?"
        )
    question = Question(
        asked,
        choices,
        f"“{names[lead < 0]}”" if lead else choices[2],
        f"The vectors' cosines are {fixed(cosines[0])} for {quoted(names[0])} and "
        f"{fixed(cosines[1])} for {quoted(names[1])}. {moral}",
    )
    return Scene(prose, caption, question, charts.figures("single", charts=[chart]))
