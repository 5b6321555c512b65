"""Files that could pass for something else are read as their authors meant, or named."""

import bz2
import io
import json
import lzma
import pickle
import tarfile
from pathlib import Path

import numpy as np
import pytest

import sgnslab as sl
from files import read, upload, workbook, zipped
from sgnslab.formats.corpora import plain_text
from sgnslab.formats.corpora.file_metadata import document_paths
from sgnslab.formats.vectors import projector

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
QUOTED = 'id\ttext\n1\t"Wait for me\n2\tthe bus left\n3\twe walked"\n4\tit rained\n'
VECTORS = b"2 2\na 1 2\nb 3 4\n"


def texts(name, content, **options):
    return [" ".join(words) for words in read(name, content, **options)]


@pytest.mark.parametrize("before", [0, 1500])
def test_quotes_do_not_swallow_rows_between_tabs(before):
    content = QUOTED.replace("\n", "\n" + "0\tearlier\n" * before, 1)
    with pytest.warns(UserWarning, match="between two quotes"):
        found = texts("t.tsv", content)
    assert found[before:] == ["wait for me", "the bus left", "we walked", "it rained"]


def test_a_quote_that_never_closes_is_text_between_tabs():
    assert len(texts("t.tsv", QUOTED.replace('walked"', "walked"))) == 4


def test_quotes_around_rows_between_commas_are_pointed_out():
    with pytest.warns(UserWarning, match="Lines 2 to 4 .* quotes"):
        assert len(texts("t.csv", QUOTED.replace("\t", ","))) == 2


def test_a_quoted_cell_may_have_several_paragraphs():
    assert texts("t.tsv", 'id\ttext\n1\t"one\n\ttwo\nthree"\n2\tfour\n') == [
        "one two three",
        "four",
    ]


def test_excels_escapes_are_not_words():
    content = workbook(a=[["text"], ["good food_x000D_\nslow service"]])
    assert texts("t.xlsx", content) == ["good food slow service"]


@pytest.mark.parametrize("document", plain_text.DOCUMENTS)
@pytest.mark.parametrize("piece", [11, 12, 13, 14, 100])
def test_a_word_broken_at_a_lines_end_is_one_word(document, piece, monkeypatch):
    monkeypatch.setattr(plain_text, "PIECE", piece)
    found = texts("t.txt", "the govern\u00ad \r\n ment fell\u00ad", document=document)
    assert " ".join(found) == "the government fell"


def test_a_broken_word_is_joined_in_a_cell_too():
    assert texts("t.csv", 'text\n"govern\u00ad\nment"\n') == ["government"]


@pytest.mark.parametrize("path", ["talk{}.txt", "talks\\TALK{}.txt", "talk{}"])
def test_a_table_that_lists_the_files_is_their_metadata(path):
    members = {f"talks/talk{i:02}.txt": f"talk number {i}" for i in range(12)}
    rows = [f"{path.format(f'{i:02}')},{1990 + i},A long title" for i in reversed(range(12))]
    members["metadata.csv"] = "\n".join(["file,year,title", *rows])
    corpus = sl.read_corpus(upload("talks.zip", zipped(members)))
    assert list(corpus.documents()) == [["talk", "number", str(i)] for i in range(12)]
    assert corpus.metadata["year"].tolist() == list(range(1990, 2002))
    assert list(corpus.metadata) == ["file", "year", "title"]


def test_files_and_rows_that_do_not_match_are_noted(tmp_path):
    members = {"a.txt": "ay", "b.txt": "bee", "m.csv": "file,year\na.txt,1990\nc.txt,1991\n"}
    for name, content in members.items():
        (tmp_path / name).write_text(content)
    with pytest.warns(UserWarning) as heard:
        corpus = sl.read_corpus(tmp_path)
        for_workers = document_paths(sorted(tmp_path.iterdir()), {})
    assert "'c.txt'" in str(heard[0].message) and "'b.txt'" in str(heard[1].message)
    np.testing.assert_array_equal(corpus.metadata["year"], [1990, np.nan])
    assert [path.name for path in for_workers] == ["a.txt", "b.txt"]


def test_a_table_of_texts_beside_files_is_still_documents():
    members = {"1.txt": "one", "2.txt": "two", "more.csv": "id,text\n1,three\n2,four\n"}
    assert texts("t.zip", zipped(members)) == ["one", "two", "three", "four"]


