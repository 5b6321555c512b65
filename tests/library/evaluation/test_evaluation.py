import sys
from dataclasses import replace

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy.stats import spearmanr

import sgnslab as sl
from sgnslab.evaluation import analogies, similarity
from sgnslab.evaluation.score import times_drawn
from sgnslab.evaluation.word_tests import DATA, bundled, read_test
from sgnslab_explorer.cli import main


@pytest.fixture(scope="module")
def model():
    """Most of the tests' words, some in two cases, with each analogy's offset half planted."""
    pairs, questions = bundled()
    rng = np.random.default_rng(0)
    vectors = {word: rng.normal(size=12) for word in pairs.spellings + questions.spellings}
    for a, b in questions.items[:, :2]:
        vectors[questions.spellings[b]] = vectors[questions.spellings[a]] + 0.5
    words = [word for word in vectors if rng.random() < 0.6]
    words += [word.title() for word in words[::7]]
    W = np.array([vectors[word.lower()] for word in words]) + rng.normal(0, 0.5, (len(words), 12))
    return sl.Model(words, W.astype(np.float32), rng.normal(size=W.shape).astype(np.float32))


@pytest.fixture(scope="module")
def peer(model):
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(12)
    vectors.add_vectors(model.words, model.word_vectors)
    return vectors


def test_spearman_equals_gensims(model, peer):
    _, spearman, unknown = peer.evaluate_word_pairs(str(DATA / "wordsim353.tsv"))
    row = sl.evaluate(model).loc["WordSim-353"]
    assert row.score == pytest.approx(spearman.statistic, abs=1e-9)
    assert row.coverage == pytest.approx(1 - unknown / 100)
    assert row.low < row.score < row.high


def test_3cosadd_equals_gensims_in_every_section(model, peer):
    total, sections = peer.evaluate_word_analogies(str(DATA / "questions-words.txt"))
    table = sl.evaluate(model, sections=True)
    assert table.score["Analogies, 3CosAdd"] == total > 0.1
    for section in sections[:-1]:
        right, wrong = len(section["correct"]), len(section["incorrect"])
        row = table.loc[f"Analogies, 3CosAdd: {section['section']}"]
        assert row.score == right / (right + wrong) or row.note.startswith("Only")
    assert table.score.filter(like="3CosAdd:").count() >= 10


def test_3cosmul_equals_its_formula(model):
    words = [word for word in model.words if word.islower()]
    lower = sl.Model(words, model.word_vectors[model.index.rows(words)])
    shifted = (1 + lower.cosines(np.arange(len(words)))) / 2
    rows = bundled()[1].rows({word: row for row, word in enumerate(words)})
    right = []
    for a, b, c, d in rows[(rows >= 0).all(axis=1)]:
        scores = shifted[b] * shifted[c] / (shifted[a] + 0.001)
        scores[[a, b, c]] = -1
        right.append(scores.argmax() == d)
    assert sl.evaluate(lower).score["Analogies, 3CosMul"] == np.mean(right)


def test_the_bootstrap_equals_spearman_on_repeated_items():
    x, y = np.random.default_rng(0).integers(6, size=(2, 30)).astype(float)
    times = times_drawn(30, seed=0)[:20]
    plain = [spearmanr(x.repeat(t), y.repeat(t)).statistic for t in times]
    assert similarity._spearman(x, y, times) == pytest.approx(plain)


def test_scores_do_not_depend_on_the_tiles(model, monkeypatch):
    whole = sl.evaluate(model)
    for module in (analogies, similarity):
        monkeypatch.setattr(module, "TILE_CELLS", 9 * len(model.words))
    assert_frame_equal(sl.evaluate(model), whole)


def test_context_and_summed_vectors(model):
    W, C = model.factors
    for name, vectors in (("context", C), ("sum", W + C)):
        plain = sl.evaluate(replace(model, word_vectors=vectors))
        assert_frame_equal(sl.evaluate(model, vectors=name), plain)
    with pytest.raises(sl.InputError, match="context vectors"):
        sl.evaluate(sl.Model(model.words, W), vectors="sum")


def test_no_usable_item_gives_a_note_and_not_a_zero():
    table = sl.evaluate(sl.Model(["qq", "zz"], np.eye(2)))
    assert list(table.index) == ["WordSim-353", "Analogies, 3CosAdd", "Analogies, 3CosMul"]
    assert table[["score", "low", "high"]].isna().all(axis=None)
    assert (table.coverage == 0).all()
    assert table.note.str.startswith("None of the").all()


