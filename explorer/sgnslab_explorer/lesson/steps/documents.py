"""A third factor gives each document a vector."""

from dataclasses import replace

from sgnslab._warnings import warnings_to
from sgnslab.documents.context_lists import follow_word
from sgnslab.errors import InputError
from sgnslab_explorer.lesson.prose import fixed, literal, quoted
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "One step further: documents", "Documents", "word"
CHOICES = ["All ones", "All zeros", "The mean word vector"]


def scene(lesson: Lesson) -> Scene:
    text, word = lesson.text, lesson.word
    if len(text.corpus) < 2:
        where = "Type a second line." if text.sentences else "Choose “A few sentences”."
        raise InputError(f"This step compares documents, and the text has only one. {where}")
    with warnings_to():  # a line of one word is left out, and has no contexts to list anyway
        fitted = text.documents(lesson.chosen.window, lesson.chosen.k)
    if text.sentences:
        openings = [
            " ".join(tokens[:6]) + " …" * (len(tokens) > 6) for tokens in text.corpus.documents()
        ]
        shown = [openings[d] for d in fitted.documents]
        fitted = replace(fitted, metadata=fitted.metadata.assign(opening=shown))
    followed = follow_word(fitted, word, rows=8, n=3, unused=bool(text.sentences))["contexts"]
    if followed.empty:
        raise InputError(f"No document has another word beside {word!r}. Choose another word.")
    table = [["**Document**", f"**Beside** {quoted(word)} **there, likeliest first**"]]
    table += [[literal(str(name)), literal(contexts)] for name, contexts in followed.items()]
    prose = [
        "A PCA need not stop at two factors. Count the pairs in each document apart, and give each "
        "document a vector $v_d$ that stretches the word's, number by number: "
        r"$\theta = (v_w \odot v_d) \cdot v_c$.",
        "The cells are still coins, but a word can now expect other company in each document.",
    ]
    caption = (
        "These contexts occur beside the word in that document, as often as the brackets say. "
        "The model puts them in order."
    )
    if followed.nunique() == 1 < len(followed):
        caption += (
            " Every list is the same: the documents give the word too little reason to differ."
        )
    D = fitted.document_vectors
    question = Question(
        "Which $v_d$ gives back plain word2vec?",
        CHOICES,
        CHOICES[0],
        "Multiplying by ones changes nothing. So the fit starts there, and here its numbers end "
        f"between {fixed(D.min())} and {fixed(D.max())}.",
    )
    return Scene(prose, caption, question, table=table)
