import json
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sgnslab as sl
from sgnslab.text.tokenizer import Tokenizer
from sgnslab.text.vocabulary import spelled_as
from sgnslab_explorer.cli import inputs
from sgnslab_explorer.cli.reading import read_text


def documents(corpus):
    return list(corpus.documents())


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The Cat, the DOG!", "the cat the dog"),
        ("war--and peace—now", "war and peace now"),
        ("don't don’t 'quoted'", "don't don't quoted"),
        ("caf\u00e9 cafe\u0301", "caf\u00e9 caf\u00e9"),
        ("no\u00a0break\r\nhere", "no break here"),
        ("हिन्दी भाषा।", "हिन्दी भाषा"),
        ("Привет, мир", "привет мир"),
        ("null NaN 1984", "null nan 1984"),
        ("ﬁrst first oﬃce ĳs Ｗｉｄｅ１ 𝐁𝐨𝐥𝐝 ｶﾞｽ", "first first office ijs wide1 bold ガス"),
        ("govern\u00ad\nment govern\u00adment a \u00ad b", "government government a b"),
        ("İyi iyi I\u0307yi ılık", "iyi iyi iyi ılık"),
        ("Straße x² ½ Java™ 5\u00b5g น้ำ 1，2", "straße x² ½ java 5\u00b5g น้ำ 1 2"),
    ],
)
def test_tokens(text, tokens):
    assert documents(sl.Corpus.from_texts([text])) == [tokens.split()]


def test_given_tokens_are_kept_and_can_be_read_twice():
    lists = [["New York", "NA", "!"], [], ["x"]]
    corpus = sl.Corpus.from_tokens(iter(tokens) for tokens in lists)
    assert documents(corpus) == documents(corpus) == lists


def test_select_keeps_documents_beside_their_metadata():
    corpus = sl.Corpus.from_texts(["a b", "", "c"], metadata=pd.DataFrame({"year": [1, 2, 3]}))
    chosen = corpus.select([2, 0])
    assert documents(chosen) == [["c"], ["a", "b"]]
    assert chosen.metadata["year"].tolist() == [3, 1]


def test_a_corpus_remembers_how_it_was_tokenised(tmp_path):
    (tmp_path / "a.txt").write_text("The Bill of 1990")
    options = {"lowercase": False, "stop_words": iter(["the"]), "numbers": "merge"}
    corpus = sl.read_corpus(tmp_path / "a.txt", **options).select([0]).with_metadata({"n": [1]})
    saved = json.loads(json.dumps(corpus.tokenizing))
    assert documents(sl.Corpus.from_texts(["The Act of 2001"], **saved)) == [["Act", "of", "#"]]
    assert sl.Corpus.from_tokens([["a"]]).select([0]).tokenizing is None


def test_a_sample_keeps_its_metadata_on_the_command_line():
    corpus = read_text("planted", numbers="drop")
    assert corpus.metadata.equals(sl.load_sample("planted").metadata)
    assert corpus.tokenizing["numbers"] == "drop"


@given(st.lists(st.text("ab -!", max_size=9), max_size=8))
def test_documents_keep_their_bounds_across_batches(texts):
    with patch("sgnslab.text.numbering.BATCH", 3):
        corpus = sl.Corpus.from_texts(texts)
    assert documents(corpus) == list(map(Tokenizer(), texts))
    assert documents(corpus.select(slice(None, None, -1))) == documents(corpus)[::-1]


@pytest.mark.parametrize(
    ("typed", "row"),
    [("first", 0), ("First", 0), ("ﬁrst", 0), ("İyi", 1), ("iyi", 1), ("İYİ", 1), ("Office", 2)],
)
def test_a_word_in_an_older_spelling_is_found(typed, row):
    assert sl.Model(["ﬁrst", "i\u0307yi", "Oﬃce"], np.eye(3)).index.row(typed) == row


def test_each_of_two_spellings_keeps_its_row():
    index = sl.Model(["ﬁt", "fit", "iyi", "i\u0307yi"], np.eye(4)).index
    assert index.rows(["ﬁt", "fit", "iyi", "İyi"]).tolist() == [0, 1, 2, 3]


def test_new_text_meets_the_older_spellings():
    corpus = spelled_as(["ﬁrst", "ﬁt", "fit"], sl.Corpus.from_texts(["ﬁrst first ﬁt new"]))
    assert documents(corpus) == [["ﬁrst", "ﬁrst", "fit", "new"]]


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("english, applause", "english"),
        ("English", "english applause"),
        ("the,and", "english applause"),
    ],
)
def test_stop_words_may_be_typed_on_the_command_line(typed, left):
    words = inputs.stop_words(typed, encoding="utf-8")
    corpus = sl.Corpus.from_texts(["The English and applause"], stop_words=words)
    assert documents(corpus) == [left.split()]


@pytest.mark.parametrize("typed", ["klingon", "english, missing.txt"])
def test_a_language_or_a_missing_file_is_not_a_stop_word(typed):
    with pytest.raises(sl.InputError, match="--stop-words"):
        inputs.stop_words(typed, encoding="utf-8")


@pytest.mark.parametrize("make", [sl.Corpus.from_texts, sl.Corpus.from_tokens])
def test_a_table_is_not_its_column_and_a_missing_text_is_named(make):
    table = pd.DataFrame({"id": [1, 2], "body": [None, "a b"]}, index=[17, 18])
    with pytest.raises(sl.InputError, match=r"column.*'id', 'body'"):
        make(table)
    with pytest.raises(sl.InputError, match="row 17 is missing"):
        make(table["body"])
    with pytest.raises(sl.InputError, match="values"):
        make({"name": "a b"})


def test_mistaken_shapes_are_refused():
    with pytest.raises(sl.InputError):
        sl.Corpus.from_texts("one string, not a list")
    with pytest.raises(sl.InputError):
        sl.Corpus.from_texts(["text", None])
    with pytest.raises(sl.InputError):
        sl.Corpus.from_tokens(["strings, not lists of tokens"])
    with pytest.raises(sl.InputError, match="metadata"):
        sl.Corpus.from_texts(["a b"], metadata=pd.DataFrame({"year": [1, 2]}))


def test_a_file_is_one_document(tmp_path):
    first, second = tmp_path / "first.txt", tmp_path / "second.txt"
    first.write_text("One line\r\n\r\nand more", encoding="utf-8-sig")
    second.write_text("two")
    assert documents(sl.read_corpus(str(first))) == [["one", "line", "and", "more"]]
    both = sl.read_corpus([second, first])
    assert documents(both) == [["two"], ["one", "line", "and", "more"]]
    assert both.metadata["file"].tolist() == ["second.txt", "first.txt"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_when_named(tmp_path, encoding):
    path = tmp_path / "menu.txt"
    path.write_text("café noir", encoding=encoding)
    with pytest.raises(sl.InputError, match=r"menu\.txt.*encoding"):
        sl.read_corpus(path)
    assert documents(sl.read_corpus(path, encoding=encoding)) == [["café", "noir"]]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, {}, "Cannot read"),
        (b" \n", {}, "is empty"),
        (b"PK\3\4\0\0", {}, "not plain text"),
        (b"a b", {"encoding": "morse"}, "encoding 'morse'"),
        (b"a b", {"text_column": "body"}, "no column 'body'"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, options, cause):
    if content is not None:
        (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(sl.InputError, match=cause):
        sl.read_corpus(tmp_path / "a.txt", **options)