def test_a_handful_of_a_large_test_is_no_score(model):
    pairs, questions = bundled()
    some = [pairs.spellings[w] for w in pairs.items[:4].ravel()]
    some += [questions.spellings[w] for w in questions.items[:6].ravel()]
    words = list(dict.fromkeys(some))
    table = sl.evaluate(sl.Model(words, model.word_vectors[: len(words)]))
    assert table[["score", "low", "high"]].isna().all(axis=None)
    assert (table.coverage > 0).all()
    assert table.note.str.match(r"Only \d+ of the").all()


@pytest.mark.parametrize(
    ("usable", "total", "shown"), [(5, 5, 1), (5, 10, 1), (5, 11, 0), (19, 99, 0), (20, 99, 3)]
)
def test_a_small_test_of_ones_own_has_a_score_but_no_interval(
    model, tmp_path, usable, total, shown
):
    words = model.words[1 : usable + 1] + ["unknown!"] * (total - usable)
    lines = [f"{model.words[0]} {word} {rating}" for rating, word in enumerate(words)]
    (tmp_path / "own.txt").write_text("\n".join(lines))
    row = sl.evaluate(model, tests=tmp_path / "own.txt").loc["own"]
    assert row[["score", "low", "high"]].count() == shown


def test_a_few_left_out_words_give_no_score(planted_model):
    text = sl.Corpus.from_tokens([planted_model.words[:3]])
    rows = sl.evaluate(planted_model, left_out=text).filter(like="Left out", axis=0)
    assert len(rows) == 3 and rows.score.isna().all()
    assert rows.note.str.startswith("Only 3 of").all()


def test_own_files(tmp_path):
    vectors = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 2, 1], [-1, 0.0, 0]])
    model = sl.Model(["a", "b", "c", "null", "e"], vectors)
    (tmp_path / "rated.csv").write_text("one,two,score\nA,b,9\na,null,5\na,e,1\na,zz,3\n")
    (tmp_path / "asked.txt").write_text("# mine\na b c null\na b c e\n")
    (tmp_path / "few.tsv").write_text("a\tb\t1\n")
    table = sl.evaluate(model, tests=sorted(tmp_path.iterdir()))
    assert table.loc["rated", ["score", "coverage"]].tolist() == [1, 0.75]
    assert table.loc["asked, 3CosAdd", ["score", "coverage"]].tolist() == [0.5, 1]
    assert np.isnan(table.score["few"])
    assert "needs three" in table.note["few"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "one;two;score\na;b;7,5\na;c;3\n"),
        ("t.csv", "one,two,score,\na,b,7.5,\n,,,\na,c,3,\n"),
        ("t.tsv", '"a"\t"b"\t"7,5"\n"a"\t"c"\t"3"\n'),
    ],
)
def test_rated_pairs_read_the_same_however_they_were_saved(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    test = read_test(tmp_path / name, "t")
    assert (test.spellings, test.ratings.tolist()) == (["a", "b", "c"], [7.5, 3])


def test_a_section_line_marks_analogies_between_numbers_and_words(tmp_path):
    (path := tmp_path / "t.txt").write_text(": numerals\n1 2 one two\n3 4 three four\n")
    assert read_test(path, "numerals").items.shape == (2, 4)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no test items"),
        (b"a b 1\na b nan\n", "line 2"),
        (b"a b c d\n\na b 1\n", "line 3"),
        (b"caf\xe9 b 1\n", "UTF-8"),
        (b"a\tb\t1\ntotal\t\t1\n", "line 2"),
        (b"one two mean sd\na b 7.5 1.2\na c 3 0.4\n", "seems to hold ratings"),
        (b"1 a b 7\n2 a c 3\n3 a e nan\n", "seems to hold ratings"),
    ],
)
def test_a_bad_file_is_explained(model, tmp_path, content, message):
    (tmp_path / "test.txt").write_bytes(content)
    with pytest.raises(sl.InputError, match=message):
        sl.evaluate(model, tests=tmp_path / "test.txt")


def test_commands(planted_model, tmp_path, monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["sgnslab", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().out.splitlines()

    monkeypatch.chdir(tmp_path)
    planted_model.save("m.npz")
    status, lines = run("evaluate m.npz --left-out planted")
    table = sl.evaluate(planted_model, left_out=sl.load_sample("planted"))
    assert (status, len(lines)) == (0, 7)
    assert f"{table.score['Left out, context ranking']:.3f}" in lines[4]
    assert run("evaluate m.npz --test nowhere.txt") == (2, [])
    status, lines = run("stability m.npz planted piano -n 3 --resamples 2")
    assert status == 0
    assert [line.split()[0] for line in lines[1:]] == list(
        planted_model.neighbors("piano", 3).index
    )
