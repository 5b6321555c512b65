"""`sgnslab word` and `sgnslab shifts`."""

import inspect
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import fit_corpus
from sgnslab_explorer.cli.flags import with_flags_of
from sgnslab_explorer.cli.reading import read_source
from sgnslab_explorer.cli.status import working

if TYPE_CHECKING:
    import pandas as pd

Output = Annotated[Path | None, Option("-o", "--output", help="A CSV file for the whole table.")]
Top = Annotated[int, Option("-n", "--top", min=1, help="How many rows to print.")]
Cluster = Annotated[
    str | None,
    Option(
        metavar="COLUMN",
        help='The independent unit: a column, or "each document". By default the data choose it.',
    ),
]
Only = Annotated[
    list[str] | None,
    Option(metavar="CONDITION", help="Such as year=1933.. or party=Whig,Democratic. Repeatable."),
]


@with_flags_of(fit_corpus)
def shifts(
    by: Annotated[str, Option(metavar="COLUMN", help="The metadata whose values are the groups.")],
    cluster: Cluster = None,
    word: Annotated[str | None, Option(help="Show this word in each group, and no others.")] = None,
    bins: Annotated[
        str | None, Option(help='For numbers or dates: how many ranges, or cuts: "at 1861, 1933".')
    ] = None,
    only: Only = None,
    n: Top = 20,
    output: Output = None,
    **flags: Any,
) -> None:
    """Test which words groups of documents use differently, or whether they differ in one."""
    import sgnslab as sl
    from sgnslab._warnings import warnings_to
    from sgnslab.documents.groups import parsed_bins
    from sgnslab.text.conditions import matching
    from sgnslab.words.design import Design

    _check(flags)
    asked: dict[str, Any] = {"by": by, "cluster": cluster, "bins": bins and parsed_bins(bins)}

    def check(counts: sl.Counts) -> None:
        corpus = counts.corpus
        asked["only"] = matching(corpus.metadata, only or ())
        with warnings_to():
            Design.of(corpus, **asked)
        if word is not None:
            corpus.locate(word)

    cells, model = fit_corpus(check, **flags)
    with working("Testing"):
        if word is None:
            table = sl.shifts(cells, model, seed=flags["seed"], **asked)
            answer = table.attrs["summary"]
        else:
            use = sl.word_use(cells, model, word, seed=flags["seed"], **asked)
            answer, table = use.summary, use.table()
    _report(answer, table, n, output)


@with_flags_of(fit_corpus)
def word(
    word: Annotated[list[str], Option(help="A word or phrase of the text. Several for an axis.")],
    why: Annotated[str | None, Option(help="List the contexts it shares with this word.")] = None,
    axis: Annotated[
        str | None, Option(metavar="POLES", help='Place it on an axis: "war,enemy:peace,friend".')
    ] = None,
    passages: Annotated[bool, Option("--passages", help="Quote its uses.")] = False,
    cluster: Cluster = None,
    n: Top = 10,
    output: Output = None,
    **flags: Any,
) -> None:
    """Show a word's neighbours and how sure each is, or answer another question about it."""
    import sgnslab as sl
    from sgnslab._phrasing import counted
    from sgnslab.words.placing import sharing

    _check(flags)
    ends = [[*filter(None, map(str.strip, end.split(",")))] for end in (axis or "").split(":")]
    if axis is not None and (len(ends) != 2 or not all(ends)):
        raise sl.InputError('--axis takes words for two ends, as in "war,enemy:peace,friend".')
    if bool(why) + bool(axis) + passages > 1 or (len(word) > 1 and not axis):
        raise sl.InputError(
            "Ask one question: --why, --axis or --passages. Only --axis takes several words."
        )
    if passages:
        reading = {name: flags[name] for name in inspect.signature(read_source).parameters}
        text = read_source(flags["corpus"], True, **reading)
        table = (text.corpus if isinstance(text, sl.Counts) else text).passages(word[0])
        said = f"“{word[0]}” has {counted(len(table), 'use')}."
        return _report(said, table.drop(columns=["before", "match", "after"]), n, output)

    def check(counts: sl.Counts) -> None:
        for each in word:
            counts.corpus.locate(each)

    cells, model = fit_corpus(check, **flags)
    if axis:
        table = sl.on_axis(cells, model, word, *ends, cluster=cluster, seed=flags["seed"])
        return _report(table.attrs["summary"], table, len(table), output)
    if why:
        return _report(*sharing(cells, model, word[0], why, n), n, output)
    use = sl.word_use(cells, model, word[0], cluster=cluster, seed=flags["seed"])
    return _report(use.summary, use.stability(n=n), n, output)


def _check(flags: dict[str, Any]) -> None:
    from sgnslab.errors import InputError

    if flags["objective"] != "sgns":
        raise InputError(
            "This needs an SGNS model with its context vectors. Leave out --objective."
        )
    if flags["scheduler"]:
        raise InputError("This needs the text on this machine. Leave out --scheduler.")


def _report(answer: str, table: "pd.DataFrame", n: int, output: Path | None) -> None:
    from sgnslab.formats import csv_file
    from sgnslab.formats.writing import replacing

    print(answer, end="\n\n")
    for row in [[table.index.name, *table.columns], *table.head(n).itertuples()]:
        print(*(f"{x:.3g}" if isinstance(x, float) else x for x in row), sep="\t")
    if output is not None:
        with replacing(output) as file:
            file.write(csv_file.to_bytes(table))
