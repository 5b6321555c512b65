"""Document vectors: beside gensim's Doc2Vec and two baselines, and beside their own exact fit.

    uv run python benchmarks/documents.py
    uv run python benchmarks/documents.py schools_wikipedia.jsonl.gz --label subject
    uv run python benchmarks/documents.py --contexts --by president

The first score is the share of documents whose nearest other document, by the cosine of centred
vectors, has the same label. Documents whose label no other has are not scored. Times leave out
tokenising and compiling.

`--contexts` fits by default and over every column. It scores the share of a word's four likeliest
contexts that never occur in its window, in the five groups that use the word most.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Annotated, Any

import numpy as np
import pandas as pd
import typer
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

import sgnslab as sl
from gensim_peer import LONGEST_SENTENCE
from sgnslab._embedding import unit_rows
from sgnslab._kernels.tiles import all_cores
from sgnslab.documents.context_lists import follow_word

DIM = 50


def accuracy(vectors: np.ndarray, known: pd.Series) -> float:
    unit = unit_rows(vectors - vectors.mean(axis=0))
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, -np.inf)
    same = known.to_numpy() == known.to_numpy()[cosines.argmax(axis=1)]
    return float(same[known.duplicated(keep=False)].mean())


def compare_methods(text: sl.Corpus, label: str, words: int) -> None:
    """Print a Markdown table of accuracies and times."""
    counts = sl.count(text, max_vocab=words)
    row = {word: w for w, word in enumerate(counts.words)}
    tokens = [[word for word in document if word in row] for document in text.documents()]
    sl.fit_documents(sl.Cells(sl.count(sl.load_sample("planted"))), max_steps=1)

    def tensor() -> np.ndarray:
        cells = sl.Cells(sl.count(text, max_vocab=words))
        return sl.fit_documents(cells, dim=DIM).document_vectors

    def doc2vec() -> np.ndarray:
        pieces = [
            TaggedDocument(document[first : first + LONGEST_SENTENCE], [d])
            for d, document in enumerate(tokens)
            for first in range(0, max(len(document), 1), LONGEST_SENTENCE)
        ]
        shared = {
            "sample": counts.settings["subsample"] or 0,
            "min_count": 1,
            "workers": all_cores(),
        }
        return Doc2Vec(pieces, dm=0, vector_size=DIM, epochs=10, **shared).dv.vectors

    def mean_of_words() -> np.ndarray:
        W = sl.fit(sl.Cells(sl.count(text, max_vocab=words)), dim=DIM).word_vectors
        return np.array([W[[row[w] for w in document] or [0]].mean(axis=0) for document in tokens])

    def tf_idf() -> np.ndarray:
        weights = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(tokens)
        return TruncatedSVD(DIM, random_state=0).fit_transform(weights)

    methods: dict[str, Callable[[], np.ndarray]] = {
        "`fit_documents`, with counting": tensor,
        "gensim Doc2Vec (PV-DBOW, 10 epochs)": doc2vec,
        "mean of word vectors": mean_of_words,
        "TF-IDF and SVD": tf_idf,
    }
    print(f"{len(text):,} documents, {len(row):,} words, {DIM} dimensions\n")
    print(f"| | seconds | nearest has the same {label} |\n|---|---|---|")
    for name, method in methods.items():
        began = perf_counter()
        vectors, seconds = method(), perf_counter() - began
        share = accuracy(vectors, text.metadata[label])
        print(f"| {name} | {seconds:.1f} | {share:.1%} |", flush=True)


def never_seen(fitted: sl.DocumentModel, words: list[str]) -> float:
    """The share of the model's four likeliest contexts that never occur near the word there."""
    vocabulary, missed = pd.Index(fitted.words), []
    for word in words:
        v_w, uses = fitted.word_vectors[vocabulary.get_loc(word)], fitted.uses(word)
        for group in uses[uses > 0].nlargest(5).index:
            v_d = fitted.document_vectors[fitted.documents.index(group)]
            theta = pd.Series(fitted.context_vectors @ (v_w * v_d), vocabulary)[fitted.noise > 0]
            likeliest = theta.drop(word).nlargest(4).index
            missed += list(~likeliest.isin(fitted.contexts(word, group, len(vocabulary)).index))
    return float(np.mean(missed))


def compare_columns(cells: sl.Cells, steps: list[int], show: list[str], **fitting: Any) -> None:
    """Print a Markdown table of the default fit beside the fit over every column."""
    text, size = cells.counts.corpus, len(cells.words)
    scored = cells.words[:600:2], cells.words[:: max(1, size // 300)]
    print(f"{text.n_tokens:,} tokens, {len(text):,} documents, {size:,} words\n")
    print("| steps | columns | seconds | never seen: frequent words | all words |")
    print("|---|---|---|---|---|")
    lists = []
    for max_steps in steps:
        for columns in (None, size):
            began = perf_counter()
            fitted = sl.fit_documents(cells, columns=columns, max_steps=max_steps, **fitting)
            seconds, used = perf_counter() - began, fitted.settings["columns"]
            shares = " | ".join(f"{never_seen(fitted, some):.1%}" for some in scored)
            print(f"| {max_steps} | {used:,} | {seconds:.1f} | {shares} |", flush=True)
            for word in show:
                lists.append(f"\n{word}, {max_steps} steps, {used:,} columns")
                listed = follow_word(fitted, word, n=4)["contexts"]
                lists += [f"{name}\t{contexts}" for name, contexts in listed.items()]
            if used == size:
                break
    print(*lists, sep="\n")


def main(
    corpus: Annotated[str, typer.Argument(help="A sample's name, or a table's path.")] = "sotu",
    label: Annotated[str, typer.Option(help="The metadata column to predict.")] = "president",
    words: Annotated[int, typer.Option(help="The size of the vocabulary.")] = 3000,
    every: Annotated[int, typer.Option(help="Take every n-th document.")] = 1,
    contexts: Annotated[bool, typer.Option(help="Compare with the fit over every column.")] = False,
    by: Annotated[str | None, typer.Option(help="With --contexts: the groups' column.")] = None,
    steps: Annotated[list[int] | None, typer.Option(help="By default 15 and 25.")] = None,
    show: Annotated[list[str] | None, typer.Option(help="Print this word's contexts too.")] = None,
    seed: Annotated[int, typer.Option(help="With --contexts: the fits' seed.")] = 0,
) -> None:
    """Print one of the two tables."""
    text = sl.load_sample(corpus) if corpus in sl.list_samples() else sl.read_corpus(corpus)
    text = text.select(slice(None, None, every))
    if contexts:
        cells = sl.Cells(sl.count(text, max_vocab=words))
        compare_columns(cells, steps or [15, 25], show or [], by=by, seed=seed)
    else:
        compare_methods(text, label, words)


if __name__ == "__main__":
    typer.run(main)
