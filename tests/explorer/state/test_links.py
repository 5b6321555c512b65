"""The link's parameters, and the controls that show them."""

from dataclasses import asdict

import pytest
from streamlit.testing.v1 import AppTest

from pages import run_page, views_of
from sgnslab.views.script import script
from sgnslab_explorer.lesson import talks
from sgnslab_explorer.links import PARAMETERS

# Each text with its value, or None if it is refused.
READINGS = [
    ("k", "17", 17),
    ("k", "0", None),
    ("k", "2.5", None),
    ("smoothing", "0.5", 0.5),
    ("smoothing", "nan", None),
    ("objective", "GloVe", "glove"),
    ("present", "maybe", None),
    ("word", " New York ", ("New York",)),
    ("words", '"New York" 7" "a ""b"""', ("New York", '7"', 'a "b"')),
    ("cell", "war peace", ("war", "peace")),
    ("cell", "war", None),
    ("text", "a" * 10_000, None),
    ("map_camera", "0.25 -1 3 0.5 -0.125", (0.25, -1, 3, 0.5, -0.125)),
    ("map_camera", "0 0 1 1", None),
    ("matrix_camera", "0 0 0", None),
    ("matrix_camera", "0 inf 1", None),
]


@pytest.mark.parametrize(("name", "text", "value"), READINGS, ids=lambda each: str(each)[:20])
def test_a_value_is_read_and_written(name, text, value):
    parameter = PARAMETERS[name]
    if value is None:
        with pytest.raises(ValueError):
            parameter.read(text)
    else:
        assert parameter.read(text) == parameter.read(parameter.write(value)) == value


def test_a_site_reads_them_alike(browser):
    read = """([parameters, readings]) => readings.map(([name, text]) => {
        const site = { parameters, words: { not_valid: "" } };
        const link = new Link(`#/?${new URLSearchParams({ [name]: text })}`, site);
        const value = link.get(name);
        return link.notices.size ? null : value;
    })"""
    code = f"({script('link', 'sgnslab_explorer.site')})().link"
    declared = {name: asdict(each) for name, each in PARAMETERS.items()}
    with browser.new_page() as page:
        page.add_script_tag(content=f"const {{ Link }} = {code};")
        found = page.evaluate(read, [declared, READINGS])
    assert found == [list(value) if isinstance(value, tuple) else value for *_, value in READINGS]


def test_the_tour_keeps_the_speakers_settings_and_another_talk_brings_its_own():
    query = {"present": "true", "talk": "demo", "dim": "3"}
    tour, demo = talks.plan("", talks.TOUR), talks.plan("demo", talks.named("demo"))
    assert tour.query_at(3, query) == query | {"step": "2"}
    assert tour.beat({"page": "learn", "step": "2"}) == 3
    assert tour.beat({"page": "fit", "step": "2"}) is None
    assert demo.query_at(5, query) == {"present": "true", "talk": "demo", "k": "25", "beat": "5"}
    assert demo.beat({"page": "map", "beat": "5"}) == 5


def test_a_widget_that_repeats_its_value_changes_nothing():
    def menu():
        import streamlit as st

        from sgnslab_explorer.app.state import url

        heard = st.session_state.setdefault("heard", [])
        tie = url.control("menu", "a", heard.append)
        tie["on_change"]()  # as Streamlit does when a late poll brings the widget's value
        st.selectbox("Menu", ["a", "b"], **tie)

    page = AppTest.from_function(menu).run()
    assert page.session_state["heard"] == []
    assert page.selectbox[0].select("b").run().session_state["heard"] == ["b"]


@pytest.mark.parametrize(
    ("pinned", "then", "now"),
    [
        ("corpus=tiny&k=1&smoothing=1", "smoothing 1.0", "smoothing 0.75"),
        ("corpus=planted&k=1&dim=2", "Planted topics", "Six sentences"),
    ],
)
def test_the_headings_of_a_pinned_view_name_what_differs(pinned, then, now):
    left, right = (
        each.value.replace("\\", "") for each in run_page("Map", pinned=pinned).subheader
    )
    assert left.endswith(then)
    assert right.endswith(now)


def test_a_word_below_the_least_count_is_explained_and_stays_in_the_link():
    page = run_page("Explore", cell="cat the", min_count="2")
    (notice,) = views_of(page)[0]["notices"]
    assert "Least count of a word" in notice
    assert "Most words" not in notice
    assert page.session_state["query"]["cell"] == "cat the"
