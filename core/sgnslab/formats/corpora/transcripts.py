"""Subtitles, chats and treebanks as what was said, without times, senders and tags."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

CUE_TIMES = re.compile(r"^.*\d:\d\d[,.]\d+ *--?> *\d+:\d\d.*$", re.MULTILINE)
_CUE_TAG = re.compile(r"</?[a-zA-Z0-9][^<>]*>|\{\\[^{}]*\}")
_MOST_ROLLED = 4  # lines that one cue carries over to the next

# WhatsApp writes "31/12/2020, 21:41 - " on Android and "[31/12/2020, 21:41:05] " on an iPhone,
# with the date and time in the phone's language.
_MOMENT = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\D{1,8}\d\d?[:.]\d\d(?:[:.]\d\d)?[^\d\n\]]{0,12}?"
_STAMP = re.compile(rf"^[\u200e\u200f]?(?:\[{_MOMENT}\]|{_MOMENT}\s[-–])\s", re.MULTILINE)
_SENDER = re.compile(r"[^:\n]{1,60}:\s")
# An iPhone puts U+200E before whatever the app adds.
_ADDED = re.compile(
    r"^\u200e(?s:.*)|\u200e?<[^<>\n]+>$|^.*\.\w{3,4} \(file attached\)"
    r"|^(?:null|This message was deleted|You deleted this message)$"
)

_TREEBANK_ROW = re.compile(r"(?:[^\S\n]*(?:#.*)?\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}$", re.MULTILINE)


def subtitles(text: str, verbatim: bool) -> str:
    """What is said, a paragraph a cue. Rolling captions show a line again above the next one."""
    cues = [lines for cue in CUE_TIMES.split(text + "\n\n")[1:] if (lines := _cue_lines(cue))]
    repeated = [0 if verbatim else _overlap(*pair) for pair in pairwise([[], *cues])]
    # Elsewhere a cue that only repeats the last one is somebody saying the same thing twice.
    is_rolling = sum(map(bool, repeated)) >= max(2, len(cues) / 3)
    return "\n\n".join(
        "\n".join(lines[n:] if is_rolling or n < len(lines) else lines)
        for lines, n in zip(cues, repeated, strict=True)
    )


def _cue_lines(cue: str) -> list[str]:
    """The lines of speech between one line of times and the next."""
    # The last block is the next cue's number or name.
    blocks = re.split(r"\n\s*\n", cue)[:-1] or [re.sub(r"\n\d+\s*$", "", cue)]
    said = "\n".join(block for block in blocks if not re.match(r"NOTE\s", block))
    lines = unicodedata.normalize("NFC", html.unescape(_CUE_TAG.sub("", said))).splitlines()
    return [" ".join(line.split()) for line in lines if line.strip()]


def _overlap(earlier: list[str], later: list[str]) -> int:
    """How many of the earlier cue's last lines begin the later one."""
    sizes = range(1, min(len(earlier), _MOST_ROLLED) + 1)
    return max((n for n in sizes if earlier[-n:] == later[:n]), default=0)


def is_chat(head: str) -> bool:
    """Whether the text begins as WhatsApp's exports do. A diary has times too, but no senders."""
    before, *messages = _STAMP.split(head)
    with_sender = sum(bool(_SENDER.match(message)) for message in messages)
    return not before.strip() and with_sender > 0 and 2 * with_sender >= len(messages)


def chat(text: str) -> str:
    """What people wrote, a paragraph a message. The app's own notices have no sender."""
    written = (m[sender.end() :] for m in _STAMP.split(text) if (sender := _SENDER.match(m)))
    return "\n\n".join(" ".join(_ADDED.sub("", message.rstrip()).split()) for message in written)


def is_treebank(head: str) -> bool:
    """Whether the first line after the comments is a first word, in CoNLL-U's ten columns."""
    return bool(_TREEBANK_ROW.match(head))


def treebank(text: str) -> str:
    """The sentences of a CoNLL-U file as they were written, a paragraph each."""
    sentences = groupby(text.split("\n"), lambda line: bool(line.strip()))
    return "\n\n".join("".join(_forms(lines)) for is_filled, lines in sentences if is_filled)


def _forms(lines: Iterable[str]) -> Iterator[str]:
    """Row 1-2 holds "don't", and so stands for rows 1 and 2. Row 2.1 is a word left unsaid."""
    reached = 0
    for line in lines:
        if (row := re.match(r"(?:\d+-)?(\d+)\t([^\t]+)", line)) and int(row[1]) > reached:
            reached = int(row[1])
            yield row[2] if "SpaceAfter=No" in line else f"{row[2]} "
