"""The flags of every command that counts or fits: the options of `count`, `Cells` and `fit`."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sgnslab_explorer.cli.flags import changed, with_flags_of
from sgnslab_explorer.cli.reading import kind_of, read_source, refuse_text_flags
from sgnslab_explorer.cli.status import working

if TYPE_CHECKING:
    import sgnslab as sl


@with_flags_of(read_source)
def count_corpus(
    corpus: Annotated[
        str,
        Argument(
            metavar="CORPUS", help="A file, folder or zip; or sotu, tiny, planted or flights."
        ),
    ],
    window: Annotated[int, Option(help="Context words, or steps of a walk, on each side.")] = 5,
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
    threads: Annotated[int | None, Option(help="By default every core.")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster.")
    ] = None,
    **reading: Any,
) -> "sl.Cells":
    """Read and count as the flags say."""
    import sgnslab as sl
    from sgnslab.text.vocabulary import given_words
    from sgnslab_explorer.cli import checking, inputs

    threshold = inputs.subsample(subsample)
    checking.check_reading(reading)
    checking.check_counting(
        window=window,
        window_weights=window_weights,
        max_vocab=max_vocab,
        min_count=min_count,
        subsample=threshold,
        k=k,
        smoothing=smoothing,
        noise=noise,
        threads=threads,
    )
    with checking.errors_of("--vocabulary"):
        words = given_words(inputs.word_list(vocabulary, reading)) if vocabulary else None
    if (kind := kind_of(corpus, reading)) != "text":
        of_text: dict[str, Any] = {
            "window_weights": window_weights,
            "max_vocab": max_vocab,
            "keep": keep or None,
        }
        of_text |= {"min_count": min_count, "subsample": subsample, "vocabulary": vocabulary}
        of_text |= {} if kind == "graph" else {"window": window}
        refuse_text_flags(changed(count_corpus, of_text), corpus)
    workers_read = kind == "text" and scheduler is not None and not inputs.is_sample(corpus)
    text = corpus if workers_read else read_source(corpus, False, window, **reading)
    if workers_read:
        del reading["kind"], reading["columns"]
        if reading.pop("find_phrases"):
            raise sl.InputError("--find-phrases needs the whole text in one place. Use --phrase.")
        reading["phrase_lists"] = [reading.pop("phrase") or []]
        reading["stop_words"] = inputs.stop_words(
            reading["stop_words"], encoding=reading["encoding"]
        )
    with working("Counting"):
        counts = sl.count(
            text,
            window=window,
            window_weights=window_weights,
            max_vocab=max_vocab,
            min_count=min_count,
            subsample=threshold,
            vocabulary=words,
            keep=keep or (),
            threads=threads,
            client=scheduler,
            reading=reading,
        )
    return sl.Cells(counts, k=k, smoothing=smoothing, noise=noise)


@with_flags_of(count_corpus)
def fit_corpus(
    prepare: Callable[["sl.Counts"], "sl.Counts | None"] | None = None,
    /,
    objective: Annotated[str, Option(help="sgns, sgns-ls, glove, softmax or svd.")] = "sgns",
    solver: Annotated[
        str | None, Option(help="By default, what suits the objective and size.")
    ] = None,
    dim: Annotated[
        int | None, Option(help="Dimensions; by default 50, or fewer if the counts are small.")
    ] = None,
    ridge: Annotated[
        float | None, Option(help="Penalty on the vectors; by default suits the counts.")
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same vectors.")] = 0,
    max_steps: Annotated[int | None, Option(help="Stop after this many steps.")] = None,
    tol: Annotated[float | None, Option(help="Stop when a step gains less than this.")] = None,
    start: Annotated[Path | None, Option(help="A model file to continue from.")] = None,
    option: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=VALUE", help="A method's own setting, such as biases=false. Repeatable."
        ),
    ] = None,
    **counting: Any,
) -> tuple["sl.Cells", "sl.Model"]:
    """Count and fit as the flags say, with a progress bar.

    `prepare` sees the counts before the long fit, and may refuse them or give others.
    """
    from tqdm import tqdm

    import sgnslab as sl
    from sgnslab.solvers._shared.arguments import CHECKS, check_start
    from sgnslab_explorer.cli import checking, inputs

    checking.check(
        CHECKS, objective=objective, dim=dim, ridge=ridge, seed=seed, max_steps=max_steps, tol=tol
    )
    options, earlier = inputs.options(option) if option else None, None
    checking.check_method(objective, solver, ridge, options, counting)
    if start is not None:
        with checking.errors_of("--start"):
            check_start(earlier := sl.load_model(start), objective, dim, words=None)
    cells = count_corpus(**counting)
    if prepare is not None and (counts := prepare(cells.counts)) is not None:
        cells = sl.Cells(counts, **{name: counting[name] for name in ("k", "smoothing", "noise")})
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
            threads=counting["threads"],
            start=earlier,
            client=counting["scheduler"],
            on_step=show,
            options=options,
        )
    return cells, model
