"""What a file could be read as: text, pairs, baskets, a graph or a matrix."""

import re
from statistics import mean

from sgnslab._messages import naming
from sgnslab._warnings import warnings_to
from sgnslab.errors import InputError
from sgnslab.formats.corpora.columns import is_text_name
from sgnslab.formats.files import (
    COLLECTED_SUFFIXES,
    MAX_UNPACKED_BYTES,
    TABLE_SUFFIXES,
    Place,
    files_in,
)
from sgnslab.formats.input_file import File
from sgnslab.formats.pairs.layout import Layout, layout_of, plain_columns
from sgnslab.formats.pairs.names import BASKETS, COUNTS, NODES, is_usual, stem
from sgnslab.formats.pairs.rows import PIECE
from sgnslab.formats.tables.headers import extent, is_number

KINDS = ("pairs", "baskets", "graph", "matrix")
SENTENCE, PHRASE = 8, 2.5  # words in an average cell
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\s\u0e00-\u0eff\u3040-\u9fff]+")
_PROSE_SUFFIXES = COLLECTED_SUFFIXES - TABLE_SUFFIXES - {".txt"}


def possible_kinds(
    source: Place,
    *,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
    max_unpacked: int = MAX_UNPACKED_BYTES,
) -> list[str]:
    """The readings that the first rows allow, among "text" and `KINDS`. One means that it is plain.

    Whatever cannot be read as rows is text, whose reader then says what is wrong with it.
    """
    with warnings_to():
        files = files_in(source, max_unpacked)
        for file in files:  # a folder is text if any file is, since a table may list the others
            if (kinds := _of_file(file, encoding, sheet)) == ["text"]:
                break
    return kinds


def _of_file(file: File, encoding: str, sheet: str | None) -> list[str]:
    if file.suffix in _PROSE_SUFFIXES:
        return ["text"]
    try:
        layout = layout_of(file, encoding, sheet)
        is_text = file.suffix not in TABLE_SUFFIXES and not _is_list(layout, file, encoding)
        return ["text"] if is_text else kinds_of(layout)
    except InputError:
        return ["text"]


def kinds_of(layout: Layout) -> list[str]:
    """The same for a file that is known to hold rows of cells."""
    places = layout.filled
    if len(places) < 2 or _has_texts(layout):
        return ["text"]
    stems = [stem(layout.names[i]) for i in places] if layout.header else []
    numeric = [layout.is_numeric(i) for i in places]
    text = [] if all(numeric) or any(map(is_usual, stems)) else ["text"]
    labels = layout.column(0)
    is_matrix = len(places) > 1 + (0 in places) and all(numeric[1:])
    is_matrix &= len(set(labels)) == len(labels) or (numeric[0] and not any(map(is_usual, stems)))
    if BASKETS & set(stems[:2]) and not is_matrix:
        return ["baskets"]
    if _is_ragged(layout) and not any(map(is_usual, stems)):
        return ["baskets", *text]
    if len(places) > 3:
        if is_matrix and stems and (not numeric[0] or 0 not in places):
            return ["matrix"]
        return ["pairs", "baskets", *["matrix"] * is_matrix, *text]
    if stems and (columns := plain_columns(layout)) and not NODES & set(stems):
        has_counts = len(columns) == 3 and stem(layout.names[columns[2]]) in COUNTS
        if (has_counts and not (is_matrix and not numeric[0])) or all(map(is_usual, stems[:2])):
            return ["pairs"]
    return ["pairs", "baskets", "graph", *["matrix"] * is_matrix, *text]


def ambiguous(name: str, kinds: list[str]) -> InputError:
    *most, last = map(repr, kinds)
    return InputError(
        f"{name!r} could be read as {', '.join(most)} or {last}. "
        + naming("Set `kind` to the one that it is.")
    )


def _words(cells: list[str]) -> float:
    return mean(len(_WORD.findall(cell[:500])) for cell in cells or [""])


def _has_texts(layout: Layout) -> bool:
    """Whether a column holds documents. Labels may be several words long too, but they recur."""
    names = layout.names
    is_of_pairs = sum(map(is_usual, layout.header or [])) > 1 or stem(names[0]) in BASKETS
    for i in layout.filled:
        cells = layout.column(i)
        words, recurs = _words(cells), len(set(cells)) < 0.8 * len(cells)
        may_be_ids = words < PHRASE and names[i].lower() in ("document", "article")
        is_named = is_text_name(names[i], None) and not may_be_ids
        if is_named or words >= SENTENCE or (words >= PHRASE and not recurs and not is_of_pairs):
            return True
    return False


def _is_list(layout: Layout, file: File, encoding: str) -> bool:
    """Whether a plain file's lines are numbers, or rows of one short width, or lists of labels."""
    rows = [[cell for cell in row if cell] for row in layout.body]
    cells = [cell for row in rows[:200] for cell in row[:200]]
    if all(map(is_number, cells)):
        return True
    if len(rows) < 3 or sum(cell[-1] in ".!?" for cell in cells) > min(len(rows), 200) / 10:
        return False
    if all(len(row) == 2 or (len(row) > 2 and all(map(is_number, row[2:]))) for row in rows):
        return _words(cells) < PHRASE
    with file.text(encoding) as text:
        lines = [line for line in text.read(PIECE).splitlines() if line.strip()]
    if sum(bool(re.search(r"[\t,;|]", line)) for line in lines) > len(lines) / 2:
        return _words(cells) < PHRASE
    return all(re.search(r"\d", cell) for cell in cells)  # ids, for words between spaces are text


def _is_ragged(layout: Layout) -> bool:
    widths = [extent(row) for row in layout.body]
    return sum(width != max(widths) for width in widths) > len(widths) / 4
