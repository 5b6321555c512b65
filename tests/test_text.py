import json

import pandas as pd
import pytest

import sgnslab as sl
from sgnslab_explorer.cli import inputs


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
    ],
)
def test_tokens(text, tokens):
    assert documents(sl.Corpus.from_texts([text])) == [tokens.split()]


def test_given_tokens_are_kept_and_can_be_read_twice():
    given = [["New York", "NA", "!"], [], ["x"]]
    corpus = sl.Corpus.from_tokens(iter(tokens) for tokens in given)
    assert documents(corpus) == documents(corpus) == given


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
    corpus = inputs.sample("planted", numbers="drop")
    assert corpus.metadata.equals(sl.load_sample("planted").metadata)
    assert corpus.tokenizing["numbers"] == "drop"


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
