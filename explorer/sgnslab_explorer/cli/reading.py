"""The flags of every command that reads a corpus, and of every one that reads vectors."""

import inspect
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sgnslab_explorer.cli.status import working

if TYPE_CHECKING:
    import sgnslab as sl

Vectors = Annotated[
    Path,
    Argument(metavar="MODEL", help="A file from `sgnslab train`, or word2vec or GloVe vectors."),
]
MaxWords = Annotated[int | None, Option(help="Read only the first words of imported vectors.")]
VectorEncoding = Annotated[str, Option(help="The text encoding of imported vectors.")]


def read_text(
    source: str,
    keep_text: bool = False,
    /,
    text_column: Annotated[
        str | None, Option(help="A table's column of text; found if it is plain which.")
    ] = None,
    sheet: Annotated[str | None, Option(help="A workbook's sheet.")] = None,
    document: Annotated[
        str, Option(help="In plain text, a document is a file, paragraph or line.")
    ] = "file",
    encoding: Annotated[str, Option(help="The text's encoding, such as cp1252.")] = "utf-8-sig",
    verbatim: Annotated[
        bool, Option("--verbatim", help="Also count a book's licence, a chat's times and the like.")
    ] = False,
    lowercase: Annotated[bool, Option(help="Fold capitals into lower case.")] = True,
    stop_words: Annotated[
        str | None,
        Option(
            metavar="WORDS|FILE", help='Words to leave out, such as german or "english, applause".'
        ),
    ] = None,
    numbers: Annotated[str, Option(help="keep, drop, or merge them all into #.")] = "keep",
    characters: Annotated[
        bool, Option("--characters", help="A token a character, in scripts without spaces.")
    ] = False,
    elision: Annotated[bool, Option("--elision", help="Split French and Italian l'eau.")] = False,
    web: Annotated[
        bool, Option("--web", help="Drop links, and decode &amp; and the like.")
    ] = False,
    pretokenized: Annotated[
        bool, Option("--pretokenized", help="Split at white space alone.")
    ] = False,
    phrase: Annotated[
        list[str] | None, Option(help='Join these words, such as "social security". Repeatable.')
    ] = None,
    find_phrases: Annotated[
        bool, Option("--find-phrases", help="Join pairs of words that nearly always go together.")
    ] = False,
    max_unpacked: Annotated[
        int, Option(metavar="BYTES", help="The most that may come out of archives.")
    ] = 4 * 2**30,
) -> "sl.Corpus":
    """The file or folder of that name if there is one, or else the sample."""
    import sgnslab as sl
    from sgnslab.text.samples import tokenized_sample
    from sgnslab_explorer.cli import inputs

    tokens: dict[str, Any] = {"lowercase": lowercase, "numbers": numbers, "characters": characters}
    tokens |= {"elision": elision, "web": web, "pretokenized": pretokenized}
    tokens["stop_words"] = inputs.stop_words(stop_words, encoding=encoding)
    with working("Reading"):
        if not inputs.is_sample(source):
            corpus = sl.read_corpus(
                source,
                text_column=text_column,
                sheet=sheet,
                document=document,
                encoding=encoding,
                verbatim=verbatim,
                max_unpacked=max_unpacked,
                keep_text=keep_text,
                **tokens,
            )
        elif text_column or sheet or document != "file":
            raise sl.InputError(
                f"The sample {source!r} comes as documents. "
                "Leave out --text-column, --sheet and --document."
            )
        else:
            corpus = tokenized_sample(source, **tokens)
        corpus = corpus.with_phrases(phrase) if phrase else corpus
        return corpus.with_phrases() if find_phrases else corpus


def read_text_for(
    model: "sl.Model", source: str, flags: dict[str, Any], keep_text: bool = False
) -> "sl.Corpus":
    """Text read as the model's own was, unless the model does not say or a flag says otherwise."""
    from sgnslab.reopening import read_again
    from sgnslab_explorer.cli import inputs

    usual = inspect.signature(read_text).parameters
    changed = {name for name, value in flags.items() if value != usual[name].default}
    if changed - {"max_unpacked"} or "reading" not in model.settings:
        return read_text(source, keep_text, **flags)
    with working("Reading"):
        if inputs.is_sample(source):
            return read_again(model, None, sample=source)
        limit = {name: flags[name] for name in changed}
        return read_again(model, source, keep_text=keep_text, **limit)


def read_vectors(path: Path, max_words: int | None, encoding: str) -> "sl.Model":
    """A saved model, or vectors from another program."""
    import sgnslab as sl
    from sgnslab._checks import whole_number
    from sgnslab_explorer.cli import inputs

    if max_words is not None:
        whole_number("--max-words", max_words)
    if not inputs.is_model_file(path):
        with working("Reading"):
            return sl.read_word2vec(path, max_words=max_words, encoding=encoding)
    if max_words is not None:
        raise sl.InputError("--max-words is for imported vectors. A model is read whole.")
    return sl.load_model(path)
