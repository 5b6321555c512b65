"""The flags of every command that reads a corpus, and of every one that reads vectors."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sgnslab_explorer.cli.flags import changed, flag_of, with_flags_of
from sgnslab_explorer.cli.status import say, working

if TYPE_CHECKING:
    import sgnslab as sl

FILE_FLAGS = {"encoding", "sheet", "max_unpacked"}  # which every kind of file takes
Vectors = Annotated[
    Path,
    Argument(metavar="MODEL", help="A file from `sgnslab train`, or word2vec or GloVe vectors."),
]
MaxWords = Annotated[int | None, Option(help="Read only the first words of imported vectors.")]
OfColumns = Annotated[
    bool, Option("--contexts", help="Take the contexts, a table's columns, in place of the words.")
]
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
    from sgnslab.samples import tokenized_sample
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


@with_flags_of(read_text)
def read_source(
    source: str,
    keep_text: bool = False,
    window: int = 5,
    /,
    kind: Annotated[
        str | None,
        Option("--as", help="text, pairs, baskets, graph or matrix; found if it is plain which."),
    ] = None,
    columns: Annotated[
        str | None,
        Option(
            metavar="A,B[,COUNT]",
            help="The columns of pairs, edges or baskets, by name or position from 1.",
        ),
    ] = None,
    **flags: Any,
) -> "sl.Corpus | sl.Counts":
    """Text, or the counts of any other kind of file."""
    import sgnslab as sl
    from sgnslab_explorer.cli import inputs

    found = kind_of(source, flags | {"kind": kind, "columns": columns})
    if found == "text":
        return read_text(source, keep_text, **flags)
    refuse_text_flags(changed(read_text, flags).keys() - FILE_FLAGS, source)
    if inputs.is_sample(source):
        return sl.load_sample(source)
    if kind is None:
        say(f"Reading {source!r} as {found}. To read it in another way, set --as.")
    of_file = {name: flags[name] for name in FILE_FLAGS & flags.keys()}
    with working("Reading"):
        return sl.read_counts(source, kind=found, columns=columns, window=window, **of_file)


def kind_of(source: str, flags: dict[str, Any]) -> str:
    """How `source` is to be read: as the flags say, or as it plainly is."""
    from sgnslab._checks import one_of
    from sgnslab.errors import InputError
    from sgnslab.formats.pairs.kinds import KINDS, ambiguous, possible_kinds
    from sgnslab.samples import is_text_sample
    from sgnslab_explorer.cli import inputs

    given = changed(read_source, flags)
    kind = one_of("--as", given["kind"], ("text", *KINDS)) if "kind" in given else None
    if inputs.is_sample(source):
        own = "text" if is_text_sample(source) else "pairs"
        if kind not in (None, own) or "columns" in given:
            raise InputError(f"The sample {source!r} is {own}. Leave out --as and --columns.")
        return own
    is_pipe = not (Path(source).is_file() or Path(source).is_dir())  # which a look would empty
    if kind is None and given.keys() & {"text_column", "document", "pretokenized"}:
        kind = "text"
    if is_pipe and kind not in (None, "text"):
        raise InputError(f"Only text is read from a pipe. Save {source!r} as a file.")
    if kind or is_pipe:
        kinds = [kind or "text"]
    else:
        kinds = possible_kinds(source, **{name: given[name] for name in FILE_FLAGS & given.keys()})
    if "columns" in given:
        if kind == "text" or is_pipe:
            raise InputError("--columns is for pairs, baskets and graphs. Text has --text-column.")
        if kind is None:
            kinds = [each for each in kinds if each not in ("text", "matrix")] or [*KINDS[:3]]
    if len(kinds) > 1:
        raise ambiguous(source, kinds)
    return kinds[0]


def refuse_text_flags(names: Iterable[str], source: str) -> None:
    from sgnslab.errors import InputError

    if flag := min(map(flag_of, names), default=None):
        raise InputError(f"{flag} needs text, and {source!r} is not read as text. Leave it out.")


def read_source_for(
    model: "sl.Model", source: str, flags: dict[str, Any], keep_text: bool = False
) -> "sl.Corpus | sl.Counts":
    """Text or a table, read as the model's own was unless a flag says otherwise."""
    from sgnslab.reopening import read_again
    from sgnslab_explorer.cli import inputs

    given = changed(read_source, flags)
    if model.is_table:
        refuse_text_flags(given.keys() - FILE_FLAGS - {"kind", "columns"}, source)
    elif given.keys() - {"max_unpacked"} or "reading" not in model.settings:
        return read_source(source, keep_text, **flags | {"kind": flags.get("kind") or "text"})
    with working("Reading"):
        if inputs.is_sample(source):
            return read_again(model, None, sample=source)
        return read_again(model, source, keep_text=keep_text, **given)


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
