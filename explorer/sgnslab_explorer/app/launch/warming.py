"""What `sgnslab warm` does: compute the samples' usual views, which compiles their kernels too."""

import compileall
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import sgnslab as sl
import sgnslab_explorer
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab.views import boards, data
from sgnslab.views.provider import Provider
from sgnslab.views.settings import MapOptions
from sgnslab_explorer import links
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.compute import (
    axes,
    biases,
    comparisons,
    convergence,
    dimension_stages,
    interval_stages,
    lessons,
    residuals,
    stages,
    umap_worker,
)
from sgnslab_explorer.app.jobs import Work
from sgnslab_explorer.app.state import disk_cache
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.lesson import talks
from sgnslab_explorer.lesson.outline import STEPS
from sgnslab_explorer.lesson.text import SENTENCES, Choices

Task = Callable[[], object]

SMALL = Settings(CountSettings("planted"))  # calls the same kernels as a large corpus
USUAL_KS = range(1, 21)


def tasks() -> list[tuple[str, Task]]:
    """Each piece of work with its label, the opening view first."""
    usual = Settings()
    beats = [beat for name in talks.NAMED for beat in talks.named(name) if beat.page != "learn"]
    fits = [Settings(k=k) for k in USUAL_KS]
    fits += [Settings(objective=name).at_dim(dim) for name in OBJECTIVES for dim in data.DIM_STOPS]
    checks: list[Work[Any]] = [
        *(biases.shares(biases.compared(Settings(k=k))) for k in USUAL_KS),
        dimension_stages.scores(usual.at_dim(None).for_fit),
        residuals.simulated(usual, "deviance"),
        interval_stages.refits(usual.for_fit),
        axes.rotated(usual),
        convergence.optimum(usual),
        stages.identity(usual),
    ]
    scores = comparisons.word_scores, comparisons.tuned, comparisons.sppmi_shortfall
    groups: dict[str, list[Task]] = {
        **{f"Opening {name}": view(corpus=name) for name in sl.list_samples()},
        "The talks": [part for beat in beats for part in view(**dict(beat.query))],
        "The lesson": [lessons.on_sentences(SENTENCES, step, Choices()).result for step in STEPS],
        "Other fits": [stages.layout(settings, MapOptions()).result for settings in fits],
        "Checks of the fit": [check.result for check in checks],
        "Scores": [score(SMALL).result for score in scores],
        "Solvers": [partial(_compile, name, each) for name in SOLVERS for each in SOLVERS[name]],
    }
    stored = [(label, partial(store, group)) for label, group in groups.items()]
    return [("Starting UMAP", umap_worker.start), *stored, ("Bytecode", _compile_bytecode)]


def view(**link: str) -> list[Task]:
    """The making of each part that Explore or Map asks for at a link."""
    corpus = link.get("corpus", CountSettings.corpus)
    numbers: dict[str, Any] = {name: int(link[name]) for name in ("k", "dim") if name in link}
    settings = Settings.of({"corpus": corpus, **numbers})
    chosen = {
        name: list(links.split_words(link[name]))
        for name in ("words", "cell", "analogy")
        if name in link
    }
    dim = settings.dim_for(settings.counting.max_vocab)
    state = data.state(settings.k, dim, word=link.get("word", ""), **chosen)
    provider = Provider(stages.IN_JOB, settings, boards.EXPLORE)
    # A small sample's previews take no time to make when they are wanted.
    is_large = corpus == CountSettings.corpus
    board = boards.EXPLORE.without("draft_map", *(() if is_large else boards.PREVIEWS))
    return [partial(_make, provider, name, state) for name in board.parts]


def store(group: Iterable[Task]) -> None:
    """Run tasks side by side, and store every result that is new."""
    disk_cache.version()  # of the code that is about to run
    jobs.TABLE.reads_disk = False  # a stored result would leave its kernels uncompiled
    before = set(jobs.TABLE.results())
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda task: task(), group))
    for key, value in jobs.TABLE.results().items():
        if key not in before:
            disk_cache.store(key, value)


def _make(provider: Provider, name: str, state: dict[str, Any]) -> None:
    if problem := provider.part(name, state).get("problem"):
        raise sl.InputError(problem)


def _compile(objective: str, solver: str) -> None:
    sl.fit(stages.cells(SMALL), objective=objective, solver=solver, max_steps=2)


def _compile_bytecode() -> None:
    """An editable install gets none from the installer, nor from Python if it is told not to."""
    for module in sl, sgnslab_explorer:
        compileall.compile_dir(module.__path__[0], quiet=2)
