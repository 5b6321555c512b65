"""A file as people really save it gives what the clean file gives, or a message saying why not."""

import bz2
import gzip
import json
import lzma
import unicodedata

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import sgnslab as sl
from files import delimited, read, upload, workbook, zipped
from sgnslab.formats.corpora import plain_text
from sgnslab.text.tokenizer import Tokenizer

tokenize = Tokenizer()
ROWS = [["year", "text"], ["1990", "Don't stop, café"], ["1991", 'a "b"; c\nd'], ["1992", "null"]]
WORDS = [["don't", "stop", "café"], ["a", "b", "c", "d"], ["null"]]


CLEAN = delimited(ROWS)
SAME = {
    "clean.csv": CLEAN,
    "mark.csv": "\ufeff" + CLEAN,
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "decomposed.csv": unicodedata.normalize("NFD", CLEAN),
    "no-break.csv": CLEAN.replace(" ", "\u00a0"),
    "curly.csv": CLEAN.replace("'", "’"),
    "semicolons.csv": delimited(ROWS, ";"),
    "hint.csv": "sep=;\n" + delimited(ROWS, ";"),
    "tabs.csv": delimited(ROWS, "\t"),
    "tabs.tsv": delimited(ROWS, "\t"),
    "empty-rows.csv": delimited([[], ROWS[0], ["", ""], *ROWS[1:], [], ["1993", ""]]),
    "title.csv": "Talks, by year\n\n" + CLEAN,
    "padded-title.csv": delimited([["Talks", ""], *ROWS], ";"),
    "CASE.CSV": CLEAN.replace("text", " TEXT "),
    "packed.csv.GZ": gzip.compress(CLEAN.encode()),
    "packed.csv.bz2": bz2.compress(CLEAN.encode()),
    "packed.csv.xz": lzma.compress(CLEAN.encode()),
    "from-r.tsv": delimited([ROWS[0], *([i, *row] for i, row in enumerate(ROWS[1:]))], "\t"),
    "packed.zip": zipped({"in/a.csv": CLEAN, "__MACOSX/in/._a.csv": "\0"}),
    "book.xlsx": workbook(talks=[["Talks"], [], ROWS[0], *([int(y), t] for y, t in ROWS[1:])]),
    "offset.xlsx": workbook(notes=[["Read me"]], talks=[[None, None, *row] for row in ROWS]),
    "array.json": json.dumps([{"year": int(y), "text": t} for y, t in ROWS[1:]]),
    "table.parquet": pd.DataFrame(ROWS[1:], columns=ROWS[0]).astype({"year": int}).to_parquet(),
    "lines.jsonl": "\n\n".join(json.dumps({"year": int(y), "Text": t}) for y, t in ROWS[1:]),
}


@pytest.mark.filterwarnings("ignore:Left out 1 of the rows")
@pytest.mark.parametrize("name", SAME)
def test_a_table_reads_the_same_however_it_was_saved(name):
    corpus = sl.read_corpus(upload(name, SAME[name]))
    assert list(corpus.documents()) == WORDS
    assert corpus.metadata.to_dict("list") == {"year": [1990, 1991, 1992]}


