"""Where does it fit badly?"""

import pytest

import sgnslab as sl
from browsing import expect, settle
from pages import figures_of, run_page


@pytest.mark.parametrize("picture", ["fitted", "heatmap", "qq", "worst"])
def test_each_view_has_one_picture_and_its_sentence(picture):
    page = run_page("Fit", check="residuals", residuals=picture, residual="pearson")
    assert figures_of(page) + len(page.dataframe) == 1
    expected = "simulated from the fit" if picture == "qq" else "The worst cell is"
    assert sum(expected in each.value for each in page.main.markdown) == 1


def test_a_cell_of_pairs_has_arithmetic_and_no_passages():
    page = run_page("Fit", check="residuals", corpus="flights", dim="2", cell="JFK LAX")
    (trace,) = [each.proto.body for each in page.get("html") if "trials" in each.proto.body]
    counts = sl.load_sample("flights")
    count = counts.matrix[counts.index.row("JFK"), counts.context_index.row("LAX")]
    assert f"JFK, LAX</b><br>{count:,.0f} real pairs" in trace
    assert "Occurrences" not in trace


def test_an_objective_with_no_logit_gets_a_message():
    page = run_page("Fit", check="residuals", objective="glove")
    assert "need a fit of log odds" in page.warning[0].value


def test_a_click_traces_a_cell_to_its_passages(visit):
    page = visit("fit?corpus=tiny&check=residuals")
    point = page.locator(".scatterlayer .trace").nth(1).locator(".point").first
    point.hover(force=True)
    pair = page.locator(".hovertext tspan.line").first.text_content()
    point.click(force=True)
    settle(page)
    assert "cell=" in page.url
    expect(page.locator(".passages p").first).to_contain_text(pair)
    expect(page.locator(".passages small").first).to_be_visible()
