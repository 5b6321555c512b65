"""`word`, `shifts` and `open`, and `neighbors` for a word outside the vocabulary."""

import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from sgnslab.samples import sample_texts
from sgnslab_explorer.app import launch
from sgnslab_explorer.app.state import uploads, url

pytestmark = pytest.mark.slow


@pytest.fixture
def cells(command):
    """Of talks.csv, in which “Kazoo” is too rare for the vocabulary."""
    texts = sample_texts("planted")[::4]
    with_piano = [i for i, text in enumerate(texts) if "piano" in text][:12]
    for i in with_piano:
        texts[i] = texts[i].replace("piano", "Kazoo", 1)
    speakers = np.arange(len(texts)) % 12
    table = {"text": texts, "speaker": speakers, "side": np.where(speakers < 6, "a", "b")}
    pd.DataFrame(table).to_csv("talks.csv", index=False)
    return sl.Cells(sl.count(sl.read_corpus("talks.csv"), min_count=13))


def saved(line, command):
    status, said, error = command(f"{line} --min-count 13 --dim 10 -o out.csv")
    assert status == 0, error
    return said, pd.read_csv("out.csv", index_col=0, encoding="utf-8-sig")


def test_each_question_gives_the_librarys_answer(command, cells):
    model, groups = sl.fit(cells, dim=10), {"by": "side", "cluster": "speaker"}
    for line, wanted in {
        "word talks.csv --word kazoo": sl.word_use(cells, model, "kazoo").stability(),
        "word talks.csv --word piano --why drum": sl.shared_contexts(cells, model, "piano", "drum"),
        "word talks.csv --word kazoo --word song --axis drum:piano": sl.on_axis(
            cells, model, ["kazoo", "song"], "drum", "piano"
        ),
        "shifts talks.csv --by side": sl.shifts(cells, model, **groups),
    }.items():
        table = saved(line, command)[1]
        assert list(table.index) == list(wanted.index)
        np.testing.assert_allclose(table, wanted, rtol=1e-5)
    said, _ = saved("shifts talks.csv --by side --cluster speaker --word piano", command)
    assert sl.word_use(cells, model, "piano", **groups).summary in said
    said, _ = saved("shifts talks.csv --by side", command)
    assert "The independent unit is “speaker”, with 6 in “a” and 6 in “b”" in said
    _, table = saved("word talks.csv --word kazoo --passages", command)
    assert len(table) == 12 and table["passage"].str.contains("Kazoo").all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("word tiny --word zebra", "zebra"),
        ("word tiny --word cat --axis dog", "two ends"),
        ("word tiny --word cat --why dog --passages", "one question"),
        ("word tiny --word cat --objective glove", "SGNS"),
        ("shifts talks.csv --by sied", "side"),
        ("shifts talks.csv --by side --only speaker", "speaker"),
    ],
)
def test_a_wrong_question_gets_one_line(command, cells, line, cause):
    status, _, error = command(line)
    assert (status, error.count("\n")) == (2, 1) and cause in error


def test_a_saved_model_is_joined_to_its_text_and_to_no_other(command, cells, monkeypatch):
    monkeypatch.setattr(launch, "serve", lambda **_: None)
    monkeypatch.setattr(url, "OPENING", {})
    command("train talks.csv --min-count 13 --dim 10 --stop-words the,of -o m.npz")
    status, listed, said = command("neighbors m.npz kazoo --corpus talks.csv")
    assert status == 0 and "12 uses" in said
    # The topic's words are nearly tied, and not all of them fit in the list.
    assert len({"piano", "song", "melody", "drum", "violin", "choir"} & {*listed.split()}) >= 4
    assert command("open m.npz --corpus talks.csv")[0] == 0
    assert uploads.find(url.OPENING["corpus"]).title == "m.npz"
    for line in "neighbors m.npz kazoo", "open m.npz":
        status, _, error = command(f"{line} --corpus planted")
        assert status == 2 and "not the text" in error


def test_documents_saves_a_tables_groups_and_follows_a_word(command, tmp_path):
    rows = "year,text\n1900,the war by sea\n1901,the war by sea\n2000,the war by air\n"
    (tmp_path / "t.csv").write_text(rows, encoding="utf-8")
    status, out, _ = command("documents t.csv --by year --bins 2 --word war -o d.csv")
    assert status == 0
    early, late = out.splitlines()
    assert "sea (2)" in early and "air" not in early
    assert "air (1)" in late and "sea" not in late
    assert list(pd.read_csv("d.csv")["document"]) == ["1900–1901", "2000"]


def test_neighbors_can_carry_their_intervals(command, tiny_corpus):
    model = sl.fit(cells := sl.Cells(sl.count(tiny_corpus)), dim=3)
    model.save("tiny.sgns")
    status, said, error = command("neighbors tiny.sgns cat -n 3 --intervals")
    wanted = sl.bootstrap(cells, model).neighbors("cat", 3)
    assert status == 0 and wanted.attrs["summary"] in error
    rows = [line.split("\t") for line in said.splitlines()]
    assert [row[0] for row in rows] == list(wanted.index)
    np.testing.assert_allclose(np.array([row[1:] for row in rows], float), wanted, atol=1e-4)
