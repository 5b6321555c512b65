from hashlib import sha256

import pytest

import sgnslab as sl
from sgnslab.samples import sample_card, sample_texts
from sgnslab.text import planted


@pytest.mark.parametrize("name", sl.list_samples())
def test_every_sample_has_a_card(name):
    assert "**Source.**" in sample_card(name)
    assert "**Licence.**" in sample_card(name)


@pytest.mark.parametrize("load", [sl.load_sample, sample_card, sample_texts])
def test_an_unknown_sample_lists_the_known(load):
    with pytest.raises(sl.InputError, match="sotu, tiny, planted"):
        load("sotto")


@pytest.mark.slow
def test_the_addresses_come_with_their_metadata(sotu_corpus):
    corpus = sotu_corpus
    first = {"year": 1790, "president": "George Washington", "party": "Nonpartisan"}
    assert corpus.metadata.iloc[0].to_dict() == first
    assert len(corpus.metadata) == 237
    assert not corpus.metadata.isna().any(axis=None)
    settings = sl.count(corpus, max_vocab=50).settings
    assert (settings["min_count"], settings["subsample"]) == (5, 1e-3)


def test_tiny_fits_on_a_whiteboard(tiny_corpus, tiny_counts):
    assert len(list(tiny_corpus.documents())) == 6
    assert len(tiny_counts.words) <= 16


def test_planted_is_the_same_everywhere():
    assert (
        sha256("\n".join(sample_texts("planted")).encode()).hexdigest()[:16] == "bb9c3b4796a04361"
    )


def test_every_planted_word_is_counted_and_has_one_role(planted_counts):
    words = [word for topic in planted.topics().values() for word in topic]
    words += {word for question in planted.analogies() for word in question}
    assert len(set(words)) == len(words)
    assert set(words) <= set(planted_counts.words)
    assert ("france", "french", "spain", "spanish") in planted.analogies()