@given(
    st.lists(st.text(st.sampled_from('ab é,;\t"\n|1'), max_size=12).map("w {}".format), min_size=1),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_any_text_survives_a_table(texts, delimiter, alone):
    # Between tabs, a cell with both a line's end and a tab may be two rows.
    assume(delimiter != "\t" or not any("\t" in text and "\n" in text for text in texts))
    rows = [[text] if alone else [i, text] for i, text in enumerate(["text", *texts])]
    assert read("t.csv", delimited(rows, delimiter)) == [tokenize(text) for text in texts]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("text\nnull\nNA\nnan\n", [["null"], ["na"], ["nan"]]),
        ("text\none, two\nthree, four\n", [["one", "two"], ["three", "four"]]),
        (
            "who,said\nAl,we go to the sea\nBo,so do we all\n",
            [[*["we", "go", "to", "the", "sea"]], [*["so", "do", "we", "all"]]],
        ),
        ('id\ttext\n1\t"Go" he said\n2\tno\n', [["go", "he", "said"], ["no"]]),
    ],
)
def test_the_text_column_is_found_when_it_is_plain(content, words):
    assert read("t.csv", content) == words


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "ask,reply\nhow are you,I am well\n", "text_column to one of 'ask', 'reply'"),
        ("t.csv", "id,text\n1,a\n2,b, c\n", "Row 3 .* 3 cells"),
        ("t.csv", 'id,text\n1,"open\n2,b\n', "quote"),
        ("t.csv", "We met at noon.\nIt rained.\n", "header row"),
        ("t.csv", "id,text\n", "empty"),
        ("t.jsonl", '{"text": "a"}\n{"text": \n', "Line 2"),
        ("t.xlsx", workbook(a=ROWS, b=ROWS), "sheets 'a', 'b'"),
        ("t.xlsx", "text", "not a whole .xlsx"),
        ("t.txt", "%PDF-1.7\n", "is a PDF"),
        ("t.txt", "", "is empty"),
        ("t.txt", "café".encode("cp1252"), "encoding"),
        ("t.txt.gz", gzip.compress(b"a b c")[:-6], "cut short"),
        ("t.zip", zipped({"a.png": ""}), "holds no .txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_an_unclear_file_names_the_cause(name, content, cause):
    with pytest.raises(sl.InputError, match=cause):
        read(name, content)


def test_a_column_and_a_sheet_can_be_named():
    content = workbook(a=ROWS, b=[["Ask", "Reply"], ["how now", "very well"]])
    assert read("t.xlsx", content, sheet="b", text_column="reply") == [["very", "well"]]


@pytest.mark.parametrize(
    ("document", "expected"),
    [("file", ["abcd"]), ("paragraph", ["abc", "d"]), ("line", ["ab", "c", "d"])],
)
def test_plain_text_splits_as_asked(document, expected):
    found = read("t.md", "\ufeffa b\r\nc\r\n \r\n\r\nd", document=document)
    assert ["".join(words) for words in found] == expected


@pytest.mark.parametrize("document", plain_text.DOCUMENTS)
def test_one_long_line_is_read_whole_across_pieces(document, monkeypatch):
    monkeypatch.setattr(plain_text, "PIECE", 101)
    words = [f"w{i % 50}" for i in range(30_000)] + ["last"]
    corpus = sl.read_corpus(upload("text8", " ".join(words)), document=document)
    assert list(corpus.documents()) == [words]
    counts = sl.count(corpus, min_count=1)
    assert counts.n_w[counts.words.index("last")] > 0


def test_a_folder_is_read_in_order_and_says_what_it_left_out(tmp_path):
    (tmp_path / "deep").mkdir()
    for name, content in {
        "b.TXT": "bee",
        "deep/c.md": "sea",
        "a.txt": "ay",
        "x.png": "",
        ".x.txt": "no",
    }.items():
        (tmp_path / name).write_text(content)
    with pytest.warns(UserWarning, match=r"x\.png"):
        corpus = sl.read_corpus(tmp_path)
    assert list(corpus.documents()) == [["ay"], ["bee"], ["sea"]]
    assert corpus.metadata["file"].tolist() == ["a.txt", "b.TXT", "deep/c.md"]


@pytest.mark.parametrize("name", ["t.zip", "t.txt.gz"])
def test_an_archive_may_not_unpack_past_the_limit(name):
    text = b"a " * 2**21
    content = zipped({"a.txt": text}) if name == "t.zip" else gzip.compress(text)
    with pytest.raises(sl.InputError, match="limit of 1 MB"):
        read(name, content, max_unpacked=2**20)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "the bill of 1,990 4th"),
        ({"lowercase": False}, "The Bill of 1,990 4th"),
        ({"stop_words": "english"}, "1,990 4th"),
        ({"stop_words": ["THE"], "lowercase": False}, "Bill of 1,990 4th"),
        ({"stop_words": "English, 4th"}, "1,990"),
        ({"stop_words": ["english", "bill"]}, "the of 1,990 4th"),
        ({"numbers": "drop"}, "the bill of 4th"),
        ({"numbers": "merge"}, "the bill of # 4th"),
    ],
)
def test_options_for_tokens(options, expected):
    assert read("t.txt", "The Bill of 1,990, 4th.", **options) == [expected.split()]


@pytest.mark.filterwarnings("error")
def test_text_without_spaces_is_offered_character_tokens():
    text = "今天天气很好。私はコーヒーが好きです。word2vec"
    with pytest.warns(UserWarning, match="character tokens"):
        read("t.txt", text)
    assert read("t.txt", text, characters=True) == [
        [*"今天天气很好私はコーヒーが好きです", "word2vec"]
    ]
    assert read("t.txt", "今天 天气 很 好") == [["今天", "天气", "很", "好"]]


@given(st.text(max_size=40))
def test_tokens_survive_being_tokenised_again_and_decomposed(text):
    tokens = tokenize(text)
    assert tokenize(" ".join(tokens)) == tokens
    assert next(sl.Corpus.from_texts([text]).documents()) == tokens
