"""Talks as lists of links."""

import re

import pytest

import sgnslab as sl
from manual import ROOT
from sgnslab_explorer.app.pages.fit import QUESTIONS
from sgnslab_explorer.lesson import talks
from sgnslab_explorer.site import editions

PAGES = ["explore", "learn", "map", "fit"]


def test_links_from_the_app_and_from_a_site_make_the_same_beats():
    text = "# notes\n\nMy title http://localhost:8501/map?word=a+b&present=true&beat=4\r\n"
    text += "https://example.org/course/index.html#/learn?step=8\nhttp://localhost:8501/?k=2"
    assert talks.parse(text, PAGES) == (
        talks.Beat("My title", "map", (("word", "a b"),)),
        talks.Beat("The proof", "learn", (("step", "8"),)),
        talks.Beat("Explore", "explore", (("k", "2"),)),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not 0"), ("/map\njust words", "Line 2"), ("/nowhere", "Line 1"), ("http://[", "Line 1")],
)
def test_a_bad_talk_says_which_line(text, cause):
    with pytest.raises(sl.InputError, match=cause):
        talks.parse(text, PAGES)


@pytest.mark.parametrize("name", talks.NAMED)
def test_the_teaching_plan_links_every_beat(name):
    plan = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    links = re.findall(rf"\[([^]]+)\]\((\S+talk={name}\S*)\)", plan)
    assert talks.parse("\n".join(map(" ".join, links)), PAGES) == talks.named(name)
    beats = [int(re.search(r"beat=(\d+)", link)[1]) for _, link in links]
    assert beats == list(range(1, len(links) + 1))


def test_a_site_plays_the_seminar_up_to_the_fit_page(tiny_cells):
    seminar = talks.named("seminar")
    assert editions._for_this_text(seminar, tiny_cells) == seminar[:-6]
    assert [dict(beat.query)["check"] for beat in seminar[-6:]] == list(QUESTIONS)
