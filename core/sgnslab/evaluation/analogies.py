"""Analogies: a is to b as c is to which word?

3CosAdd picks the d with the highest cos(d, b) − cos(d, a) + cos(d, c). 3CosMul (Levy and Goldberg)
shifts cosines to [0, 1] and picks the highest cos(d, b) cos(d, c) / (cos(d, a) + ε).
"""

from collections.abc import Iterator

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab._embedding import Embedding
from sgnslab._kernels.compiling import kernel
from sgnslab.evaluation.score import Score, resampled_means
from sgnslab.evaluation.word_tests import Analogies, first_rows
from sgnslab.text.tokenizer import normalize

METHODS = ("3CosAdd", "3CosMul")
EPSILON = 0.001
FEWEST_ANSWERS = 10  # as five pairs of words alone make twenty questions
TILE_CELLS = 8_000_000  # cosines held at once


def analogies(
    model: Embedding, test: Analogies, seed: int = 0, sections: bool = False
) -> dict[str, Score]:
    """The share answered rightly by each method, of questions whose four words the model has."""
    first = first_rows(model.words)
    rows = test.rows(first)
    usable = (rows >= 0).all(axis=1)
    right = np.zeros((len(rows), len(METHODS)), bool)
    same_word = np.array([first[normalize(word)] for word in model.words])
    right[usable] = _answers(model, rows[usable, :3], same_word) == rows[usable, 3:]

    def score(method: int, asked: np.ndarray) -> Score:
        used = asked & usable
        n, total = int(used.sum()), int(asked.sum())
        if n == 0:
            return Score.missing(
                f"None of the {total:,} questions has all four words in the vocabulary."
            )
        # Questions with one answer tend to stand or fall together, so they are drawn together.
        resampled = resampled_means(right[used, method], rows[used, 3], seed)
        note = f"accuracy on {n:,} of {total:,} questions"
        found = Score(float(right[used, method].mean()), n / total, note, resampled)
        answers, of_all = (len(np.unique(test.items[some, 3])) for some in (used, asked))
        found = found.unless_few(answers, of_all, "different answers", FEWEST_ANSWERS)
        return found.unless_few(n, total, "questions")

    parts = {"": np.ones(len(rows), bool)}
    if sections:
        parts |= {f": {name}": test.sections == name for name in dict.fromkeys(test.sections)}
    return {
        f"{test.name}, {method}{part}": score(m, asked)
        for m, method in enumerate(METHODS)
        for part, asked in parts.items()
    }


def _answers(model: Embedding, questions: Integers, same_word: Integers) -> Integers:
    """Each method's answer to each (a, b, c): shape (questions, 2)."""
    answers = np.empty((len(questions), len(METHODS)), np.int64)
    for run in _runs(questions, max(3, TILE_CELLS // len(model.words))):
        words, places = np.unique(questions[run], return_inverse=True)
        cosines = np.ascontiguousarray(model.cosines(words), np.float64)
        answers[run] = _best(cosines, places, words, same_word)
    return answers


def _runs(questions: Integers, most_words: int) -> Iterator[slice]:
    """Runs of questions with few enough words between them to hold all their cosines."""
    start, words = 0, set()
    for q, question in enumerate(questions.tolist()):
        words.update(question)
        if len(words) > most_words:
            yield slice(start, q)
            start, words = q, set(question)
    if words:
        yield slice(start, len(questions))


@kernel(error_model="numpy")
def _best(cosines: Floats, places: Integers, words: Integers, same_word: Integers) -> Integers:
    """Row i of `cosines` is word `words[i]`, and `places` holds each question's three such rows.

    `same_word[d]` is the first word that is d but for case. No question's own word is its answer.
    """
    answers = np.full((len(places), 2), -1)
    for q in range(len(places)):
        a, b, c = places[q]
        to_a, to_b, to_c = cosines[a], cosines[b], cosines[c]
        best_sum = best_product = -np.inf
        for d in range(len(same_word)):
            added = to_b[d] - to_a[d] + to_c[d]
            multiplied = (1 + to_b[d]) * (1 + to_c[d]) / (1 + to_a[d] + 2 * EPSILON)
            if added > best_sum or multiplied > best_product:
                word = same_word[d]
                if word == words[a] or word == words[b] or word == words[c]:
                    continue
                if added > best_sum:
                    best_sum, answers[q, 0] = added, word
                if multiplied > best_product:
                    best_product, answers[q, 1] = multiplied, word
    return answers
