"""The lesson's and the playground's settings, under their names in the URL."""

from typing import Any

from sgnslab.views import playgrounds
from sgnslab_explorer.app.state import url
from sgnslab_explorer.lesson.outline import CONTROLS, STEPS
from sgnslab_explorer.lesson.screens import PREFIX
from sgnslab_explorer.lesson.text import SENTENCES, Choices


def _short_text(text: str) -> str:
    if len(text) > playgrounds.MOST_CHARACTERS:
        raise ValueError(text)
    return text


STEP = url.number("step", int, 1, len(STEPS), 1)
TEXT = url.Param("text", SENTENCES, _short_text)
SOURCE = url.choice("source", ["sentences", "corpus"], "sentences")
WORD = url.words(PREFIX + "word", [1])
CHOICES: dict[str, url.Param[Any]] = {
    name: url.choice(PREFIX + name, values, getattr(Choices, name))
    for name, (_, _, values) in CONTROLS.items()
    if values
}
OF_SCENES: list[url.Param[Any]] = [STEP, WORD, *CHOICES.values()]
# By their names in the playground's state. It shares its sentences, k and window with the lesson.
PLAYGROUND: dict[str, url.Param[Any]] = {
    "text": TEXT,
    "k": CHOICES["k"],
    "window": CHOICES["window"],
    "ridge": url.number(
        PREFIX + "ridge", float, 0, max(playgrounds.RIDGES), playgrounds.START["ridge"]
    ),
    "weighted": url.choice(PREFIX + "weighted", [True, False], True),
    "update": url.choice(PREFIX + "update", playgrounds.CONTROLS["update"]["values"], "whole"),
}


def choices() -> Choices:
    return Choices(word="".join(WORD.get()), **{name: each.get() for name, each in CHOICES.items()})
