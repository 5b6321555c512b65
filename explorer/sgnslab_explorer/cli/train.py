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
    """Fit vectors to a corpus or table, and save them."""
    _, model = fit_corpus(**flags)
    model.save(output)
    size, dim = model.size_in_words, model.word_vectors.shape[1]
    print(f"Saved {size} in {dim} dimensions to {output} ({model.stop_reason}).")
