"""The lesson's and the playground's settings, under their names in the URL."""

from sgnslab_explorer import links
from sgnslab_explorer.app.state import url
from sgnslab_explorer.lesson.outline import CONTROLS
from sgnslab_explorer.lesson.screens import PREFIX
from sgnslab_explorer.lesson.text import Choices

STEP = url.declared("step")
TEXT = url.declared("text")
SOURCE = url.declared("source")
WORD = url.declared(PREFIX + "word")
CHOICES = {name: url.declared(PREFIX + name) for name in CONTROLS if name != "word"}
OF_SCENES = [STEP, WORD, *CHOICES.values()]
PLAYGROUND = {name: url.declared(in_link) for name, in_link in links.OF_PLAYGROUND.items()}


def choices() -> Choices:
    return Choices(word="".join(WORD.get()), **{name: each.get() for name, each in CHOICES.items()})
