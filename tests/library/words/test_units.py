"""The independent unit that the data give, and what each answer says of it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sgnslab as sl
from sgnslab.words.design import Design
from sgnslab.words.units import EACH_DOCUMENT, independent_units
from speakers import WORDS, cells_of, speeches

HALVES = "a" * 12 + "b" * 12
ROW = np.arange(4 * len(HALVES))
SPEAKER = ROW // 4


def fitted(groups, tokens=None):
    cells = cells_of(speeches(groups, 0) if tokens is None else tokens, groups)
    return cells, sl.fit(cells, dim=8)


@pytest.fixture(scope="module")
def halves():
    return fitted(HALVES)


@pytest.mark.parametrize(
    ("columns", "unit"),
    [
        ({"speaker": SPEAKER, "file": ROW // 2, "id": ROW}, "speaker"),
        ({"file": SPEAKER, "id": ROW}, "file"),
        ({"id": ROW, "side": SPEAKER // 12, "language": "en"}, EACH_DOCUMENT),
        ({"speaker": np.where(ROW % 17, SPEAKER, np.nan), "file": ROW // 2}, "speaker"),
        ({"note": np.where(ROW % 9, np.nan, SPEAKER // 4), "file": SPEAKER}, "file"),
        ({"weekday": ROW % 7, "speaker": SPEAKER}, "speaker"),
        ({"batch": SPEAKER // 6, "speaker": SPEAKER}, "speaker"),
        ({"speaker": SPEAKER, "group": (ROW + 2) // 48 % 2}, "speaker"),
        ({"speaker": SPEAKER, "group": ROW % 2, "weekday": ROW % 7}, "speaker"),
        ({"day": ROW % 13}, EACH_DOCUMENT),
    ],
    ids=lambda each: each if isinstance(each, str) else "+".join(each),
)
def test_the_unit_is_chosen_from_the_data(halves, columns, unit):
    corpus = halves[0].counts.corpus.with_metadata({"group": SPEAKER // 12} | columns)
    assert Design.of(corpus, "group", None, None, None).units.name == unit


def test_the_unit_for_ranges_of_years_and_for_no_groups(halves):
    table = {"year": 1900 + ROW // 2, "party": SPEAKER % 3, "speaker": SPEAKER}
    corpus = halves[0].counts.corpus.with_metadata(table)
    assert Design.of(corpus, "year", None, [1915, 1931], None).units.name == "speaker"
    assert independent_units(corpus).name == "speaker"
    assert independent_units(corpus, EACH_DOCUMENT).of_document.tolist() == ROW.tolist()


@pytest.mark.parametrize("cluster", [None, EACH_DOCUMENT, "speaker"])
def test_copies_share_a_unit_and_do_not_merge_their_speakers(cluster):
    texts = ["Thank you.", "a b", "thank you", "c d", "Thank you!", "e f"]
    corpus = sl.Corpus.from_texts(texts, {"speaker": list("xxyyzz")})
    units = independent_units(corpus, cluster).of_document
    assert units[0] == units[2] == units[4] and len({*units[1::2]}) == 3


def test_copied_posts_are_no_findings(halves):
    cells, model = halves
    rng = np.random.default_rng(0)
    posts = speeches("a" * 400, 1, runs=4)[:, 0]
    times = np.where(np.arange(len(posts)) % 20, 1, 20)
    tokens = [[WORDS[w] for w in post] for post in np.repeat(posts, times, axis=0)]
    corpus = sl.Corpus.from_tokens(tokens, {"group": np.repeat(rng.integers(2, size=400), times)})
    table = sl.shifts(sl.Cells(replace(cells.counts, text=corpus)), model, by="group")
    assert len(table) > 100 and table["q_value"].min() > 0.05
    assert "Copies of one text share a unit" in table.attrs["summary"]


def test_every_answer_names_the_unit_and_counts_it(halves):
    use = sl.word_use(*halves, WORDS[0], by="group")
    table = sl.shifts(*halves, by="group", words=WORDS[:2])
    assert (use.unit, use.n_units) == ("speaker", {"a": 12, "b": 12})
    for said in use.summary, table.attrs["summary"]:
        assert "unit is “speaker”, with 12 in “a” and 12 in “b”" in said
    assert "unit: speaker (12, 12)" in repr(table)
    alone = sl.word_use(*halves, WORDS[0])
    assert "in 24 values of “speaker”" in alone.summary
    for table in alone.stability(), sl.on_axis(*halves, WORDS[:2], WORDS[20], WORDS[40]):
        assert "unit: speaker (24)" in repr(table)
    named = sl.word_use(*halves, WORDS[0], by="group", cluster=EACH_DOCUMENT)
    assert named.unit == EACH_DOCUMENT and min(named.n_units.values()) > 40


def test_two_speakers_against_many_are_too_few_to_tell():
    both = fitted("aa" + "b" * 20)
    uses = [sl.word_use(*both, word, by="group") for word in WORDS[:5]]
    missed = [use.summary for use in uses if use.p_value >= 0.05]
    assert missed
    for said in *missed, sl.shifts(*both, by="group", words=WORDS[:5]).attrs["summary"]:
        assert "“a” has too few to tell" in said and "no clear difference" not in said


def test_four_speakers_do_not_give_way_to_their_documents():
    with pytest.raises(sl.InputError, match=r"too few to tell.*2 in “a” and 2 in “b”"):
        sl.word_use(*fitted("aabb"), WORDS[0], by="group")


def test_a_rare_word_has_a_position_and_no_interval(halves):
    cells, model = halves
    documents = list(cells.counts.corpus.documents())
    documents[0][5] = documents[9][5] = "rare"
    corpus = sl.Corpus.from_tokens(documents, cells.counts.corpus.metadata)
    cells = sl.Cells(replace(cells.counts, text=corpus))
    table = sl.on_axis(cells, model, ["rare", WORDS[0]], WORDS[20], WORDS[40])
    assert table["position"].notna().all() and table["low"].isna().tolist() == [True, False]
    assert "too few to tell: rare." in table.attrs["summary"]
    assert sl.on_axis(cells, model, [WORDS[0]], "rare", WORDS[40])["high"].isna().all()


def test_an_identifier_is_refused_before_its_groups_are_made(monkeypatch):
    monkeypatch.delattr("sgnslab.words.design.group_documents")
    corpus = sl.Corpus.from_texts(["a b"] * 200, pd.DataFrame({"id": range(200)}))
    with pytest.raises(sl.InputError, match="'id' gives 200"):
        Design.of(corpus, "id", None, None, None)


@pytest.mark.parametrize(("window", "smoothing", "cause"), [(2, 0.75, "window"), (3, 1, "smooth")])
def test_cells_with_other_settings_are_refused(halves, window, smoothing, cause):
    counts = sl.count(halves[0].counts.corpus, vocabulary=WORDS, subsample=None, window=window)
    with pytest.raises(sl.InputError, match=cause):
        sl.embed(sl.Cells(counts, smoothing=smoothing), halves[1], WORDS[0])
