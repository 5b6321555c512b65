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
    from sgnslab.views.nouns import plural

    _, model = fit_corpus(**flags)
    model.save(output)
    rows, dim = model.word_vectors.shape
    size = f"{rows:,} {plural(model.names[0])}"
    if not model.has_one_vocabulary:
        size += f" and {len(model.contexts):,} {plural(model.names[1])}"
    print(f"Saved {size} in {dim} dimensions to {output} ({model.stop_reason}).")
