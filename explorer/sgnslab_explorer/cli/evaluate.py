"""`sgnslab evaluate` and `sgnslab stability`."""

import math
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sgnslab_explorer.cli.flags import with_flags_of
from sgnslab_explorer.cli.reading import (
    MaxWords,
    Vectors,
    read_source,
    read_source_for,
    read_vectors,
)
from sgnslab_explorer.cli.status import working

if TYPE_CHECKING:
    import sgnslab as sl

ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A file from `sgnslab train`.")]
Seed = Annotated[int, Option(help="Seeds the resampling.")]


@with_flags_of(read_source)
def evaluate(
    model: Vectors,
    test: Annotated[
        list[Path] | None,
        Option(
            help="Your own rated pairs or analogies, in place of the bundled tests. Repeatable."
        ),
    ] = None,
    vectors: Annotated[str, Option(help="word, context or sum.")] = "word",
    left_out: Annotated[
        str | None, Option(metavar="CORPUS", help="Also score on text that the fit never saw.")
    ] = None,
    sections: Annotated[bool, Option("--sections", help="Score each analogy section.")] = False,
    seed: Seed = 0,
    max_words: MaxWords = None,
    **reading: Any,
) -> None:
    """Score word similarity and analogies, with 95% intervals."""
    import sgnslab as sl
    from sgnslab.evaluation.all_scores import CHECKS, own_tests
    from sgnslab_explorer.cli import checking, inputs

    checking.check(CHECKS, vectors=vectors, seed=seed)
    checking.check_reading(reading)
    with checking.errors_of("--test"):
        own_tests(test or ())
    if left_out is not None:
        with checking.errors_of("--left-out"):
            inputs.is_sample(left_out)
    fitted = read_vectors(model, max_words, reading["encoding"])
    unseen = None if left_out is None else _text_for(fitted, left_out, reading)
    with working("Scoring"):
        table = sl.evaluate(
            fitted,
            tests=test or None,
            vectors=vectors,
            left_out=unseen,
            sections=sections,
            seed=seed,
        )
    width = max(map(len, ["test", *table.index]))
    print(f"{'test':{width}}   score     low    high  coverage  note")
    for name, *numbers, coverage, note in table.itertuples():
        shown = "".join(f"{'-':>8}" if math.isnan(x) else f"{x:8.3f}" for x in numbers)
        print(f"{name:{width}}{shown}{coverage:10.1%}  {note}")


@with_flags_of(read_source)
def stability(
    model: ModelFile,
    corpus: Annotated[str, Argument(metavar="CORPUS", help="The path or sample it was fitted to.")],
    word: Annotated[str, Argument(metavar="WORD", help="A word in its vocabulary.")],
    n: Annotated[int, Option("-n", "--top", help="How many neighbours to follow.")] = 10,
    resamples: Annotated[int, Option(help="How many times to refit.")] = 20,
    seed: Seed = 0,
    **reading: Any,
) -> None:
    """Show which neighbours survive resampling the documents."""
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab.evaluation.stability import CHECKS
    from sgnslab_explorer.cli import checking

    checking.check(CHECKS, n=n, resamples=resamples, seed=seed)
    checking.check_reading(reading)
    fitted = sl.load_model(model)
    text = _text_for(fitted, corpus, reading)
    with ExitStack() as stack:
        # The bar opens after the first refit, so a complaint about the input stands alone.
        bar = cache(lambda: stack.enter_context(tqdm(desc="Refitting", total=resamples)))
        table = sl.neighbor_stability(
            fitted,
            text,
            word,
            n=n,
            resamples=resamples,
            seed=seed,
            on_resample=lambda: bar().update(),
        )
    print("word\tcosine\tshare")
    for neighbor, cosine, share in table.itertuples():
        print(f"{neighbor}\t{cosine:.4f}\t{share:.2f}")


def _text_for(model: "sl.Model", source: str, reading: dict[str, Any]) -> "sl.Corpus":
    import sgnslab as sl

    text = read_source_for(model, source, reading)
    return text.corpus if isinstance(text, sl.Counts) else text  # which refuses a table
