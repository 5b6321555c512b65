"""The Fit page's question “How sure?”."""

from pages import run_page


def test_it_draws_the_chosen_words_neighbours_or_its_ellipse():
    for picture, said in ("neighbors", "“the” is nearest to"), ("map", "95% ellipse takes in"):
        page = run_page("Fit", check="intervals", word="the", dim="3", sure=picture)
        assert len(page.get("plotly_chart")) == 1
        assert any(said in each.value.replace("\\", "") for each in page.markdown)