def test_a_web_page_gives_its_text_alone():
    page = """<!DOCTYPE html><html><head><style>p { color: red }</style><script>var a</script>
    </head><body><h1 class="big">Fish &amp; chips</h1><!-- no --><p>A <b>caf</b>&eacute;<br>
    by the<p>sea</body></html>"""
    assert texts("t.HTML", page, document="paragraph") == ["fish chips", "a café by the", "sea"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.srt", "1\r\n00:00:01,000 --> 00:00:04,000\r\n<i>It was</i>\r\n1984\r\n\r\n2\r\n{}"),
        ("t.vtt", "WEBVTT\n\nNOTE no\n\nfirst\n00:01.000 --> 00:04.000\n<v Al>It was\n1984\n\n{}"),
    ],
)
def test_subtitles_give_what_is_said(name, content):
    content = content.format("00:00:05,000 --> 00:00:06,000 align:left\n{\\an8}again\n")
    assert texts(name, content, document="paragraph") == ["it was 1984", "again"]


@pytest.mark.parametrize(("name", "content"), [("t.xml", "<p>hi</p>"), ("t.txt", "<html>hi")])
def test_other_markup_is_pointed_out(name, content):
    with pytest.warns(UserWarning, match="markup"):
        assert "hi" in texts(name, content)[0]


def test_keys_that_few_rows_have_are_left_out_with_a_note():
    rows = [{"text": "a b", "year": 1990, f"key{i}": i} for i in range(300)] + [{"body": "c"}]
    with pytest.warns(UserWarning) as heard:
        corpus = sl.read_corpus(upload("t.jsonl", "\n".join(map(json.dumps, rows))))
    assert (len(corpus), list(corpus.metadata)) == (300, ["year"])
    assert [str(warning.message)[:20] for warning in heard] == [
        "Left out 1 of the ro",
        "Left out 300 columns",
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.vec.zip", zipped({"v.vec": VECTORS, "README": "hello", "__MACOSX/._v.vec": "\0"})),
        ("v.txt.bz2", bz2.compress(VECTORS)),
        ("v.txt.xz", lzma.compress(VECTORS)),
    ],
    ids=["zip", "bz2", "xz"],
)
def test_packed_vectors_are_read(name, content):
    assert sl.read_word2vec(upload(name, content)).word_vectors.tolist() == [[1, 2], [3, 4]]


def test_only_what_is_read_of_a_zip_of_vectors_counts_against_the_limit():
    content = zipped({"v.vec": "".join(f"w{i} {'0.5 ' * 100}\n" for i in range(10_000))})
    assert (
        len(sl.read_word2vec(upload("v.zip", content), max_words=9, max_unpacked=2**20).words) == 9
    )
    with pytest.raises(sl.InputError, match="limit of 1 MB"):
        sl.read_word2vec(upload("v.zip", content), max_unpacked=2**20)


def tarred():
    saved = io.BytesIO()
    with tarfile.open(fileobj=saved, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("v.txt"))
    return saved.getvalue()


OTHER_KINDS = {
    "v.tar.gz": (tarred(), "tar archive.*Unpack it first"),
    "v.tgz": (tarred(), "Unpack it first"),
    "cc.bin": (np.array([793712314, 12, 300], "<i4").tobytes(), r"fastText model.*\.vec"),
    "w2v.model": (pickle.dumps({"vector_size": 100}), "gensim.*save_word2vec_format"),
    "map.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG image"),
    "model.npz": ((Path(__file__).parent / "fixtures/format_1.npz").read_bytes(), "sgnslab model"),
    "v.txt.bz2": (b"not packed", "Cannot unpack"),
}


@pytest.mark.parametrize("reader", [sl.read_word2vec, sl.read_corpus, sl.read_matrix])
@pytest.mark.parametrize("name", OTHER_KINDS)
def test_a_file_of_another_kind_is_named(reader, name):
    content, cause = OTHER_KINDS[name]
    with pytest.raises(sl.InputError, match=cause) as refusal:
        reader(upload(name, content))
    assert "encoding" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("old.bin", b"\x64\0\0\0\xff\xfe", "binary file, but not word2vec's"),
        ("glove.zip", zipped({"50d.txt": "", "100d.txt": ""}), "2 files.*'50d.txt'"),
        ("vectors.tsv", projector.to_bytes(["a", "b"], np.eye(2, 3) - 0.5)[0], "no words"),
        ("vectors.tsv", projector.to_bytes(["a", "b"], np.eye(2, 3))[0], "no words"),
    ],
    ids=["binary", "several", "projector", "whole numbers"],
)
def test_what_is_not_one_file_of_words_and_vectors_is_refused(name, content, cause):
    with pytest.raises(sl.InputError, match=cause):
        sl.read_word2vec(upload(name, content))


@pytest.mark.parametrize("words", [["0.5", "the"], ["17", "4"]])
def test_a_number_may_be_a_word(words):
    content = "".join(f"{word} 0.5 1\n" for word in words)
    assert sl.read_word2vec(upload("v.txt", content)).words == words
