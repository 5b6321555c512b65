"""From what was typed to what the library takes."""

import json
import os
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sgnslab as sl
from sgnslab.text.function_words import LANGUAGES
from sgnslab.text.tokenizer import typed_stop_words
from sgnslab_explorer.app.state.uploads import SAMPLE_TITLES

if TYPE_CHECKING:
    from sgnslab_explorer.lesson.talks import Talk


def is_sample(source: str) -> bool:
    """Whether `source` names a sample. A file of the same name comes first."""
    samples = sl.list_samples()
    if source not in samples and not os.path.exists(source):  # noqa: PTH110
        raise sl.InputError(
            f"There is no file or sample {source!r}. Give a path, or one of: {', '.join(samples)}."
        )
    return source in samples and not Path(source).is_file()


def is_model_file(path: Path) -> bool:
    """Whether `path` is meant as a model: it is named as one, or is a zip that is not named so."""
    suffix = path.suffix.lower()
    return suffix == ".npz" or (suffix != ".zip" and zipfile.is_zipfile(path))


def stop_words(source: str | None, *, encoding: str) -> str | list[str] | None:
    """None, the words of a text file, or words between commas, such as "english, applause"."""
    if source is None or source in LANGUAGES:
        return source
    if os.path.isfile(source):  # noqa: PTH113, as Path.is_file fails on a long list of words
        return word_list(Path(source), {"encoding": encoding})
    # A lone word is more likely a language, and a name with a dot a file that is not there.
    words = typed_stop_words(source)
    if set(source) & set("./\\") or not (isinstance(words, str) or "," in source):
        raise sl.InputError(
            "--stop-words must be a language such as english, a file of words, or words between "
            "commas, as in "
            f'"english, applause"; not {source!r}.'
        )
    return words


def subsample(text: str) -> float | str | None:
    """A threshold, "auto", or None for "none"."""
    named = {"auto": "auto", "none": None}
    try:
        return named[text.lower()] if text.lower() in named else float(text)
    except ValueError as error:
        raise sl.InputError(
            f"--subsample must be auto, none or a threshold such as 1e-3, not {text!r}."
        ) from error


def word_list(path: Path, reading: dict[str, Any]) -> list[str]:
    """A text file's words in order, spelled as the tokeniser spells a corpus's."""
    spelling = {
        name: reading[name] for name in ("encoding", "lowercase", "pretokenized") if name in reading
    }
    return [word for words in sl.read_corpus(path, **spelling).documents() for word in words]


def options(pairs: list[str]) -> dict[str, Any]:
    """NAME=VALUE pairs, each value in JSON."""
    try:
        return {name: json.loads(value) for name, value in (pair.split("=", 1) for pair in pairs)}
    except ValueError as error:
        raise sl.InputError(
            f"--option takes NAME=VALUE, where VALUE is a number, true or false; got {pairs}."
        ) from error


def name_of(corpus: str) -> str:
    """What a page calls a corpus. A path would say more than its owner may want."""
    return SAMPLE_TITLES[corpus] if is_sample(corpus) else Path(corpus).resolve().name


def talk(path: Path) -> "Talk":
    """A speaker's file of links, for a site."""
    from sgnslab_explorer.lesson import talks
    from sgnslab_explorer.site.wording import PAGES

    try:
        return talks.parse(path.read_text(encoding="utf-8-sig"), PAGES)
    except OSError as error:
        raise sl.InputError(f"Cannot read {str(path)!r}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise sl.InputError(f"{str(path)!r} is not UTF-8 text. Save it as such.") from None
