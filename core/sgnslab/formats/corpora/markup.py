"""Web pages and subtitles without their tags and times."""

import html
import io
import re
from html.parser import HTMLParser
from typing import TextIO

from sgnslab.errors import warn
from sgnslab.formats.files import HTML_SUFFIXES, SUBTITLE_SUFFIXES, File

_UNSTRIPPED = {".xml", ".tex", ".ipynb", ".svg", ".ass", ".ssa", ".sbv", ".mht", ".mhtml", ".eml"}
_HIDDEN = {"script", "style", "template", "noscript", "svg", "title"}
# Tags that may stand inside a word or a sentence. Any other ends a paragraph.
_INLINE = {"a", "abbr", "b", "bdi", "big", "cite", "code", "del", "dfn", "em", "font", "i", "ins"}
_INLINE |= {"kbd", "mark", "q", "s", "samp", "small", "span", "strike", "strong", "time", "tt", "u"}
_INLINE |= {"sub", "var", "wbr"}
# A footnote's mark, in <sup>, is no part of the word before it.
_SPACES = {"br": "\n", "td": " ", "th": " ", "img": " ", "sup": " "}
_TIMES = re.compile(r"^.*\d:\d\d[,.]\d+ *--?> *\d+:\d\d.*$", re.MULTILINE)
_CUE_TAG = re.compile(r"</?[a-zA-Z0-9][^<>]*>|\{\\[^{}]*\}")


def stripped(file: File, text: TextIO) -> TextIO:
    """The text that a reader of this file would see."""
    if file.suffix in HTML_SUFFIXES:
        page = _Page()
        page.feed(file.checked(text.read()))
        page.close()
        return io.StringIO("".join(page.parts))
    if file.suffix in SUBTITLE_SUFFIXES:
        return io.StringIO(_spoken(file.checked(text.read())))
    head = text.buffer.peek(1)[:200]  # type: ignore[attr-defined]
    if file.suffix in _UNSTRIPPED or _looks_marked_up(head.decode("latin-1")):
        warn(
            f"{file.name!r} seems to hold markup, which is read as words. Save it as plain text, "
            "or end its name in .html or .srt if that is what it is."
        )
    return text


def _looks_marked_up(head: str) -> bool:
    return bool(re.search(r"(?i)<(!doctype|html|\?xml)\b", head) or _TIMES.search(head))


class _Page(HTMLParser):
    """Collects a page's text, with a blank line between paragraphs."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _HIDDEN:
            self._hidden.append(tag)
        elif tag not in _INLINE and not self._hidden:
            self.parts.append(_SPACES.get(tag, "\n\n"))

    def handle_endtag(self, tag: str) -> None:
        if tag in self._hidden:
            del self._hidden[self._hidden.index(tag) :]
        elif tag not in _INLINE and tag != "br" and not self._hidden:
            self.parts.append(_SPACES.get(tag, "\n\n"))

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(re.sub(r"\s+", " ", data))


def _spoken(subtitles: str) -> str:
    """What follows the line of times in each cue, a paragraph a cue."""
    cues = [_TIMES.split(block)[1:] for block in re.split(r"\n\s*\n", subtitles)]
    return html.unescape(_CUE_TAG.sub("", "\n".join(said for cue in cues for said in cue)))
