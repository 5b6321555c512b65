"""Reading vectors trained elsewhere: word2vec's text and binary, and GloVe's text.

GloVe's text is word2vec's without the first line, which gives the number of words and dimensions.
"""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import numpy as np

from sgnslab import _limits
from sgnslab._arrays import Floats
from sgnslab._checks import whole_number
from sgnslab._messages import naming
from sgnslab._warnings import warn
from sgnslab.errors import InputError
from sgnslab.formats import file_kinds
from sgnslab.formats.files import Place, only_file
from sgnslab.formats.input_file import File

LONGEST_LINE = 2**18  # room for the most dimensions, at 60 characters each
LONGEST_WORD = 2**12  # bytes, in a binary file
SAMPLE_LINES = 50
_HEADER = r"\s*([0-9]{1,18})[ \t]+([0-9]{1,18})\s*"
_EXPECTED = "Give word2vec or GloVe vectors: on each line a word, then its numbers, such as 0.25."

Entry = tuple[str, Floats]


def read_vectors(
    source: Place, *, binary: bool | None, encoding: str, max_words: int | None, max_unpacked: int
) -> tuple[list[str], Floats]:
    """The words of a file in order, and their vectors in float32."""
    max_words = None if max_words is None else whole_number("max_words", max_words)
    file = only_file(source, "vectors", max_unpacked)
    with file.binary() as stream:
        head = stream.read(LONGEST_LINE)
    _refuse_other_kinds(head, file, encoding)
    entries = _binary if (_is_binary(head) if binary is None else binary) else _text
    words: dict[str, None] = {}
    repeated, numbers = [], bytearray()  # it grows with the file, whatever the first line claims
    for n, (word, vector) in enumerate(islice(entries(file, encoding, max_words), max_words), 1):
        _check_size(file, n, len(vector))
        if not np.isfinite(vector).all():
            raise InputError(
                f"Entry {n:,} of {file.name!r}, {word!r}, has a number that is not finite. "
                "Remove that entry, or train the vectors again."
            )
        if word in words:
            repeated.append(word)
        else:
            words[word] = None
            numbers += vector.tobytes()
    if not numbers:
        raise InputError(f"{file.name!r} is empty of vectors. {_EXPECTED}")
    if repeated:
        warn(
            f"{file.name!r} repeats a word in {len(repeated):,} of its entries, such as "
            f"{repeated[0]!r}. Each word keeps its first vector.",
            stacklevel=3,
        )
    return list(words), np.frombuffer(numbers, "<f4").reshape(len(words), -1)


def _refuse_other_kinds(head: bytes, file: File, encoding: str) -> None:
    if re.fullmatch(_HEADER.encode(), head.partition(b"\n")[0]):
        return
    file_kinds.refuse_known(head, file.name, "a file of word vectors", _EXPECTED)
    marks = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
    if b"\0" in head[: file_kinds.HEAD] and not head.startswith(marks) and "utf-8" in encoding:
        raise InputError(
            f"{file.name!r} is a binary file, but not word2vec's: it may be another program's "
            f"saved model. {_EXPECTED}"
        )


def _is_binary(head: bytes) -> bool:
    """Whether a header is followed by something other than text, as the first vector."""
    header, _, body = head.partition(b"\n")
    if not (match := re.fullmatch(_HEADER.encode(), header)):
        return False
    dim, fields = int(match[2]), body.lstrip().partition(b"\n")[0].split()
    if len(fields) > dim and all(_is_number(field.decode("latin-1")) for field in fields[-dim:]):
        return False
    return bool(re.search(rb"[^\s -~]", body.partition(b" ")[2][: 4 * dim + 256]))


def _text(file: File, encoding: str, max_words: int | None) -> Iterator[Entry]:
    with file.text(encoding) as text:
        lines = enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1)
        filled = ((n, line) for n, line in lines if file.checked(line).strip())
        number, first = next(filled, (0, ""))
        if header := re.fullmatch(_HEADER, first):
            promised, dim = int(header[1]), int(header[2])
            _check_size(file, min(promised, max_words or promised), dim)
        elif first:
            promised, dim = None, len(_fields(first)) - 1
            sample = [(number, first), *islice(filled, SAMPLE_LINES)]
            _refuse_wordless([_fields(line) for _, line in sample], file)
            filled = chain(sample, filled)  # type: ignore[assignment]
        else:
            return
        found = 0
        for number, line in filled:
            yield _entry(line, dim, f"Line {number:,} of {file.name!r}")
            found += 1
    if promised not in (None, found):
        raise _miscounted(file, promised or 0, f"{found:,}")


