"""One word followed from document to document, as a table to read."""

import numpy as np
import pandas as pd

from sgnslab.documents.model import DocumentModel


def names_of(fitted: DocumentModel) -> list[str]:
    """A distinct name for each document: its group's label, or its number and first facts."""
    if fitted.settings["by"] is not None:
        return list(map(str, fitted.documents))
    facts = fitted.metadata.iloc[:, :2].to_numpy().tolist()
    names = pd.Series([", ".join(str(fact)[:30] for fact in row) or "document" for row in facts])
    numbered = names + " " + (names.groupby(names).cumcount() + 1).astype(str)
    return names.mask(names.duplicated(keep=False), numbered).tolist()


def follow_word(
    fitted: DocumentModel, word: str, *, rows: int = 10, n: int = 6, unused: bool = False
) -> pd.DataFrame:
    """A word's `n` likeliest contexts in up to `rows` documents, in their order.

    Of many documents, it takes the one that uses the word most in each stretch. Those that never
    use it are left out unless `unused`.
    """
    uses, names = fitted.uses(word).to_numpy(), names_of(fitted)
    present = np.flatnonzero((uses > 0) | unused)
    stretches = np.array_split(present, min(rows, len(present))) if len(present) else []
    chosen = [stretch[np.argmax(uses[stretch])] for stretch in stretches]
    contexts = [", ".join(fitted.contexts(word, fitted.documents[d], n).index) for d in chosen]
    index = pd.Index([names[d] for d in chosen], name=fitted.settings["by"] or "document")
    return pd.DataFrame({"contexts": contexts}, index=index)
