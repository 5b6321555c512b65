"""Document vectors beside gensim's Doc2Vec and two simple baselines, on the same tokens.

    uv run --all-groups python benchmarks/documents.py
    uv run --all-groups python benchmarks/documents.py schools_wikipedia.jsonl.gz --label subject

The score is the share of documents whose nearest other document, by the cosine of centred vectors,
has the same label. Documents whose label no other has are not scored. Times leave out tokenising
and compiling.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

import sgnslab as sl
from gensim_peer import LONGEST_SENTENCE
from sgnslab.embedding import unit_rows
from sgnslab.tiles import all_cores

DIM = 50


def accuracy(vectors: np.ndarray, labels: pd.Series) -> float:
    unit = unit_rows(vectors - vectors.mean(axis=0))
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, -np.inf)
    same = labels.to_numpy() == labels.to_numpy()[cosines.argmax(axis=1)]
    return float(same[labels.duplicated(keep=False)].mean())


def main(
    corpus: Annotated[str, typer.Argument(help="A sample's name, or a table's path.")] = "sotu",
    label: Annotated[str, typer.Option(help="The metadata column to predict.")] = "president",
    words: Annotated[int, typer.Option(help="The size of the vocabulary.")] = 3000,
) -> None:
    """Print a Markdown table of accuracies and times."""
    text = sl.load_sample(corpus) if corpus in sl.list_samples() else sl.read_corpus(corpus)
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


if __name__ == "__main__":
    typer.run(main)
