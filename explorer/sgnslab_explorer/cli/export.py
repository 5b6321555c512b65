"""`sgnslab export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sgnslab_explorer.cli.reading import MaxWords, VectorEncoding, Vectors, read_vectors
from sgnslab_explorer.cli.status import working

FORMATS = ("word2vec", "word2vec-binary", "projector")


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
    max_words: MaxWords = None,
    encoding: VectorEncoding = "utf-8-sig",
) -> None:
    """Write word vectors for gensim or the Embedding Projector."""
    from sgnslab.errors import one_of
    from sgnslab.formats.vectors.projector import metadata_path
    from sgnslab_explorer.cli import inputs

    one_of("--format", form, FORMATS)
    outputs = [output, metadata_path(output)] if form == "projector" else [output]
    for path in outputs:
        inputs.check_output(path, model)
    vectors = read_vectors(model, max_words, encoding)
    with working("Writing"):
        if form == "projector":
            vectors.to_projector(output)
        else:
            vectors.to_word2vec(output, binary=form == "word2vec-binary")
    print(f"Saved {len(vectors.words):,} words to {' and '.join(map(str, outputs))}.")
