import pytest

from pages import figures_of, run_page


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"dim": "1"}, "nothing to rotate"),
        ({"dim": "1", "axes": "biplot", "biplot_words": "cat zebra"}, "holds 100"),
        ({"dim": "1", "axes": "scree", "k": "15"}, "spent on the constant"),
        ({"corpus": "flights", "dim": "3", "axes": "loadings", "component": "9"}, "sets origins"),
    ],
)
def test_each_picture_has_its_sentence(query, said):
    page = run_page("Fit", check="axes", **query)
    assert figures_of(page) == 1
    assert any(said in each.value for each in page.markdown)
