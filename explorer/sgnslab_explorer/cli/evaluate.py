"""`sgnslab evaluate` and `sgnslab stability`."""

import math
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A file from `sgnslab train`.")]
TextColumn = Annotated[str | None, Option(help="The column that holds a table's text.")]
Encoding = Annotated[str, Option(help="The corpus's text encoding.")]
Seed = Annotated[int, Option(help="Seeds the resampling.")]


def evaluate(
    model: ModelFile,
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
    text_column: TextColumn = None,
    encoding: Encoding = "utf-8-sig",
    seed: Seed = 0,
) -> None:
    """Score word similarity and analogies, with 95% intervals."""
    import sgnslab as sl
    from sgnslab_explorer.cli import inputs

    fitted, unseen = sl.load_model(model), None
    if left_out is not None:
        unseen = inputs.corpus(left_out, text_column=text_column, encoding=encoding)
    table = sl.evaluate(
        fitted, tests=test or None, vectors=vectors, left_out=unseen, sections=sections, seed=seed
    )
    width = max(map(len, ["test", *table.index]))
    print(f"{'test':{width}}   score     low    high  coverage  note")
    for name, *numbers, coverage, note in table.itertuples():
        shown = "".join(f"{'-':>8}" if math.isnan(x) else f"{x:8.3f}" for x in numbers)
        print(f"{name:{width}}{shown}{coverage:10.1%}  {note}")


def stability(
    model: ModelFile,
    corpus: Annotated[str, Argument(metavar="CORPUS", help="The path or sample it was fitted to.")],
    word: Annotated[str, Argument(metavar="WORD", help="A word in its vocabulary.")],
    n: Annotated[int, Option("-n", "--top", help="How many neighbours to follow.")] = 10,
    resamples: Annotated[int, Option(help="How many times to refit.")] = 20,
    text_column: TextColumn = None,
    encoding: Encoding = "utf-8-sig",
    seed: Seed = 0,
) -> None:
    """Show how often a word keeps each neighbour when the documents are resampled."""
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab_explorer.cli import inputs

    fitted = sl.load_model(model)
    text = inputs.corpus(corpus, text_column=text_column, encoding=encoding)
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
