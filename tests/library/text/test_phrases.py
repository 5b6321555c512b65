"""A phrase is just what was typed, whatever was dropped from the text around it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sgnslab as sl
from sgnslab.reopening import own_cells, read_again

either_way = pytest.mark.parametrize("keep_text", [False, True])


def texts_of(corpus):
    return [" ".join(tokens) for tokens in corpus.documents()]


@either_way
@pytest.mark.parametrize(
    ("phrase", "others", "options"),
    [
        ("war on drugs", ["war without drugs", "war drugs", "war on the drugs"], {}),
        ("war drugs", ["war on drugs"], {}),
        ("first amendment", ["an amendment", "first. Amendment", "third amendment"], {}),
        ("of the people", ["the people", "of people"], {}),
        ("article 5", ["an article", "article 15", "article, 5"], {"numbers": "drop"}),
        ("social security", ["social https://t.co/a security"], {"web": True}),
        ("social security", [f"social{gap}security" for gap in (". ", ", ", "—", " (", " - ")], {}),
        ("St. Louis", ["St, Louis"], {}),
        ("社会", ["社。会", "社、会"], {"characters": True}),
        ("prix de l'eau", ["prix à l'eau"], {"elision": True, "stop_words": "french"}),
    ],
)
def test_a_phrase_is_found_alone(phrase, others, options, keep_text):
    texts = [f"Rain, {each}, rain" for each in [*others, phrase]]
    options = {"stop_words": "english"} | options
    corpus = sl.Corpus.from_texts(["", *texts, ""], keep_text=keep_text, **options)
    found = corpus.passages(phrase)
    assert list(found.index) == [len(texts)]
    if keep_text:
        assert found["match"].item() == f"{phrase},"
    joined = corpus.with_phrases([phrase])
    assert texts_of(joined)[:-2] == texts_of(corpus)[:-2]
    assert len(texts_of(joined)[-2].split()) == 3
    assert texts_of(sl.Corpus.from_texts(["", *texts, ""], **joined.tokenizing)) == texts_of(joined)


def test_a_hyphen_parts_no_phrase_and_typed_punctuation_is_optional():
    corpus = sl.Corpus.from_texts(["long-term, long term", "St Louis, St. Louis"])
    joined = corpus.with_phrases(["long term", "St. Louis"])
    assert texts_of(joined) == ["long_term long_term", "st_louis st_louis"]
    assert len(corpus.passages("St._Louis")) == 2


@given(st.lists(st.lists(st.sampled_from(["a", "b", "x", "a.", "(b", "—"])), min_size=1))
def test_phrases_join_as_a_plain_replacement_does(documents):
    texts = [" ".join(words) for words in [*documents, "axb", "aa", "xa"]]
    corpus = sl.Corpus.from_texts(texts, keep_text=True, stop_words=["x"])
    corpus = corpus.with_phrases(["a x b"]).select(slice(None, None, -1))
    corpus = corpus.with_phrases(["a a", "x a"])
    for phrase in "a x b", "a a", "x a":
        texts = [re.sub(rf"\b{phrase}\b", phrase.replace(" ", "_"), text) for text in texts]
    wanted = [[word for word in re.findall(r"\w+", text) if word != "x"] for text in texts]
    assert list(corpus.documents()) == wanted[::-1]
    assert set(corpus.passages("x a")["match"]) <= {"x a", "x a."}


@either_way
def test_found_phrases_cross_neither_punctuation_nor_dropped_words(keep_text):
    text = "It is social. Security follows the grand piano, war on drugs; route 66 west"
    options = {"stop_words": "english", "numbers": "drop", "keep_text": keep_text}
    joined = sl.Corpus.from_texts([text] * 12, **options).with_phrases()
    assert set(texts_of(joined)) == {"social security_follows grand_piano war drugs route west"}


@pytest.mark.parametrize(("word", "cause"), [("Fire", "stop list"), ("1990", "numbers were left")])
def test_a_dropped_word_is_said_to_be_dropped(word, cause):
    texts = ["The fire of 1990 burned houses, farms, houses and trees"]
    corpus = sl.Corpus.from_texts(texts, stop_words="english", numbers="drop")
    model = sl.fit(cells := sl.Cells(sl.count(corpus), k=1))
    for call in (
        lambda: corpus.passages(word),
        lambda: corpus.passages("houses", near=word),
        lambda: sl.count(corpus, keep=[word]),
        lambda: cells.responses([word]),
        lambda: model.neighbors(word),
    ):
        with pytest.raises(sl.InputError, match=cause):
            call()


@either_way
def test_a_passage_reaches_the_word_that_it_is_near(keep_text):
    texts = [
        "So peace is to be had by all of us — in New York, and only there",
        "New York is where we were, and it is at peace with itself",
        "peace needs long hard work in New York",
        "peace",
        "New York",
    ]
    corpus = sl.Corpus.from_texts(texts, stop_words="english", keep_text=keep_text)
    found = corpus.passages("peace", near="New York", width=2)
    assert list(found.index) == [0, 1]
    assert found["passage"].str.contains("(?i)new.york").all()
    assert corpus.passages("peace", near="peace").empty


def test_a_model_of_version_0_1_gets_the_phrases_that_it_was_fitted_to(tmp_path):
    (path := tmp_path / "a.txt").write_text(
        "It is social. Security follows a war without drugs, says article 5. Social security!"
    )
    # That version recorded its phrases under this name, and made these tokens of the text.
    tokens = "social_security follows war_on_drugs says article social_security"
    phrases = [["social security", "war on drugs", "article 5"]]
    model = sl.fit(cells := sl.Cells(sl.count(sl.Corpus.from_tokens([tokens.split()])), k=1))
    model.settings["reading"] = {"stop_words": "english", "numbers": "drop"}
    model.settings["reading"]["phrase_rounds"] = phrases
    again = own_cells(model, corpus := read_again(model, path, keep_text=True))
    assert again.responses().equals(cells.responses())
    assert corpus.passages("war on drugs")["match"].item() == "war without drugs,"
    later = corpus.with_phrases(["says article 5"])
    assert texts_of(sl.read_corpus(path, **later.tokenizing)) == texts_of(later)
    assert "says_article_5" in later.tally()
