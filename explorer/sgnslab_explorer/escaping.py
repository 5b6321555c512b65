"""Users' text as text, in the places where Streamlit reads markup."""

import re


def markdown_text(text: str) -> str:
    """Text for a label, caption or alert.

    Streamlit looks for its own :directives: after Markdown's escapes are undone, so a colon also
    gets an invisible word joiner, which breaks a directive and nothing else.
    """
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text).replace(":", ":\u2060")
