"""A word's regression, its bags and its groups, against plain twins."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import sgnslab as sl
from sgnslab.text.conditions import matching
from sgnslab.words.bags import Text
from sgnslab.words.placing import placed
from speakers import WORDS, cells_of, speeches

GROUPS = "aaaabbbbb"


@pytest.fixture(scope="module")
def fitted():
    cells = cells_of(speeches(GROUPS, 0), GROUPS)
    return cells, sl.fit(cells, dim=8)


def test_a_words_bags_sum_to_its_row(planted_corpus):
    counts = sl.count(planted_corpus, max_vocab=150, subsample=1e-3)
    text, parts = Text(counts, planted_corpus), np.arange(len(planted_corpus)) % 7
    for w in 0, 40, 149:
        bags = text.bags(w, parts)
        assert_allclose(bags.n.sum(axis=0), counts.matrix[[w]].toarray()[0], rtol=1e-5, atol=1e-4)
        assert bags.uses.sum() == counts.frequencies[w]


def test_embedding_a_word_of_the_vocabulary_gives_the_models_vector(planted_cells):
    model = sl.fit(planted_cells, dim=10, tol=1e-9, max_steps=500)
    assert_allclose(sl.embed(planted_cells, model, "Piano"), model["piano"], atol=0.02)


def test_a_word_outside_the_vocabulary_lands_in_its_topic(planted_corpus, planted_counts):
    words = [word for word in planted_counts.words if word != "piano"]
    cells = sl.Cells(sl.count(planted_corpus, vocabulary=words))
    model = sl.fit(cells)
    near = set(model.neighbors(sl.embed(cells, model, "piano"), 5).index)
    assert near <= set(sl.text.planted.topics()["music"])
    assert f"rests on {planted_corpus.tally()['piano']} uses" in repr(
        sl.word_use(cells, model, "piano")
    )
    with pytest.raises(sl.InputError, match=r"never occurs.*'piano'"):
        sl.embed(cells, model, "pianno")


def test_the_p_value_is_that_of_every_sign_flip_in_plain_numpy(fitted):
    cells, model = fitted
    corpus, C, w = cells.counts.corpus, model.context_vectors.astype(float), 30
    options = {"vocabulary": WORDS, "subsample": None, "window": 3}
    speakers = [corpus.select(corpus.metadata["speaker"] == g) for g in range(len(GROUPS))]
    n = np.array([sl.count(each, **options).matrix.toarray()[w] for each in speakers])
    weights = n + cells.k * np.outer(n.sum(axis=1), cells.noise)
    p = expit(C @ sl.embed(cells, model, WORDS[w]))
    H = C.T * (weights.sum(axis=0) * p * (1 - p)) @ C + model.settings["ridge"] * np.eye(8)
    s, h = (n - weights * p) @ C, n.sum(axis=1) / n.sum()
    s -= np.outer(h, s.sum(axis=0))
    K = s @ np.linalg.inv(H) @ s.T
    K += np.outer(h, h) * (np.diag(K) / (1 - h)).sum()
    first = np.array(list(GROUPS)) == "a"
    a = np.array(list(product([1, -1], repeat=9))) * (first - h[first].sum())
    T = np.einsum("ij,ij->i", a @ K, a)
    use = sl.word_use(cells, model, WORDS[w], by="group", cluster="speaker")
    assert use.p_value == pytest.approx(np.mean(T[0] - 1e-9 <= T), abs=0.015)
    table = sl.shifts(cells, model, by="group", cluster="speaker", words=[WORDS[w]])
    assert table["size"].item() == pytest.approx(use.size, abs=1e-4)


def test_one_newton_step_spreads_as_whole_refits_do(fitted):
    found, rng = placed(*fitted, WORDS[5]), np.random.default_rng(0)
    draws = rng.poisson(1, (300, len(found.bags.parts)))
    refits = [found.regression.solve(times @ found.bags.n, found.vector) for times in draws]
    assert_allclose(found.resampled().std(axis=0), np.std(refits, axis=0), rtol=0.2)


def test_a_word_with_two_meanings(planted_corpus):
    music, other = (sl.text.planted.topics()[name] for name in ("music", "food"))
    texts = [" ".join(words).replace(other[0], "piano") for words in planted_corpus.documents()]
    corpus = sl.Corpus.from_texts(texts, planted_corpus.metadata)
    model = sl.fit(cells := sl.Cells(sl.count(corpus)))
    use = sl.word_use(cells, model, "piano", by="theme")
    assert use.p_value < 0.001 and use.interval[0] > 1
    assert set(use.groups) == set(use.vectors.index) == {"music", "food"}
    for group, words in ("music", music), ("food", other):
        assert {*use.neighbors(group, 5).index, *use.contexts(group, 5).index} <= {*words}
        assert set(use.passages(group)["theme"]) == {group}
        assert use.stability(group, len(words) - 1)["share"].min() > 0.9
    assert set(sl.shared_contexts(cells, model, "piano", "drum", n=5).index) <= set(music)


def test_only_some_documents(fitted):
    cells, model = fitted
    only = matching(cells.counts.corpus.metadata, ["speaker=1..7", "group=a, b"])
    use = sl.word_use(cells, model, WORDS[0], by="group", cluster="speaker", only=only)
    assert set(use.passages()["speaker"]) == set(range(1, 8))
    assert use.n_units == {"a": 3, "b": 4}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "group", "cluster": "group"}, "too few to tell"),
        ({"by": "group", "cluster": "speaker", "only": range(8, 28)}, "2 in “a” and 3 in “b”"),
        ({"by": "group", "only": range(4)}, "gives 1"),
        ({"by": "party"}, "no metadata column 'party'"),
        ({"by": "group", "only": []}, "No document is left"),
    ],
)
def test_too_little_data_gets_a_message(fitted, options, cause):
    for ask in sl.shifts, lambda *both, **more: sl.word_use(*both, WORDS[0], **more):
        with pytest.raises(sl.InputError, match=cause):
            ask(*fitted, **options)


def test_other_models_get_a_message(tiny_cells, tiny_model):
    for model in sl.fit(tiny_cells, objective="glove"), sl.Model(tiny_model.words, np.eye(16)):
        with pytest.raises(sl.InputError, match="needs an SGNS model"):
            sl.embed(tiny_cells, model, "cat")


def test_lookups_answer_as_gensims_do(planted_model):
    from gensim.models import KeyedVectors

    model, peer = planted_model, KeyedVectors(planted_model.word_vectors.shape[1])
    peer.add_vectors(model.words, model.word_vectors)
    assert "piano" in model and "zebra" not in model and 3 not in model
    assert_allclose(model[["piano", "drum"]], peer[["piano", "drum"]])
    assert model.similarity("piano", "drum") == pytest.approx(peer.similarity("piano", "drum"))
    for question in ["piano", model.words[30]], model["drum"]:
        theirs = dict(peer.most_similar(question if len(question) == 2 else [question]))
        assert model.neighbors(question).to_dict() == pytest.approx(theirs, abs=1e-5)
    line = peer.get_vector("piano", True) - peer.get_vector("drum", True)
    wanted = peer.cosine_similarities(line, peer.vectors)
    assert_allclose(model.axis(["piano"], "drum"), wanted, atol=1e-5)
