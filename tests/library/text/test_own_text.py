"""Phrases, passages as written, options for other text, and finding a model's text again."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sgnslab as sl
from sgnslab.reopening import own_cells, read_again
from sgnslab.text.function_words import uninformative_among

TEXTS = ["We saved Social Security—and, in New York City, the Bank of England!", "Security? Social"]


@pytest.mark.parametrize(
    ("text", "options", "tokens"),
    [
        ("L’eau et une eau d'aujourd'hui", {"elision": True}, "l eau et une eau d aujourd'hui"),
        ("Dell'acqua, un'ora, don't", {"elision": True}, "dell acqua un ora don't"),
        ("Rain again &amp; cold https://t.co/Ab3xYz9", {"web": True}, "rain again cold"),
        ("caf&eacute; (www.a.org) R&notes &amp;amp;", {"web": True}, "café r notes"),
        ("run/VB well-known_ADJ", {"pretokenized": True}, "run/VB well-known_ADJ"),
        ("Der Hund läuft über die Straße", {"stop_words": "german, hund"}, "läuft straße"),
    ],
)
def test_options_for_other_text(text, options, tokens):
    corpus = sl.Corpus.from_texts([text], **options)
    assert next(corpus.documents()) == tokens.split()
    assert next(sl.Corpus.from_texts([text], **corpus.tokenizing).documents()) == tokens.split()


def test_labels_suit_the_language():
    german = "der die und in den von zu das mit sich war stadt krieg".split()  # noqa: SIM905
    english = "the of and to in that a for war die city".split()  # noqa: SIM905
    assert [w for w in german if not uninformative_among(german)(w)] == ["stadt", "krieg"]
    assert [w for w in english if not uninformative_among(english)(w)] == ["war", "die", "city"]


@given(st.lists(st.lists(st.sampled_from("abc"), max_size=12), min_size=1, max_size=4))
def test_phrases_join_as_a_plain_replacement_does(documents):
    texts = [" ".join(words) for words in [*documents, "aacb", "abc"]]
    corpus = sl.Corpus.from_texts(texts, keep_text=True).with_phrases(["a a", "a b c"])
    wanted = [re.sub(r"\ba a\b", "a_a", text.replace("a b c", "x")) for text in texts]
    assert [" ".join(words) for words in corpus.documents()] == [
        text.replace("x", "a_b_c") for text in wanted
    ]
    assert set(corpus.passages("a a")["match"]) == {"a a"}


def test_passages_are_as_written_through_phrases_stop_words_and_selection():
    corpus = sl.Corpus.from_texts(TEXTS, {"passage": [1, 2]}, keep_text=True, stop_words="english")
    corpus = corpus.with_phrases(["New York", "bank of England"]).with_phrases(["new_york city"])
    again = sl.Corpus.from_texts(TEXTS, **corpus.tokenizing)
    assert list(again.documents()) == list(corpus.documents())
    corpus = corpus.select([1, 0])
    for typed, match in {
        "new york city": "New York City,",
        "Bank of England": "Bank of England!",
        "social security": "Social Security—and,",
    }.items():
        (row,) = corpus.passages(typed, width=99).to_dict("records")
        assert (row["match"], row["passage"], row["passage (metadata)"]) == (match, TEXTS[0], 1)
    assert list(corpus.passages("security", near="saved").index) == [1]
    assert (
        sl.Corpus.from_texts(TEXTS).passages("Security", width=1)["passage"][1] == "security social"
    )


def test_phrases_are_found_as_gensim_finds_them(planted_corpus):
    from gensim.models.phrases import Phrases

    texts = [
        " ".join(words).replace("piano", "grand piano") for words in planted_corpus.documents()
    ]
    corpus = sl.Corpus.from_texts(texts)
    peer = Phrases(list(corpus.documents()), min_count=10, threshold=0.5, scoring="npmi")
    ours = {token for token in corpus.with_phrases().spellings if "_" in token}
    assert ours == {phrase for phrase in peer.export_phrases() if len({*phrase.split("_")}) == 2}
    assert "grand piano" in sl.count(corpus.with_phrases()).index
    with pytest.warns(UserWarning, match="never has"):
        corpus.with_phrases(["grand pianno"])


def test_a_model_reads_its_text_again_and_notices_another(tmp_path):
    (path := tmp_path / "a.txt").write_text("\n".join(TEXTS * 3), encoding="cp1252")
    corpus = sl.read_corpus(path, document="line", encoding="cp1252", lowercase=False)
    cells = sl.Cells(sl.count(corpus.with_phrases(["New York"]), window=2, max_vocab=9), k=2.5)
    sl.fit(cells).save(tmp_path / "m.npz")
    model = sl.load_model(tmp_path / "m.npz")
    again = own_cells(model, read_again(model, path))
    assert again.responses().equals(cells.responses()) and again.settings == cells.settings
    assert "a.txt" not in str(model.settings)

    older = {name: value for name, value in model.settings.items() if name != "corpus"}
    assert own_cells(replace(model, settings=older), again.counts.corpus).words == model.words
    with pytest.raises(sl.InputError, match="not the text"):
        own_cells(replace(model, settings=older), sl.load_sample("tiny"))
    path.write_text("\n".join(TEXTS * 3).replace("Social", "Security"), encoding="cp1252")
    with pytest.raises(sl.InputError, match="other frequencies"):
        own_cells(model, read_again(model, path))
