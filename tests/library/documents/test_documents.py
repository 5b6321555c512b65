from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import sgnslab as sl
from sgnslab._kernels import windows
from sgnslab._kernels.column_sample import chances
from sgnslab.documents import fitting, model
from sgnslab.documents.context_lists import follow_word, names_of
from sgnslab.documents.tensor import exact_pass, sampled_pass
from sgnslab.documents.triples import count_triples
from sgnslab.figures import document_map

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
def test_a_sampled_fit_predicts_contexts_as_well_as_the_exact_fit(sotu_corpus, monkeypatch):
    recent = sotu_corpus.select(sotu_corpus.metadata["year"] >= 2010)
    corpus = sl.Corpus.from_tokens((d[:3000] for d in recent.documents()), recent.metadata)
    cells = sl.Cells(sl.count(corpus, max_vocab=1000))

    def never_seen(**chosen):
        docs = sl.fit_documents(cells, by="year", dim=16, max_steps=15, **chosen)
        missed = []
        for w in range(0, 600, 3):
            d = docs.uses(docs.words[w]).argmax()
            theta = docs.context_vectors @ (docs.word_vectors[w] * docs.document_vectors[d])
            likeliest = pd.Series(theta, docs.words).drop(docs.words[w]).nlargest(8).index
            seen = docs.contexts(docs.words[w], docs.documents[d], 1000).index
            missed += list(~likeliest.isin(seen))
        return docs.settings["columns"], np.mean(missed)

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
    assert table["occurrences"].to_dict() == {c: n for c, n in near.items() if c != "bank"}
    assert table["theta"].is_monotonic_decreasing
    first = table.index[0]
    assert follow_word(by_field, "bank", n=1)["contexts"]["finance"] == f"{first} ({near[first]})"


def test_only_contexts_that_occur_in_the_document_are_listed():
    texts = ["cats chase mice", "dogs chase cats", "birds sing", "chase chase"]
    docs = sl.fit_documents(sl.Cells(sl.count(sl.Corpus.from_texts(texts))), dim=2)
    listed = [set(docs.contexts("chase", d).index) for d in docs.documents]
    assert listed == [{"cats", "mice"}, {"dogs", "cats"}, set(), set()]
    followed = follow_word(docs, "chase", unused=True)["contexts"].tolist()
    assert followed[2:] == ["(not used here)", "(no other word beside it here)"]


def test_a_file_without_occurrences_opens_and_says_why_it_lists_no_contexts(by_field, tmp_path):
    replace(by_field, occurrences=None).save(tmp_path / "d.npz")
    loaded = sl.load_documents(tmp_path / "d.npz")
    assert loaded.nearest("finance").equals(by_field.nearest("finance"))
    with pytest.raises(sl.InputError, match=r"early version.*fit the documents again"):
        loaded.contexts("bank", "finance")


@pytest.mark.parametrize(
    ("by", "note", "kept"), [(None, "3 documents", [0, 3, 5]), ("who", "2 groups", ["a", "d"])]
)
def test_groups_with_no_pairs_are_left_out(by, note, kept):
    texts = ["cats chase mice", "", "cats", "dogs chase cats", "mice", "birds chase mice"]
    corpus = sl.Corpus.from_texts(texts, {"who": list("abcdaa")})
    with pytest.warns(UserWarning, match=f"Left out: {note}"):
        docs = sl.fit_documents(sl.Cells(sl.count(corpus)), by=by, dim=2)
    assert docs.to_frame().index.tolist() == kept
    assert docs.metadata["who"][1] == "d"
    assert set(docs.contexts("chase", kept[1]).index) == {"dogs", "cats"}
    assert names_of(docs) == (kept if by else ["a no. 1", "d", "a no. 6"])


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


def test_documents_and_new_text_are_nearest_their_own_kind(two_senses, monkeypatch):
    docs = sl.fit_documents(two_senses, dim=8)
    assert docs.documents == list(range(20))
    assert all(docs.nearest(d, 1).index[0] % 2 == d % 2 for d in docs.documents)
    monkeypatch.setattr(model, "COMPARED_ROWS", 7)
    for document, nearest, cosine in docs.nearest_to_each().itertuples():
        assert docs.nearest(document, 1).to_dict() == {nearest: pytest.approx(cosine, abs=1e-6)}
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


@pytest.mark.parametrize("by", [None, "day"])
def test_dates_stay_dates_in_a_file_and_on_the_map(by, tmp_path):
    days = {"day": ["2020-01-31", "2020-03-01", None, "2021-01-01"]}
    corpus = sl.Corpus.from_texts([f"the cat sat {n}" for n in "abcd"], days)
    docs = sl.fit_documents(sl.Cells(sl.count(corpus)), by=by, dim=2, max_steps=2)
    docs.save(tmp_path / "d.npz")
    loaded = sl.load_documents(tmp_path / "d.npz")
    pd.testing.assert_frame_equal(loaded.metadata, docs.metadata)
    assert names_of(loaded) == names_of(docs)
    assert names_of(docs)[0] == "2020-01-31"
    assert loaded.contexts("cat", docs.documents[0]).equals(
        docs.contexts("cat", loaded.documents[0])
    )
    figure = document_map(sl.project(loaded.as_model(), method="pca"), loaded.metadata["day"])
    assert figure.data[0].marker.colorbar.ticktext[0] == "2020-01-31"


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
