"""Text for the screen: users' words stay text, and errors name controls, not arguments."""

import re

from sgnslab._messages import reworded

# The label of each parameter's control.
CONTROLS = {
    "characters": "Character tokens",
    "columns": "Columns",
    "dim": "Dimension",
    "encoding": "Encoding",
    "kind": "The file holds",
    "max_vocab": "Most words",
    "max_words": "Read the first",
    "min_count": "Least count of a word",
    "noise": "Noise from",
    "ridge": "Ridge",
    "seen_only": "Drawn from seen cells only",
    "sheet": "Sheet",
    "solver": "Solver",
    "stop_words": "Stop words",
    "text_column": "Text column",
    "window": "A graph's window",
}
# The parameters that have no control are a solver's own.
WITHOUT_CONTROL = "Choose another “Solver”."


def markdown_text(text: str) -> str:
    """Text for a label, caption or alert.

    Streamlit looks for its own :directives: after Markdown's escapes are undone, so a colon also
    gets an invisible word joiner, which breaks a directive and nothing else.
    """
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text).replace(":", ":\u2060")


def needs_text(what: str) -> str:
    return f"{what} needs running text, and this corpus is a table of pairs."


def in_app_words(message: object) -> str:
    """An error or a warning that names controls in place of parameters."""
    labels = {name: f"“{label}”" for name, label in CONTROLS.items()}
    return reworded(message, labels.get, WITHOUT_CONTROL)


def message_text(message: object) -> str:
    """The same, ready for an alert or a caption."""
    return markdown_text(in_app_words(message))
