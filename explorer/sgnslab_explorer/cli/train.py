"""`sgnslab train`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import fit_corpus
from sgnslab_explorer.cli.flags import with_flags_of


@with_flags_of(fit_corpus)
def train(
    output: Annotated[Path, Option("-o", "--output", help="The model file to write.")],
    **flags: Any,
) -> None:
    """Fit word vectors to a corpus and save them."""
    _, model = fit_corpus(**flags)
    model.save(output)
    n_words, n_dims = model.word_vectors.shape
    print(f"Saved {n_words:,} words in {n_dims} dimensions to {output} ({model.stop_reason}).")
