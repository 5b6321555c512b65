"""One word followed from document to document, as a table to read."""

import numpy as np
import pandas as pd

from sgnslab.documents.model import DocumentModel
from sgnslab.text.metadata import abridged, without_shared_folder, written

LONGEST_FACT = 30  # characters
UNUSED, ALONE = "(not used here)", "(no other word beside it here)"


def names_of(fitted: DocumentModel) -> list[str]:
    """A distinct name for each document: its group's label, or its number and first facts."""
    if (by := fitted.settings["by"]) is not None:
        return without_shared_folder(pd.Series(map(written, fitted.documents), name=by)).tolist()
    columns = [_written(column) for _, column in fitted.metadata.iloc[:, :2].items()]
    facts = ([column[d] for column in columns] for d in range(len(fitted.documents)))
    names = pd.Series([", ".join(filter(None, row)) or "document" for row in facts])
    numbers = (names.groupby(names).cumcount() + 1).astype(str)
    if fitted.settings.get("left_out"):  # a count among the rest would point to the wrong text
        numbers = pd.Series([f"no. {d + 1}" for d in fitted.documents])
    numbered = names + " " + numbers
    return names.mask(names.duplicated(keep=False), numbered).tolist()


def _written(column: pd.Series) -> list[str]:
    texts = without_shared_folder(column).astype("string").fillna("")
    return [abridged(text, LONGEST_FACT) for text in texts]


def follow_word(
    fitted: DocumentModel, word: str, *, rows: int = 10, n: int = 6, unused: bool = False
) -> pd.DataFrame:
    """The `n` likeliest of the contexts that occur beside a word, in up to `rows` documents.

    Each is written as "iraq (3)", with how often it occurs in the word's window there. Of many
    documents, it takes the one that uses the word most in each stretch. Those that never use it
    are left out unless `unused`.
    """
    uses, names = fitted.uses(word).to_numpy(), names_of(fitted)
    present = np.flatnonzero((uses > 0) | unused)
    stretches = np.array_split(present, min(rows, len(present))) if len(present) else []
    chosen = [stretch[np.argmax(uses[stretch])] for stretch in stretches]
    contexts = [
        _listed(fitted.context_table(word, fitted.documents[d], n)) if uses[d] else UNUSED
        for d in chosen
    ]
    index = pd.Index([names[d] for d in chosen], name=fitted.settings["by"] or "document")
    return pd.DataFrame({"contexts": contexts}, index=index)


def _listed(table: pd.DataFrame) -> str:
    times = table["occurrences"].items()
    return ", ".join(f"{context} ({n:,})" for context, n in times) or ALONE
