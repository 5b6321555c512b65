from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import sgnslab as sl
from sgnslab._kernels import windows
from sgnslab._kernels.column_sample import chances
from sgnslab.documents import fitting
from sgnslab.documents.following import follow_word
from sgnslab.documents.tensor import exact_pass, sampled_pass
from sgnslab.documents.triples import count_triples

SENSES = {"nature": ["river", "water", "fish", "mud"], "finance": ["money", "loan", "cash", "debt"]}
PLAIN = [["cat", "dog", "pet", "fur"], ["sun", "moon", "sky", "star"]]


@pytest.fixture(scope="module")
def two_senses():
    """Both groups use every topic alike. Only the company of "bank" differs."""
    random, texts, topics = np.random.default_rng(0), [], [*SENSES.values(), *PLAIN]
    groups = [*SENSES] * 10
    for group in groups:
        words = []
        for topic in random.integers(4, size=60):
            pool = topics[topic] + ["bank"] * (topics[topic] == SENSES[group])
            words += random.choice(pool, 8).tolist()
        texts.append(words)
    corpus = sl.Corpus.from_tokens(texts, {"field": groups, "year": range(1980, 2000)})
    return sl.Cells(sl.count(corpus, window=2), k=2)


@pytest.fixture(scope="module")
def by_field(two_senses):
    return sl.fit_documents(two_senses, by="field", dim=8)


def loss_of(cells, groups, columns=None):
    counts = cells.counts
    kept = windows.keep_chances(counts.frequencies, counts.settings["subsample"])
    triples = count_triples(counts.corpus, cells.words, groups, kept, counts.settings)
    if columns is None:
        return exact_pass(triples, cells.k, cells.noise, None)
    return sampled_pass(triples, cells.k, cells.noise, columns, 0, None)


def random_factors(*sizes):
    random = np.random.default_rng(1)
    return [random.normal(0, 0.7, (size, 5)).astype(np.float32) for size in sizes]


@pytest.mark.parametrize("columns", [None, 10**6])
def test_loss_and_gradient_equal_a_dense_twin(two_senses, columns):
    cells, groups = two_senses, np.arange(20) % 3
    parts = (cells.counts.corpus.select(groups == d) for d in range(3))
    n = np.stack([sl.count(p, window=2, vocabulary=cells.words).matrix.toarray() for p in parts], 1)
    m = cells.k * n.sum(axis=2, keepdims=True) * cells.noise
    W, D, C = random_factors(len(cells.words), 3, len(cells.words))
    theta = np.einsum("wf,df,cf->wdc", W, D, C, dtype=float)
    residual = (n + m) * expit(theta) - n
    expected = (
        np.einsum("wdc,df,cf->wf", residual, D, C),
        np.einsum("wdc,wf,cf->df", residual, W, C),
        np.einsum("wdc,wf,df->cf", residual, W, D),
    )
    loss, grads = loss_of(cells, groups, columns)(W, D, C)
    assert loss == pytest.approx(np.sum((n + m) * np.logaddexp(0, theta) - n * theta), rel=1e-5)
    for grad, twin in zip(grads, expected, strict=True):
        np.testing.assert_allclose(grad, twin, atol=1e-5 * np.abs(twin).max())


def test_one_group_at_ones_is_the_two_way_loss(planted_cells, planted_model):
    loss = loss_of(planted_cells, np.zeros(len(planted_cells.counts.corpus), int))
    W, C = planted_model.factors
    value, _ = loss(W, np.ones((1, W.shape[1]), np.float32), C)
    assert value == pytest.approx(-planted_cells.log_likelihood(W, C), rel=1e-5)


def test_sampled_columns_are_unbiased_and_drawn_afresh(tiny_cells):
    groups, factors = np.arange(6), random_factors(16, 6, 16)
    exact = loss_of(tiny_cells, groups)(*factors)[0]
    one_pass = loss_of(tiny_cells, groups, 5)
    drawn = [one_pass(*factors)[0] for _ in range(200)]
    assert np.std(drawn) > 0
    assert abs(np.mean(drawn) - exact) < 4 * np.std(drawn) / np.sqrt(200)
    assert chances(tiny_cells.noise, 12).sum() == pytest.approx(12)


