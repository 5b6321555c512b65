"""`sgnslab export`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sgnslab_explorer.cli.paths import also_writes
from sgnslab_explorer.cli.reading import MaxWords, OfColumns, VectorEncoding, Vectors, read_vectors
from sgnslab_explorer.cli.status import working

FORMATS = ("word2vec", "word2vec-binary", "projector")


def _companions(arguments: dict[str, Any]) -> list[Path]:
    from sgnslab.formats.vectors.projector import metadata_path

    return [metadata_path(arguments["output"])] if arguments["form"] == "projector" else []


@also_writes(_companions)
def export(
    model: Vectors,
    output: Annotated[
        Path,
        Argument(
            metavar="OUT", help="The file to write. The Projector's words go to OUT_metadata.tsv."
        ),
    ],
    form: Annotated[
        str, Option("--format", help="word2vec, word2vec-binary or projector.")
    ] = "word2vec",
    contexts: OfColumns = False,
    max_words: MaxWords = None,
    encoding: VectorEncoding = "utf-8-sig",
) -> None:
    """Write word vectors for gensim or the Embedding Projector."""
    from sgnslab._checks import one_of
    from sgnslab.views.nouns import plural

    one_of("--format", form, FORMATS)
    vectors = read_vectors(model, max_words, encoding)
    vectors = vectors.transposed if contexts else vectors
    with working("Writing"):
        if form == "projector":
            vectors.to_projector(output)
        else:
            vectors.to_word2vec(output, binary=form == "word2vec-binary")
    outputs = output, *_companions({"output": output, "form": form})
    size = f"{len(vectors.words):,} {plural(vectors.names[0])}"
    print(f"Saved {size} to {' and '.join(map(str, outputs))}.")
