"""Word and PDF files give the text that their readers see."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import sgnslab as sl
from files import read, upload, zipped
from office import paragraph, pdf_file, run, word_file
from sgnslab.formats.corpora import word_and_pdf

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
LOCK = (
    f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O ({'o' * 32}) /U ({'u' * 32})>> /ID [(a)(a)]"
)


def paragraphs(name, content):
    return [" ".join(words) for words in read(name, content, document="paragraph")]


def test_a_word_file_gives_what_word_shows_with_its_changes_accepted():
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("left", "right"))
    bookmarks = '<w:bookmarkStart w:name="a"/><w:bookmarkStart w:name="b"/>'
    raised = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>th</w:t></w:r>'
    content = word_file(
        paragraph("Gov", bookmarks, "ernment &lt;b&gt; on the 4", raised),
        paragraph("see ", f'<w:hyperlink w:anchor="a">{run("this link")}</w:hyperlink>'),
        paragraph(
            f"<w:ins>{run('added')}</w:ins><w:del><w:r><w:delText>x</w:delText></w:r></w:del>"
        ),
        paragraph("one", "<w:r><w:br/></w:r>", "two", '<w:r><w:br w:type="page"/></w:r>', "three"),
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        paragraph("noted", '<w:r><w:footnoteReference w:id="1"/></w:r>'),
        footnote="the note",
    )
    assert paragraphs("t.DOCX", content) == [
        *("government b on the 4th", "see this link", "added", "one two three"),
        *("left", "right", "noted", "the note"),
    ]


def test_a_pdf_has_paragraphs_that_run_on_across_pages():
    content = pdf_file("The govern-\nment fell.\n\nA new government", "took office.")
    assert paragraphs("t.pdf", content) == ["the government fell", "a new government took office"]


def test_double_spacing_makes_no_paragraphs_of_lines():
    content = pdf_file("We met at noon,\nand it rained.\nThen we left.", spacing=28)
    assert paragraphs("t.pdf", content) == ["we met at noon and it rained", "then we left"]


def test_wide_spaces_do_not_reorder_a_line():
    content = pdf_file(f"one{' ) Tj [-9000] TJ ('}two\nthree four\nfive six")
    assert paragraphs("t.pdf", content) == ["one two three four five six"]


@pytest.mark.parametrize("form", ["folder", "zip", "list"])
def test_they_are_read_with_their_metadata_and_without_lock_files(form, tmp_path):
    members = {
        "a.docx": word_file(paragraph("ay")),
        "~$a.docx": b"\x05Alice",
        "b.pdf": pdf_file("bee"),
        "metadata.csv": b"file,year\nb.pdf,1991\na.docx,1990\n",
    }
    for name, content in members.items():
        (tmp_path / name).write_bytes(content)
    sources = {"zip": upload("t.zip", zipped(members)), "list": sorted(tmp_path.iterdir())}
    corpus = sl.read_corpus(sources.get(form, tmp_path))
    assert list(corpus.documents()) == [["ay"], ["bee"]]
    assert corpus.metadata.to_dict("list") == {"file": ["a.docx", "b.pdf"], "year": [1990, 1991]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.pdf", pdf_file("", ""), "PDF with no text.*OCR"),
        ("t.pdf", pdf_file("secret", trailer=LOCK), "password"),
        ("t.pdf", pdf_file("cut")[:60], "damaged"),
        ("t.pdf", "<html>Not found", "not a PDF"),
        ("t.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
        ("t.docx", word_file(paragraph("cut"))[:-30], "damaged"),
        ("t.docx", word_file("<w:p>"), "damaged"),
        ("t.docx", zipped({"a.txt": "ay"}), "not a Word file"),
        ("t.docx", "", "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_an_unreadable_one_names_the_cause(name, content, cause):
    with pytest.raises(sl.InputError, match=cause):
        read(name, content)


def test_scans_among_other_files_or_pages_are_noted():
    members = {"a.pdf": pdf_file(""), "b.pdf": pdf_file("cover", "", "")}
    with pytest.warns(UserWarning) as heard:
        assert read("t.zip", zipped(members)) == [["cover"]]
    assert "'a.pdf' is a PDF with no text" in str(heard[0].message)
    assert "2 of its 3 pages" in str(heard[1].message)


def test_a_word_file_may_not_unpack_past_the_limits(monkeypatch):
    content = word_file(paragraph("a " * 2**20))
    for name, given in {"t.docx": content, "t.zip": zipped({"t.docx": content})}.items():
        with pytest.raises(sl.InputError, match="limit of 1 MB"):
            read(name, given, max_unpacked=2**20)
    monkeypatch.setattr(word_and_pdf, "MAX_WORD_XML", 2**20)
    with pytest.raises(sl.InputError, match="limit of 1 MB"):
        read("t.docx", content)


def test_visitors_who_read_at_once_get_their_own_text():
    def both(i):
        text = f"visitor{i} " * 50
        return read("t.pdf", pdf_file(text)) + read("t.docx", word_file(paragraph(text)))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(both, range(8))) == [[[f"visitor{i}"] * 50] * 2 for i in range(8)]
