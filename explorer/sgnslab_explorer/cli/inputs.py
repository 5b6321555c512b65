"""From what was typed to what the library takes."""

import json
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import sgnslab as sl
from sgnslab.formats.writing import reporting_failure


def corpus(source: str, *, text_column: str | None, encoding: str) -> sl.Corpus:
    """The file of that name if there is one, or else the sample."""
    path, samples = Path(source), sl.list_samples()
    if source in samples and not path.is_file():
        return sl.load_sample(source)
    if not path.exists():
        raise sl.InputError(
            f"There is no file or sample {source!r}. Give a path, or one of: {', '.join(samples)}."
        )
    return sl.read_corpus(path, text_column=text_column, encoding=encoding)


def subsample(text: str) -> float | str | None:
    """A threshold, "auto", or None for "none"."""
    named = {"auto": "auto", "none": None}
    try:
        return named[text.lower()] if text.lower() in named else float(text)
    except ValueError as error:
        raise sl.InputError(
            f"--subsample must be auto, none or a threshold such as 1e-3, not {text!r}."
        ) from error


def word_list(path: Path, *, encoding: str) -> list[str]:
    """A text file's words in order, spelled as the tokeniser spells a corpus's."""
    return [word for words in sl.read_corpus(path, encoding=encoding).documents() for word in words]


def options(pairs: list[str]) -> dict[str, Any]:
    """NAME=VALUE pairs, each value in JSON."""
    try:
        return {name: json.loads(value) for name, value in (pair.split("=", 1) for pair in pairs)}
    except ValueError as error:
        raise sl.InputError(
            f"--option takes NAME=VALUE, where VALUE is a number, true or false; got {pairs}."
        ) from error


def check_output(output: Path, *sources: str | Path | None) -> None:
    """Refuse, before any long work, an output that has nowhere to go or would replace an input."""
    with reporting_failure(output):
        if output.is_dir() or not output.parent.is_dir():
            raise sl.InputError(
                f"Cannot write {str(output)!r}. Give a file name in a folder that exists."
            )
        TemporaryFile(dir=output.parent).close()
    inputs = (Path(source) for source in sources if source is not None)
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise sl.InputError(f"{str(output)!r} is also an input. Give the output another name.")
