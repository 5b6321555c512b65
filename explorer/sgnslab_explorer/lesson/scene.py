"""What a step gives: a scene of prose, a figure and a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from sgnslab.views.data import Data


@dataclass(frozen=True)
class Question:
    """`because` is shown once the reader has guessed."""

    text: str
    choices: Sequence[str]
    right: str
    because: str


@dataclass(frozen=True)
class Scene:
    """Its sentences are in the markup of `prose.py`. The figure is a live `view`, or a `table`."""

    prose: Sequence[str]
    caption: str
    question: Question
    view: Data | None = None
    table: Sequence[Sequence[str]] = ()
    under: int = 0  # the pixels that a view needs besides its figures, as for its controls
    source: str = ""  # what it shows, if that is not the lesson's text


def animated(view: Data, frames: Sequence[Data], slider: Data, milliseconds: int) -> Data:
    """A view that plays through `frames`. See `views/js/animation.js`."""
    details = {"frames": list(frames), "milliseconds": milliseconds}
    return view | {
        "kind": "animation",
        "own": {"frame": 0},
        "controls": [slider],
        "details": details,
    }