def _refuse_wordless(rows: list[list[str]], file: File) -> None:
    """Refuse rows of numbers alone, unless they begin with distinct ids, as a graph's nodes do."""
    firsts = [row[0] for row in rows]
    are_ids = len(set(firsts)) == len(firsts) and all(map(str.isdecimal, firsts))
    has_fractions = not all(field.lstrip("-").isdecimal() for row in rows for field in row[1:])
    if all(map(_is_number, firsts)) and not (are_ids and has_fractions):
        raise InputError(
            f"{file.name!r} has numbers but no words, like the Embedding Projector's vectors.tsv. "
            "Put each word, from the metadata file, at the start of its line."
        )


def _fields(line: str) -> list[str]:
    # Not str.split(): fastText's words may hold no-break spaces.
    return list(filter(None, line.rstrip("\r\n").replace("\t", " ").split(" ")))


def _entry(line: str, dim: int, where: str) -> Entry:
    fields = _fields(line)
    word, numbers = fields[:-dim], fields[-dim:]
    # A few of GloVe's published words hold spaces, as ". . ." does.
    if not word or (len(word) > 1 and _is_number(word[-1])) or len(line) == LONGEST_LINE:
        wanted = f"{dim:,} numbers" if dim else "numbers"
        raise InputError(f"{where} is not a word and {wanted}: {line[:40]!r}. {_EXPECTED}")
    try:
        with np.errstate(over="ignore"):  # the caller refuses what overflows
            return " ".join(word), np.array(numbers, "<f4")
    except ValueError:
        wrong = next((field for field in numbers if not _is_number(field)), numbers[0])
        raise InputError(f"{where} has {wrong[:40]!r} for a number. {_EXPECTED}") from None


def _binary(file: File, encoding: str, max_words: int | None) -> Iterator[Entry]:
    with file.binary() as raw:
        stream = io.BufferedReader(raw)  # type: ignore[type-var]
        if not (header := re.fullmatch(_HEADER.encode(), stream.readline(100))):
            raise InputError(
                f"{file.name!r} does not start with the numbers of words and dimensions, as "
                "binary word2vec does. If it is text, leave binary out."
            )
        promised, dim = int(header[1]), int(header[2])
        _check_size(file, min(promised, max_words or promised), dim)
        for n in range(1, promised + 1):
            spelling = bytearray()
            while (byte := stream.read(1)) not in b" " and len(spelling) < LONGEST_WORD:
                spelling += byte
            numbers = stream.read(4 * dim)
            if byte != b" " or len(numbers) < 4 * dim:
                raise _miscounted(file, promised, f"{n - 1:,}")
            # Some programs end each vector with a newline, and some do not.
            word = _decoded(bytes(spelling.lstrip(b"\n")), encoding, n, file)
            yield word, np.frombuffer(numbers, "<f4")
        if stream.read(100).strip():
            raise _miscounted(file, promised, "more")


def _decoded(spelling: bytes, encoding: str, entry: int, file: File) -> str:
    try:
        return spelling.decode(encoding)
    except LookupError:
        raise InputError(f"There is no text encoding {encoding!r}. Try 'utf-8'.") from None
    except UnicodeError:
        raise InputError(
            f"Entry {entry:,} of {file.name!r}, {spelling[:40].decode(errors='replace')!r}, is cut "
            f"in the middle of a character or is not {encoding}. "
            + naming("Set `encoding` to the file's own ('latin-1' reads any bytes), ")
            + naming("or set `max_words` to stop before that entry.")
        ) from None


def _check_size(file: File, words: int, dim: int) -> None:
    remedy = naming("Set `max_words` to take only the first words of ") + f"{file.name!r}."
    _limits.check_vectors(words, dim, _limits.MAX_READ_NUMBERS, remedy)


def _miscounted(file: File, promised: int, found: str) -> InputError:
    return InputError(
        f"{file.name!r} promises {promised:,} words in its first line but holds {found}. It is cut "
        "short or damaged: fetch it again, or correct that line."
    )


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True
