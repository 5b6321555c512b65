"""JSON, Parquet, merged cells, surveys' exports, and tables with no header."""

import io
import json

import openpyxl
import pandas as pd
import pytest

import sgnslab as sl
from files import delimited, read, upload, workbook, zipped
from sgnslab.formats.corpora.file_metadata import described
from sgnslab.formats.files import files_in

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
TABLE = pd.DataFrame({"year": [1990, 1991], "text": ["rain\nfell", "sun shone"]})
WORDS = [["rain", "fell"], ["sun", "shone"]]
RECORDS = TABLE.to_dict("records")
SURVEY = [
    ["StartDate", "ResponseId", "year", "Q1"],
    ["Start Date", "Response ID", "When were you born?", "How was the weather?"],
    [json.dumps({"ImportId": name}) for name in ("startDate", "_recordId", "QID2", "QID1_TEXT")],
    *(["2020-01-31 10:00:00", f"R_{year}", year, text] for year, text in TABLE.to_numpy()),
]
SAME = {
    "records.json": json.dumps(RECORDS, indent=2),
    "half-an-emoji.json": json.dumps([each | {"by": "Al \ud83d"} for each in RECORDS]),
    "wrapped.json": json.dumps({"count": 2, "data": RECORDS}),
    "keyed.json": TABLE.to_json(orient="index"),
    "pandas.json": TABLE.to_json(),
    "columns.json": json.dumps(TABLE.to_dict("list")),
    "lines.json": TABLE.to_json(orient="records", lines=True),
    "one-each.zip": zipped({f"{i}.json": json.dumps(each) for i, each in enumerate(RECORDS)}),
    "table.parquet": TABLE.to_parquet(),
    "qualtrics.csv": delimited(SURVEY),
    "qualtrics.xlsx": workbook(a=SURVEY[:2] + SURVEY[3:]),
}


@pytest.mark.parametrize("name", SAME)
def test_each_format_gives_the_same_documents(name):
    corpus = sl.read_corpus(upload(name, SAME[name]))
    assert (list(corpus.documents()), corpus.metadata["year"].tolist()) == (WORDS, [1990, 1991])


@pytest.mark.parametrize("text_column", [None, "full_text", "tweet.full_text"])
@pytest.mark.parametrize("name", ["t.jsonl", "t.parquet"])
def test_nested_fields_are_the_text_and_the_metadata(name, text_column):
    quoted = {"full_text": "a longer tweet that it quotes"}
    tweets = [
        {"full_text": text, "user": {"name": "Al"}, "quoted": quoted} for text in TABLE["text"]
    ]
    table = pd.DataFrame({"tweet": tweets})
    content = table.to_json(orient="records", lines=True) if "json" in name else table.to_parquet()
    corpus = sl.read_corpus(upload(name, content), text_column=text_column)
    assert list(corpus.documents()) == WORDS
    assert corpus.metadata["tweet.user.name"].tolist() == ["Al", "Al"]


@pytest.mark.parametrize("stray", ['{"theme": "dark", "path": "a.txt"}', "// mine\n{}", "[1, 2]"])
@pytest.mark.parametrize("texts", [{"a.txt": "rain fell"}, {"a.json": '["rain fell"]'}])
def test_a_stray_json_file_does_not_spoil_a_folder(stray, texts):
    with pytest.warns(UserWarning, match=r"Left out 1 .*'settings\.json'"):
        assert read("t.zip", zipped(texts | {"settings.json": stray})) == WORDS[:1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.json", '[{"text": "a"},\n{"text": ', "not valid JSON.*line 2"),
        ("t.json", "[[1, 2]]", "not a list of records"),
        ("t.json", '{"a": {"r": 1}, "b": {"r": 0}}', "not a list of records"),
        ("t.parquet", SAME["table.parquet"][:-9], "not a whole Parquet"),
    ],
    ids=["cut", "lists", "rows or columns", "parquet"],
)
@pytest.mark.parametrize("reader", [sl.read_corpus, sl.read_matrix])
def test_a_broken_table_names_the_cause(reader, name, content, cause):
    with pytest.raises(sl.InputError, match=cause):
        reader(upload(name, content))


@pytest.mark.parametrize("name", ["m.json", "m.parquet"])
def test_a_matrix_may_be_json_or_parquet(name):
    x = pd.DataFrame({"a": [1, 0, None], "b": [0.25, 1, 0]}, [7, 3, 9])
    content = x.to_json(orient="records") if "json" in name else x.to_parquet()
    pd.testing.assert_frame_equal(
        sl.read_matrix(upload(name, content)).reset_index(drop=True), x.reset_index(drop=True)
    )


def test_a_merged_cell_is_in_each_of_its_rows():
    rows = [["Talks"], ["party", "text"], ["Red", "a"], [None, "b"], ["Blue", "c"], [None, "d"]]
    book, saved = openpyxl.load_workbook(io.BytesIO(workbook(a=rows))), io.BytesIO()
    for cells in ("A1:B1", "A3:A4"):
        book["a"].merge_cells(cells)
    book.save(saved)
    party = sl.read_corpus(upload("t.xlsx", saved.getvalue())).metadata["party"]
    assert party.fillna("").tolist() == ["Red", "Red", "Blue", ""]


@pytest.mark.parametrize("labels", [["pos", "neg", "pos", "pos"], [1, 0, 0, 1]])
def test_a_table_with_no_header_keeps_every_row(labels):
    texts = ["a fine film", "far too long", "not bad at all", "a fine film"]
    with pytest.warns(UserWarning, match="no header"):
        corpus = sl.read_corpus(upload("t.tsv", delimited(zip(labels, texts, strict=True), "\t")))
    assert list(map(" ".join, corpus.documents())) == texts
    assert corpus.metadata["column 1"].tolist() == labels


def test_a_header_that_might_be_a_document_is_named():
    with pytest.warns(UserWarning, match="taken as its header.*'a fine film'"):
        read("t.tsv", "pos\ta fine film\nneg\tfar too long\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.csv", "file,year,comment\n2,1990,fine\n1,1991,loud\n"),
        ("m.csv", '"","name","year"\n"1","2.PDF",1990\n"2","1.docx",1991\n'),
        ("m.json", '{"2.pdf": {"year": 1990}, "1.docx": {"year": 1991}}'),
    ],
)
def test_a_table_lists_word_and_pdf_files_with_or_without_their_endings(name, content):
    files = files_in([upload("1.docx", zipped({})), upload("2.pdf", ""), upload(name, content)])
    years = {file.name: facts["year"] for file, facts in described(files, None, "utf-8", None)}
    assert years == {"1.docx": "1991", "2.pdf": "1990"}


def test_parquet_may_not_unpack_past_the_limit():
    content = pd.DataFrame({"text": ["a " * 2**20]}).to_parquet()
    with pytest.raises(sl.InputError, match="limit of 1 MB"):
        sl.read_corpus(upload("t.parquet", content), max_unpacked=2**20)
