"""Maps of words and documents: what they label, what a click reads, and that labels keep apart."""

from itertools import combinations

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from sgnslab import InputError, figures
from sgnslab.figures.labels import Canvas
from sgnslab.figures.maps import word_map

WORDS = [f"word{i}" for i in range(400)]


def scattered(words=WORDS, dims=2):
    points = np.random.default_rng(0).normal(size=(len(words), dims))
    return pd.DataFrame(points, index=words, columns=list("xyz")[:dims])


def labels(figure):
    (trace,) = figure.select_traces({"mode": "text"})
    return list(trace.text)


def callouts(figure):
    return [note.text for note in figure.layout.annotations or figure.layout.scene.annotations]


@pytest.mark.parametrize("seed", range(5))
def test_crowded_labels_stay_apart_and_inside(seed):
    random, canvas, boxes = np.random.default_rng(seed), Canvas(450, 420), []
    for x, y, width in random.uniform([400, 0, 30], [420, 20, 110], size=(20, 3)):
        dx, dy = canvas.nearby(x, y, width, 24)
        boxes.append((x + dx, y + dy, width))
    assert all(w / 2 <= x <= 450 - w / 2 and 12 <= y <= 408 for x, y, w in boxes)
    for (x, y, w), (u, v, z) in combinations(boxes, 2):
        assert abs(x - u) >= (w + z) / 2 or abs(y - v) >= 24


def test_a_point_has_room_for_few_labels():
    canvas = Canvas(300, 300)
    assert canvas.beside(150, 150, 60, 18) == "top center"
    assert [canvas.beside(150, 150, 60, 18) for _ in range(4)][-1] is None


@pytest.mark.parametrize("dims", [2, 3])
def test_every_point_carries_its_word_and_group(dims):
    layout = scattered(dims=dims)
    figure = word_map(layout, groups=pd.Series(["a", "b"] * 150, index=WORDS[:300]))
    dots = [trace for trace in figure.data if trace.mode == "markers"]
    assert {t.name: len(t.x) for t in dots} == {"a": 150, "b": 150, "other": 100}
    for trace in dots:
        np.testing.assert_array_equal(trace.x, layout.loc[list(trace.customdata), "x"])


@pytest.mark.parametrize("dims", [2, 3])
def test_chosen_words_are_labelled_once_whatever_the_budget(dims):
    chosen = {"focus": ["word9"], "related": ["word9", "word8"], "arrows": [("word1", "word2")]}
    figure = word_map(scattered(dims=dims), n_labels=0, **chosen)
    assert sorted(filter(None, callouts(figure))) == ["word1", "word2", "word8", "word9"]
    assert labels(figure) == []
    go.Figure(figure.to_dict())  # raises on any property that Plotly does not know


def test_an_arrow_runs_from_the_first_word_to_the_second():
    layout = scattered()
    arrow = word_map(layout, arrows=[("word1", "word2")]).layout.annotations[-1]
    assert [arrow.ax, arrow.ay, arrow.x, arrow.y] == layout.iloc[1:3].to_numpy().ravel().tolist()


def test_content_words_come_first_and_small_maps_have_fewer_labels():
    assert labels(word_map(scattered(["the", "of", "1984", "navy"]), n_labels=1)) == ["navy"]
    small = labels(word_map(scattered(), width=450, height=420))
    assert 10 < len(small) < len(labels(word_map(scattered())))


def test_words_stay_text():
    words = ["<b>bold</b>", "$x$"]
    figure = word_map(scattered(words), focus=words[:1], groups=pd.Series("<i>", index=words))
    assert callouts(figure) == ["&lt;b&gt;bold&lt;/b&gt;"]
    assert labels(figure) == ["&#36;x&#36;"]
    assert figure.data[0].name == "&lt;i&gt;"
    assert list(figure.data[0].customdata) == words


@pytest.mark.parametrize("dims", [2, 3])
def test_a_single_word_is_drawn(dims):
    assert labels(word_map(scattered(["alone"], dims))) == ["alone"]


def test_bad_input_names_the_cause():
    with pytest.raises(InputError, match="'navy' is not on the map"):
        word_map(scattered(), focus=["navy"])
    with pytest.raises(InputError, match="missing or infinite"):
        word_map(scattered() * np.nan)


def test_groups_and_documents_that_crowd_together_are_all_named():
    layout = scattered(WORDS[:12])
    layout.iloc[2:] /= 1000
    figure = figures.document_map(layout, pd.Series(layout.index))
    assert sorted(callouts(figure)) == sorted(layout.index)
    assert sorted(callouts(figures.document_map(layout))) == sorted(layout.index)


def test_a_map_of_some_documents_gives_each_its_own_colour():
    figure = figures.document_map(scattered(["0", "3"]), pd.Series(["a", "b", "c", "d"]))
    assert [trace.name for trace in figure.data[:2]] == ["a", "d"]
    assert figure.layout.paper_bgcolor == "white"


@pytest.mark.parametrize("kind", [pd.Series, dict])
def test_colours_in_another_order_go_by_name(kind):
    layout = scattered(["a", "b", "c"])
    figure = figures.document_map(layout, kind({"c": "late", "b": "early", "a": "early"}))
    [late] = [trace for trace in figure.data if trace.name == "late"]
    assert list(late.x) == pytest.approx([layout.loc["c", "x"]], abs=1e-3)
