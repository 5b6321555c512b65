import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import sgnslab as sl
from sgnslab import windows
from sgnslab.documents.tensor import TensorLoss
from sgnslab.documents.triples import count_triples
from sgnslab.solvers.column_sample import chances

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


def loss_of(cells, groups, columns=10**6, seed=0):
    counts = cells.counts
    kept = windows.keep_chances(counts.frequencies, counts.settings["subsample"])
    triples = count_triples(counts.corpus, cells.words, groups, kept, counts.settings)
    return TensorLoss.of(triples, cells.k, cells.noise, columns, seed, None)


def random_factors(*sizes):
    random = np.random.default_rng(1)
    return [random.normal(0, 0.7, (size, 5)).astype(np.float32) for size in sizes]


def test_loss_and_gradient_equal_a_dense_twin(two_senses):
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
    loss, grads = loss_of(cells, groups)(W, D, C)
    assert loss == pytest.approx(np.sum((n + m) * np.logaddexp(0, theta) - n * theta), rel=1e-5)
    for grad, twin in zip(grads, expected, strict=True):
        np.testing.assert_allclose(grad, twin, atol=1e-5 * np.abs(twin).max())


def test_one_group_at_ones_is_the_two_way_loss(planted_cells, planted_model):
    loss = loss_of(planted_cells, np.zeros(len(planted_cells.counts.corpus), int))
    W, C = planted_model.factors
    value, _ = loss(W, np.ones((1, W.shape[1]), np.float32), C)
    assert value == pytest.approx(-planted_cells.log_likelihood(W, C), rel=1e-5)


def test_sampled_columns_are_unbiased(tiny_cells):
    groups, factors = np.arange(6), random_factors(16, 6, 16)
    exact = loss_of(tiny_cells, groups)(*factors)[0]
    drawn = [loss_of(tiny_cells, groups, 5, seed)(*factors)[0] for seed in range(200)]
    assert np.std(drawn) > 0
    assert abs(np.mean(drawn) - exact) < 4 * np.std(drawn) / np.sqrt(200)
    assert chances(tiny_cells.noise, 12).sum() == pytest.approx(12)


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
