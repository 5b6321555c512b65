"""The Fit page's "How many dimensions?"."""

import sgnslab as sl
from pages import figures_of, run_page
from sgnslab.evaluation import cross_validation


def test_it_draws_the_curve_with_the_librarys_sentence(monkeypatch, table, planted_counts):
    monkeypatch.setattr(cross_validation, "FINE_DIMS", (1, 3))
    page = run_page("Fit", corpus="planted", check="dimensions")
    summary = sl.cross_validate(sl.Cells(planted_counts, k=1)).attrs["summary"]
    assert summary in [each.value for each in page.markdown]
    assert figures_of(page) == 1


def test_too_little_text_gets_a_plain_message():
    assert "at least 10" in run_page("Fit", check="dimensions").warning[0].value
