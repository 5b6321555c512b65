"""Web pages and other marked-up text, without the markup."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import chain

from sgnslab._warnings import warn
from sgnslab.formats.corpora import transcripts
from sgnslab.formats.files import HTML_SUFFIXES, SUBTITLE_SUFFIXES
from sgnslab.formats.input_file import File

_HEAD = 10_000  # characters that are enough to tell a chat or a treebank
_UNSTRIPPED = {".xml", ".tex", ".ipynb", ".svg", ".ass", ".ssa", ".sbv", ".mht", ".mhtml", ".eml"}
_UNSTRIPPED |= {".conll", ".vrt"}
_HIDDEN = {"script", "style", "template", "noscript", "svg", "title"}
# Tags that may stand inside a word or a sentence. Any other ends a paragraph.
_INLINE = {"a", "abbr", "b", "bdi", "big", "cite", "code", "del", "dfn", "em", "font", "i", "ins"}
_INLINE |= {"kbd", "mark", "q", "s", "samp", "small", "span", "strike", "strong", "time", "tt", "u"}
_INLINE |= {"sub", "var", "wbr"}
# A footnote's mark, in <sup>, is no part of the word before it. The "th" of "4th" is.
_SPACES = {"br": "\n", "td": " ", "th": " ", "img": " ", "sup": " "}
_ORDINAL = re.compile(r"(?<=\d)<sup>(st|nd|rd|th|er?|re|ème)</sup>")


def stripped(file: File, pieces: Iterator[str], verbatim: bool) -> Iterable[str]:
    """The text that a reader of this file would see."""
    first = next(pieces, "")
    head, pieces = first[:_HEAD], chain([first], pieces)
    if file.suffix in HTML_SUFFIXES:
        return [page_text("".join(pieces), verbatim)]
    if file.suffix in SUBTITLE_SUFFIXES:
        return [transcripts.subtitles("".join(pieces), verbatim)]
    if verbatim:
        return pieces
    if file.suffix == ".conllu" or transcripts.is_treebank(head):
        return [transcripts.treebank("".join(pieces))]
    if transcripts.is_chat(head):
        return [transcripts.chat("".join(pieces))]
    if file.suffix in _UNSTRIPPED or _looks_marked_up(head[:200]):
        warn(
            f"{file.name!r} seems to hold markup, which is read as words. Save it as plain text, "
            "or end its name in .html or .srt if that is what it is."
        )
    return pieces


def page_text(html: str, verbatim: bool = False) -> str:
    """A page's text, with a blank line between paragraphs."""
    page = _Page(verbatim)
    page.feed(html if verbatim else _ORDINAL.sub(r"\1", html))
    page.close()
    return "".join(page.parts)


def _looks_marked_up(head: str) -> bool:
    is_page = re.search(r"(?i)<(!doctype|html|\?xml)\b", head)
    return bool(is_page or transcripts.CUE_TIMES.search(head))


class _Page(HTMLParser):
    def __init__(self, verbatim: bool) -> None:
        super().__init__()
        self._verbatim = verbatim
        self.parts: list[str] = []
        self._hidden: list[str] = []
        # The elements that have closed, and those that have opened, since the last text.
        self._closed: set[str] = set()
        self._opened: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._opened.add(tag)
        if tag in _HIDDEN:
            self._hidden.append(tag)
        elif tag not in _INLINE and not self._hidden:
            self.parts.append(_SPACES.get(tag, "\n\n"))

    def handle_endtag(self, tag: str) -> None:
        if tag in self._opened:  # it was empty, as a bookmark is
            self._opened.remove(tag)
        else:
            self._closed.add(tag)
        if tag in self._hidden:
            del self._hidden[self._hidden.index(tag) :]
        elif tag not in _INLINE and tag != "br" and not self._hidden:
            self.parts.append(_SPACES.get(tag, "\n\n"))

    def handle_data(self, data: str) -> None:
        if data and not self._hidden:
            self.parts.append(" " * self._begins_item(data) + re.sub(r"\s+", " ", data))
            self._closed, self._opened = set(), set()

    def _begins_item(self, data: str) -> bool:
        """Whether this is a menu's next item, which only a style sheet parts from the last."""
        if self._verbatim or not (self.parts and self._closed and self._opened):
            return False
        begins_word = self.parts[-1][-1].islower() and data[0].isupper()
        return begins_word or "a" in self._closed & self._opened
