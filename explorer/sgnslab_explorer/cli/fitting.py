"""The flags of every command that fits: the options of `count`, `Cells` and `fit`, in order."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    import sgnslab as sl


def with_fitting_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the parameters of `fit_corpus` in place of the command's last, `**flags`."""
    *own, _ = inspect.signature(command).parameters.values()
    shared = inspect.signature(fit_corpus).parameters.values()
    flags = [flag.replace(kind=flag.KEYWORD_ONLY) for flag in (*own, *shared)]
    vars(command)["__signature__"] = inspect.Signature(flags)
    return command


def fit_corpus(
    corpus: Annotated[str, Argument(metavar="CORPUS", help="A text file, or a sample's name.")],
    text_column: Annotated[str | None, Option(help="A table's column of text.")] = None,
    encoding: Annotated[str, Option(help="The file's text encoding.")] = "utf-8-sig",
    window: Annotated[int, Option(help="Context words on each side.")] = 5,
    window_weights: Annotated[str, Option(help="dynamic, uniform or harmonic.")] = "dynamic",
    max_vocab: Annotated[int, Option(help="Keep this many of the most frequent words.")] = 3000,
    min_count: Annotated[
        int | None, Option(help="Drop rarer words; by default suits the corpus.")
    ] = None,
    subsample: Annotated[str, Option(help="word2vec's threshold t, auto or none.")] = "auto",
    vocabulary: Annotated[
        Path | None, Option(help="A text file of exactly the words to use, in order.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(help="A word to include however rare. Repeatable.")
    ] = None,
    k: Annotated[float, Option(help="Negative samples for each pair.")] = 5,
    smoothing: Annotated[float, Option(help="The noise distribution's exponent.")] = 0.75,
    noise: Annotated[str, Option(help="Draw noise from contexts or tokens.")] = "contexts",
    objective: Annotated[str, Option(help="sgns, sgns-ls, glove, softmax or svd.")] = "sgns",
    solver: Annotated[str | None, Option(help="By default the objective's own.")] = None,
    dim: Annotated[
        int | None, Option(help="Dimensions; by default 50, or the vocabulary's size if smaller.")
    ] = None,
    ridge: Annotated[
        float | None, Option(help="Penalty on the vectors; by default suits the counts.")
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same vectors.")] = 0,
    max_steps: Annotated[int | None, Option(help="Stop after this many steps.")] = None,
    tol: Annotated[float | None, Option(help="Stop when a step gains less than this.")] = None,
    threads: Annotated[int | None, Option(help="By default every core.")] = None,
    start: Annotated[Path | None, Option(help="A model file to continue from.")] = None,
    option: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=VALUE", help="A method's own setting, such as biases=false. Repeatable."
        ),
    ] = None,
) -> tuple["sl.Cells", "sl.Model"]:
    """Count and fit as the flags say, with a progress bar."""
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab_explorer.cli import inputs

    counts = sl.count(
        inputs.corpus(corpus, text_column=text_column, encoding=encoding),
        window=window,
        window_weights=window_weights,
        max_vocab=max_vocab,
        min_count=min_count,
        subsample=inputs.subsample(subsample),
        vocabulary=inputs.word_list(vocabulary, encoding=encoding) if vocabulary else None,
        keep=keep or (),
        threads=threads,
    )
    cells = sl.Cells(counts, k=k, smoothing=smoothing, noise=noise)

    with ExitStack() as stack:
        # The bar opens at the first step, so a complaint about the settings stands alone.
        bar = cache(lambda: stack.enter_context(tqdm(desc="Fitting", unit=" steps")))

        def show(step: sl.Step) -> bool:
            bar().set_postfix(loss=f"{step.loss:.6g}", refresh=False)
            bar().update()
            return False

        model = sl.fit(
            cells,
            objective=objective,
            solver=solver,
            dim=dim,
            ridge=ridge,
            seed=seed,
            max_steps=max_steps,
            tol=tol,
            threads=threads,
            start=sl.load_model(start) if start else None,
            on_step=show,
            options=inputs.options(option) if option else None,
        )
    return cells, model