@pytest.mark.slow
def test_a_sampled_fit_lists_contexts_as_real_as_the_exact_fits(monkeypatch):
    sotu = sl.load_sample("sotu")
    recent = sotu.select(sotu.metadata["year"] >= 1990)
    corpus = sl.Corpus.from_tokens((d[:3000] for d in recent.documents()), recent.metadata)
    cells = sl.Cells(sl.count(corpus, max_vocab=1000))

    def never_seen(**chosen):
        docs = sl.fit_documents(cells, by="year", dim=16, max_steps=15, **chosen)
        tables = [docs.context_table(w, docs.uses(w).idxmax(), 8) for w in docs.words[:600:3]]
        return docs.settings["columns"], (pd.concat(tables)["occurrences"] == 0).mean()

    columns, exact = never_seen()
    assert columns == 1000
    assert never_seen(columns=128) == (128, pytest.approx(exact, abs=0.03))
    monkeypatch.setattr(fitting, "EXACT_CELLS", 0)
    assert never_seen() == (256, pytest.approx(exact, abs=0.03))


def test_occurrences_are_those_in_the_text(two_senses, by_field):
    corpus, near = two_senses.counts.corpus, Counter()
    for tokens in corpus.select(corpus.metadata["field"] == "finance").documents():
        for i in np.flatnonzero(np.array(tokens) == "bank"):
            near.update(tokens[max(i - 2, 0) : i + 3])
    table = by_field.context_table("bank", "finance", 100)
    pd.testing.assert_series_equal(table["theta"], by_field.contexts("bank", "finance", 100))
    assert table["occurrences"].to_dict() == {c: near[c] for c in set(by_field.words) - {"bank"}}
    first = table.index[0]
    assert follow_word(by_field, "bank", n=1)["contexts"]["finance"] == f"{first} ({near[first]})"


def test_a_file_without_occurrences_still_lists_contexts(by_field, tmp_path):
    replace(by_field, occurrences=None).save(tmp_path / "d.npz")
    loaded = sl.load_documents(tmp_path / "d.npz")
    assert loaded.context_table("bank", "finance")["occurrences"].isna().all()
    assert follow_word(loaded, "bank", n=1)["contexts"]["finance"] in SENSES["finance"]


@pytest.mark.parametrize(
    "make",
    [
        lambda texts: sl.Corpus.from_texts(texts, lowercase=False),
        lambda texts: sl.Corpus.from_texts(texts, characters=True),
        lambda texts: sl.Corpus.from_tokens(map(str.split, texts)),
    ],
)
def test_new_text_is_tokenised_as_the_corpus_was(make, tmp_path):
    texts = ["Rose C++ Bush 中文 rose bush", "rose bush Rose 文中 C++ Bush"]
    sl.fit_documents(sl.Cells(sl.count(make(texts))), dim=2).save(tmp_path / "d.npz")
    docs = sl.load_documents(tmp_path / "d.npz")
    np.testing.assert_array_equal(docs.infer(texts[0]), docs.infer(make(texts[:1])))


def test_a_word_with_two_senses_is_told_apart(by_field):
    for field, company in SENSES.items():
        assert set(by_field.contexts("bank", field, 4).index) == set(company)
    assert by_field.differences("nature", "finance").index[0] == "bank"


def test_documents_and_new_text_are_nearest_their_own_kind(two_senses):
    docs = sl.fit_documents(two_senses, dim=8)
    assert docs.documents == list(range(20))
    assert all(docs.nearest(d, 1).index[0] % 2 == d % 2 for d in docs.documents)
    vector = docs.infer("money bank loan bank cash debt bank money " * 20)
    assert all(d % 2 == 1 for d in docs.nearest(vector, 5).index)


@pytest.mark.parametrize(
    ("bins", "labels"), [(2, ["1980–1989", "1990–1999"]), ([1981], ["1980", "1981–1999"])]
)
def test_a_numeric_column_is_binned(two_senses, bins, labels):
    docs = sl.fit_documents(two_senses, by="year", bins=bins, dim=2, max_steps=1)
    assert docs.documents == labels


def test_saving_keeps_everything(by_field, tmp_path):
    by_field.save(tmp_path / "d.npz")
    loaded = sl.load_documents(tmp_path / "d.npz")
    pd.testing.assert_frame_equal(loaded.to_frame(), by_field.to_frame())
    pd.testing.assert_frame_equal(*(m.context_table("bank", "nature") for m in (loaded, by_field)))
    for ask in (lambda m: m.differences(*SENSES), lambda m: m.infer("river bank fish")):
        np.testing.assert_array_equal(ask(loaded), ask(by_field))


def test_bad_input_names_the_cause(two_senses, by_field):
    for cause, call in {
        "columns are: 'field', 'year'": lambda: sl.fit_documents(two_senses, by="feld"),
        "bins divides numbers": lambda: sl.fit_documents(two_senses, by="field", bins=2),
        "no document 'law'": lambda: by_field.nearest("law"),
        "Did you mean 'bank'": lambda: by_field.contexts("bnak", "nature"),
        "no two words": lambda: by_field.infer("zebra"),
    }.items():
        with pytest.raises(sl.InputError, match=cause):
            call()
