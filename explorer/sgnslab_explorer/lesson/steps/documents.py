"""A third factor gives each document a vector."""

from dataclasses import replace

import pandas as pd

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
    if text.sentences:  # a document's name is cut short, so lines go by number and are put back
        fitted = replace(fitted, metadata=pd.DataFrame({"line": list(map(str, fitted.documents))}))
    followed = follow_word(fitted, word, rows=8, n=3, unused=bool(text.sentences))["contexts"]
    if text.sentences:
        lines = {str(d): " ".join(tokens) for d, tokens in enumerate(text.corpus.documents())}
        followed = followed.rename(index=lines)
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
        "The model puts them in order, and up to three are listed."
    )
    if len(followed) < len(fitted.documents):
        caption += f" The table has {len(followed)} of the {len(fitted.documents):,} documents."
    if followed.nunique() == 1 < len(followed):
        caption += (
            " Every list is the same: the documents give the word too little reason to differ."
        )
    low, high = fixed(fitted.document_vectors.min()), fixed(fitted.document_vectors.max())
    question = Question(
        "Which $v_d$ gives back plain word2vec?",
        CHOICES,
        CHOICES[0],
        "Multiplying by ones changes nothing. So the fit starts there, and here its numbers end "
        + (f"at {low}." if low == high else f"between {low} and {high}."),
    )
    return Scene(prose, caption, question, table=table)
