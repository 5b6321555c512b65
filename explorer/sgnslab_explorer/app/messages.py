"""Text for the screen: users' words stay text, and errors name controls, not arguments."""

import re

CONTROLS = {
    "max_vocab": "Most words",
    "min_count": "Least count of a word",
    "text_column": "Text column",
    "max_words": "Read the first",
    "stop_words": "Stop words",
}
# Patterns and what replaces each, in order. Advice that no control can follow is left out.
PHRASES = {
    r"\bmin_count=(\d+) times": r"\1 times",
    r"\bdim=(\d+)": r"A dimension of \1",
    r"\b(Lower|Raise) dim\b": r"\1 “Dimension”",
    r"\b([Ss]et) encoding\b": r"\1 “Encoding”",
    r"\b([Ss]et) sheet\b": r"\1 “Sheet”",
    r"\bSet max_words to read only the first words": "Choose in “Read the first” fewer words",
    r"\bChoose character tokens \(characters=True\)": "Tick “Character tokens”",
    r"\bLeave (text_column) out": r"Leave \1 empty",
    r"\bleave ridge out": "leave “Ridge” empty",
    r"\b(?:Lower the rate|Raise the epochs or the rate) in options": "Choose another “Solver”",
    r"\bthe rate in options": "choose another “Solver”",
    r"\b(?:Raise max_steps|Lower tol)\b": "Choose another “Solver”",
    r"\bThe cause is seen_only": "The cause is that only seen cells are drawn",
    r" If it is text, leave binary out\.": "",
    r"\b(rate|k|window)=(?=\d)": r"\1 = ",
    **{rf"\b{name}\b": f"“{label}”" for name, label in CONTROLS.items()},
}
# The library gives a user's own words, columns and file names as `repr` does.
_QUOTED = re.compile(r"""((?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?!\w))""")


def markdown_text(text: str) -> str:
    """Text for a label, caption or alert.

    Streamlit looks for its own :directives: after Markdown's escapes are undone, so a colon also
    gets an invisible word joiner, which breaks a directive and nothing else.
    """
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text).replace(":", ":\u2060")


def in_app_words(message: object) -> str:
    """An error or a warning with each argument's name replaced. Quoted text stays as it is."""
    parts = _QUOTED.split(str(message))
    for pattern, replacement in PHRASES.items():
        parts[::2] = [re.sub(pattern, replacement, part) for part in parts[::2]]
    return "".join(parts)


def message_text(message: object) -> str:
    """The same, ready for an alert or a caption."""
    return markdown_text(in_app_words(message))
