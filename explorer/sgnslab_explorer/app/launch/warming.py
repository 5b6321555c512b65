"""What `sgnslab warm` does: run pages on the samples, with no browser, and store what they needed.

The pages themselves say what a view needs, so there is no second list to keep in step with them.
"""

import compileall
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from streamlit import config, logger
from streamlit.testing.v1 import AppTest

import sgnslab as sl
import sgnslab_explorer
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import SOLVERS
from sgnslab.views.data import DIM_STOPS
from sgnslab.views.scales import LARGEST_K
from sgnslab.views.settings import MapOptions
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.compute import comparisons, stages
from sgnslab_explorer.app.pages import learn
from sgnslab_explorer.app.state import disk_cache
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.lesson.outline import STEPS

SMALL = "planted"  # calls the same kernels as a large corpus
LONGEST_RUN = 600  # seconds, for a slow machine that has everything to compile


def tasks() -> list[tuple[str, Callable[[], None]]]:
    """Each piece of work with its label, the opening view first."""
    todo: list[tuple[str, Callable[[], None]]] = []
    for name in sl.list_samples():
        for page in "Explore", "Map":
            todo.append((f"{page}, {name}", partial(visit, page, corpus=name)))
    for page in "Matrices", "Fit":
        todo.append((page, partial(visit, page)))
    todo.append(("A traced cell", partial(visit, "Explore", cell="gold silver")))
    todo.append(("A second map", partial(visit, "Map", corpus=SMALL, k="6", map_dims="3")))
    for first in range(1, LARGEST_K + 1, 5):
        fits = [Settings(k=k) for k in range(first, first + 5)]
        todo.append((f"k from {first}", partial(_store_maps, fits)))
    for name in OBJECTIVES:
        fits = [Settings(objective=name).at_dim(dim) for dim in DIM_STOPS]
        todo.append((f"Dimensions, {name}", partial(_store_maps, fits)))
    for step in STEPS:
        for source in learn.SOURCES:
            lesson = partial(visit, "Learn", step=str(step), source=source)
            todo.append((f"Lesson {step}, {source}", lesson))
    for objective, solvers in SOLVERS.items():
        for solver in solvers:
            todo.append((f"{objective}, {solver}", partial(_compile, objective, solver)))
    todo.append(("Scores", _compile_scores))
    todo.append(("Bytecode", _compile_bytecode))
    return todo


def visit(page: str, **query: str) -> None:
    """Run a page until it lacks nothing, and store every result that is new."""
    config.set_option("logger.level", "error")
    logger.set_log_level("error")  # or Streamlit warns that no server is running
    disk_cache.version()  # of the code that is about to run
    jobs.TABLE.reads_disk = False  # a stored result would leave its kernels uncompiled
    before = jobs.TABLE.results()
    app = AppTest.from_function(_script, args=(page,), default_timeout=LONGEST_RUN)
    app.query_params.update(query)
    while not app.run().exception:
        run = app.session_state["run"]
        if not (pending := [*run.pending, *run.background]):
            break
        for job in pending:
            job.hold("warm", LONGEST_RUN)
        while not any(job.future.done() for job in pending):
            time.sleep(0.05)
    if app.exception:
        raise RuntimeError(f"The {page} page failed: {app.exception[0].value}")
    for key, value in jobs.TABLE.results().items():
        if key not in before:
            disk_cache.store(key, value)


def _store_maps(fits: list[Settings]) -> None:
    """Fit and map these side by side. Their stages store them."""
    works = [stages.layout(settings, MapOptions()) for settings in fits]
    with ThreadPoolExecutor(len(works)) as pool:
        list(pool.map(jobs.Work.result, works))


def _script(page: str) -> None:
    # Streamlit runs this function's text as a script, so it brings its own imports.
    from sgnslab_explorer.app import frame
    from sgnslab_explorer.app.panels import waiting

    waiting.begin_run()
    frame.PAGES[page]()
    waiting.end_run()


def _small_cells() -> sl.Cells:
    return stages.cells(Settings(CountSettings(SMALL)))


def _compile(objective: str, solver: str) -> None:
    sl.fit(_small_cells(), objective=objective, solver=solver, max_steps=2)


def _compile_bytecode() -> None:
    """An editable install gets none from the installer, nor from Python if it is told not to."""
    for module in sl, sgnslab_explorer:
        compileall.compile_dir(module.__path__[0], quiet=2)


def _compile_scores() -> None:
    comparisons.word_scores(Settings()).result()
    comparisons.tuned(Settings(CountSettings(SMALL))).result()
    comparisons.baseline(CountSettings(SMALL)).result()
    comparisons.sppmi_shortfall(Settings(CountSettings(SMALL))).result()
