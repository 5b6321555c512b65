"""Test files: pairs of words with a rating, or analogies in sections."""

import csv
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from sgnslab._arrays import Floats, Integers
from sgnslab.errors import InputError
from sgnslab.text.tokenizer import normalize

DATA = Path(__file__).parent / "data"
NO_SECTION = "no section"
FORMATS = "Each line needs two words and a rating, or else the four words of an analogy."


@dataclass(frozen=True, eq=False)
class WordTest:
    """Item i is the words `spellings[j] for j in items[i]`."""

    name: str
    spellings: list[str]
    items: Integers  # (items, 2) for pairs, (items, 4) for analogies

    def rows(self, first_rows: dict[str, int]) -> Integers:
        """The items as rows of a vocabulary, with −1 for a word outside it."""
        return np.array([first_rows.get(word, -1) for word in self.spellings])[self.items]


@dataclass(frozen=True, eq=False)
class Pairs(WordTest):
    ratings: Floats


@dataclass(frozen=True, eq=False)
class Analogies(WordTest):
    sections: np.ndarray  # each question's section, by name


def first_rows(words: Sequence[str]) -> dict[str, int]:
    """Tests ignore case. As in gensim, "Paris" and "paris" both mean whichever comes first."""
    return {normalize(words[row]): row for row in reversed(range(len(words)))}


@cache
def bundled() -> tuple[Pairs | Analogies, ...]:
    return (
        read_test(DATA / "wordsim353.tsv", "WordSim-353"),
        read_test(DATA / "questions-words.txt", "Analogies"),
    )


def read_test(path: Path, name: str) -> Pairs | Analogies:
    """Read either kind of test. `#` starts a comment and `:` names a section of analogies."""
    lines, sections, section = [], [], NO_SECTION
    for number, line in enumerate(_text(path).splitlines(), 1):
        if line.startswith(":"):
            section = line[1:].strip(" \t,;")
        elif line.strip() and not line.startswith("#") and (fields := _fields(line, path)):
            lines.append((number, fields))
            sections.append(section)
    if lines and len(lines[0][1]) == 3 and math.isnan(_rating(lines[0][1][2])):
        lines = lines[1:]  # the columns' names
    if not lines:
        raise InputError(f"{str(path)!r} holds no test items. {FORMATS}")

    are_pairs = len(lines[0][1]) == 3
    for number, fields in lines:
        rated = len(fields) == 3 and math.isfinite(_rating(fields[2]))
        if not all(fields) or not (rated if are_pairs else len(fields) == 4):
            raise InputError(f"Cannot read line {number} of {str(path)!r}. {FORMATS}")
    if not are_pairs and section == NO_SECTION and _hold_ratings([fields for _, fields in lines]):
        raise InputError(
            f"{str(path)!r} has four columns, as analogies do, but seems to hold ratings. "
            "Keep only the two words and the rating, or begin analogies with a line `: name`."
        )
    ids: dict[str, int] = {}
    width = 2 if are_pairs else 4
    items = np.array([[ids.setdefault(w, len(ids)) for w in row[:width]] for _, row in lines])
    spellings = [normalize(word) for word in ids]
    if are_pairs:
        return Pairs(name, spellings, items, np.array([_rating(row[2]) for _, row in lines]))
    return Analogies(name, spellings, items, np.array(sections))


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(
            f"Cannot read {str(path)!r}: {error.strerror}. Give the path of a test file."
        ) from error
    except UnicodeError as error:
        raise InputError(f"{str(path)!r} is not UTF-8 text. Save it as UTF-8.") from error


def _fields(line: str, path: Path) -> list[str]:
    """A line's fields, without the empty ones that a spreadsheet leaves at the end."""
    fields = line.strip().split("\t" if "\t" in line else None)
    if path.suffix.lower() in (".csv", ".tsv"):
        readings = (next(csv.reader([line], delimiter=separator)) for separator in "\t;,")
        fields = next((reading for reading in readings if len(reading) >= 3), fields)
    fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _hold_ratings(rows: list[list[str]]) -> bool:
    """Whether a column is all numbers while its partner in a : b :: c : d is not."""
    columns = zip(*(rows[1:] or rows), strict=True)  # the first row may be their names
    a, b, c, d = (all(math.isfinite(_rating(field)) for field in column) for column in columns)
    return a != c or b != d


def _rating(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
