"""Captions, books, pages, chats and treebanks give their text alone."""

import pytest

import sgnslab as sl
from files import read, upload, zipped
from sgnslab.formats.corpora import plain_text

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def texts(name, content, document="paragraph"):
    return [" ".join(words) for words in read(name, content, document=document)]


def captions(*cues):
    timed = (f"{i}\n00:00:0{i},000 --> 00:00:0{i + 1},000\n{cue}\n" for i, cue in enumerate(cues))
    return "\n".join(timed)


@pytest.mark.parametrize(
    ("cues", "said"),
    [
        (
            [" \nwe<00:00:00.5><c> met</c>", "we met\n ", "we met\nat noon", "at noon"],
            "we met at noon",
        ),
        (["café", "cafe\u0301\nnoir"], "café noir"),
        (["a", "a\nb", "a\nb\nc", "b\nc\nd"], "a b c d"),
        (["go", "go", "go\ngo", "go", "go\nnow"], "go go now"),
        (["No.", "No.", "Why not?", "", "1984"], "no no why not 1984"),
    ],
)
def test_a_caption_that_stays_on_screen_is_read_once(cues, said):
    assert texts("t.srt", captions(*cues), "file") == [said]


def book(text, start="*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***"):
    end = "*** END OF THE PROJECT GUTENBERG EBOOK EMMA ***"
    return f"The Project Gutenberg eBook of Emma\n\n{start}\n{text}\n{end}\n\n" + "Licence.\n" * 40


@pytest.mark.parametrize("piece", [200, 2**20])
@pytest.mark.parametrize(
    "content",
    [
        book("one\n\ntwo"),
        book("one\n\ntwo", "***START OF THIS PROJECT GUTENBERG EBOOK EMMA,\nA NOVEL***"),
        book("one\n\ntwo\n\nEnd of Project Gutenberg's Emma, by Jane Austen"),
        book("one") + book("two"),
        book("one\n\n\x1b[1;32mtwo\x1b[0m").replace(" ", "\u00a0"),
    ],
    ids=["new", "long title", "old", "two books", "copied from a screen"],
)
def test_a_gutenberg_book_is_what_lies_between_its_marks(content, piece, monkeypatch):
    monkeypatch.setattr(plain_text, "PIECE", piece)
    assert texts("t.txt", content) == ["one", "two"]


def test_more_than_a_licence_is_not_left_out_in_silence():
    with pytest.warns(UserWarning, match="outside Project Gutenberg's"):
        assert texts("t.txt", book("one") + "my essay " * 5000) == ["one"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Govern-\nment,\nour government", "government our government"),
        ("a Be\u2010 \r\n  hörde, die Behörde", "a behörde die behörde"),
        ("a well-\nknown man", "a well known man"),
        ("re-\nform, re-form, reform", "re form re form reform"),
        ("in-\n\nto into", "in|to into"),
    ],
)
def test_a_hyphen_at_a_lines_end_goes_if_the_text_has_the_whole_word(content, expected):
    assert texts("t.txt", content) == expected.split("|")


def test_a_text_that_is_hyphenated_throughout_has_its_rare_words_joined_too():
    common = "".join(f"{c}a-\nble {c}able " for c in "bcdfghjklm")
    (found,) = texts("t.txt", f"{common} sesqui-\npedalian, well known, well-\nknown")
    assert found.endswith("mable mable sesquipedalian well known well known")


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<a>home</a><a><b>about</b></a>", "home about"),
        ("<span>Home</span><span>About</span>", "home about"),
        ("<span>T</span><span>he</span> <a>dog</a>s of Mc<b>Coy</b>", "the dogs of mccoy"),
    ],
)
def test_a_menus_items_are_separate_words(page, expected):
    assert texts("t.html", page) == [expected]


@pytest.mark.parametrize("name", ["t.conllu", "t.txt"])
def test_a_treebank_gives_its_sentences(name):
    rows = ["1 I", "2-3 don't", "2 do", "3 n't", "3.1 know", "4 care"]
    first = "".join(row.replace(" ", "\t") + "\tlemma\tX" + "\t_" * 6 + "\n" for row in rows)
    content = f"# sent_id = 1\n{first}\n# sent_id = 2\n1\tGo" + "\t_" * 8
    assert texts(name, content) == texts(name, content, "line") == ["i don't care", "go"]


@pytest.mark.parametrize(
    "stamp",
    [
        "12/31/20, 9:41\u202fPM - ",
        "31.12.20, 21:41 - ",
        "31/12/2020 9:41 p. m. - ",
        "[2020-12-31, 21:41:05] ",
        "\u200e[12/31/20, 9:41:05 PM] ",
    ],
)
def test_a_chat_gives_what_people_wrote(stamp):
    messages = [
        "Messages and calls are end-to-end encrypted.",
        "Al B: see you at 9:30: sharp\n\nor later",
        "+44 7700 900000: <Media omitted>",
        "Bo: \u200eimage omitted",
        "Bo: fine <This message was edited>",
    ]
    content = "".join(f"{stamp}{message}\n" for message in messages)
    assert texts("_chat.txt", content) == ["see you at 9 30 sharp or later", "fine"]


@pytest.mark.parametrize(
    "entry", ["1/2/20, 9:41 - rain", "[2020-01-02 09:41:05] rain", "2020-01-02 09:41:05 - A: rain"]
)
def test_a_diary_is_not_taken_for_a_chat(entry):
    assert texts("t.txt", f"My diary\n{entry}\n")[0].startswith("my diary")
    assert texts("t.txt", f"{entry}\n")[0].endswith("rain")


def names(source):
    return sl.read_corpus(source).metadata["file"].tolist()


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    folders = [tmp_path / "x" / "talks", tmp_path / "y" / "talks"]
    for folder in folders:
        folder.mkdir(parents=True)
        (folder / "1.txt").write_text("one")
    expected = ["x/talks/1.txt", "y/talks/1.txt"]
    assert names(folders) == names([folder / "1.txt" for folder in folders]) == expected
    assert names([upload(name, "one") for name in expected]) == expected
    zips = [upload(name, zipped({"1.txt": "one"})) for name in ("x.zip", "y.zip")]
    assert names(zips) == ["x.zip/1.txt", "y.zip/1.txt"]
    assert names([upload("1.txt", "one"), upload("1.txt", "two")]) == ["1.txt", "1 (2).txt"]
