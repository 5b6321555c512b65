"""The controls that every page shares. There is no Train button: moving one refits."""

from contextlib import suppress
from typing import Any

import streamlit as st

import sgnslab as sl
from sgnslab._kernels.windows import WINDOW_WEIGHTS
from sgnslab._phrasing import listed
from sgnslab.cells import NOISES
from sgnslab.objectives import OBJECTIVES
from sgnslab.solvers import BIASED_SOLVERS
from sgnslab.views import data
from sgnslab_explorer import links
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import markdown_text, message_text
from sgnslab_explorer.app.panels import live, slides_button, waiting
from sgnslab_explorer.app.panels.controls import phrases_in
from sgnslab_explorer.app.panels.corpora import corpus_menu
from sgnslab_explorer.app.panels.present_fit import shape_of
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import OF_TEXT, PRESETS, Settings


def show(*, objective: bool = True, pin: bool = True, slides: bool = True) -> None:
    """A page leaves out what has no effect on it."""
    settings = params.settings()
    counts, problem = None, ""
    try:
        counts = waiting.peek(stages.counts(settings.counting))
    except sl.InputError as error:
        problem = message_text(error)

    corpus_menu()
    st.caption(_sizes(counts) if counts else "…")
    if not screen().is_phone:
        sliders("k, negatives for each pair")
    if objective:
        objective_menu(settings)
    if settings.has_text:
        _preset()
    else:
        _smoothing()
    if pin:
        _pin()
    if settings.has_text:
        # Folded controls are not drawn at all: every widget adds to the wait after k moves.
        with (fold := st.expander("Counting", key="counting", on_change="rerun")):
            if fold.open:
                _counting(counts)
    elif unused := [f"`{name}`" for name in OF_TEXT if name in url.query()]:
        st.caption(f"Pairs are counted already, so they ignore the link's {listed(unused)}.")
    if problem:
        st.error(problem)
    with (fold := st.expander("Solver and seed", key="solving", on_change="rerun")):
        if fold.open:
            _solving(settings, objective)
    if slides:
        slides_button.button(settings, counts)


def _sizes(counts: sl.Counts) -> str:
    total = (
        f"{counts.corpus.n_tokens:,} tokens" if counts.has_text else f"{counts.total:,.0f} pairs"
    )
    return markdown_text(f"{total}, {shape_of(counts)}")


def sliders(k_label: str) -> None:
    settings, size = params.settings(), data.LARGEST_DIM
    with suppress(sl.InputError):  # the page gives the cause
        if counts := waiting.peek(stages.counts(settings.counting)):
            size = counts.max_dim
    dim = settings.dim_for(size)
    specs = [data.k_slider(settings.k, k_label), data.dim_slider(dim, size)]
    live.controls(specs, data.state(settings.k, dim), "sliders")


def objective_box(settings: Settings, **look: Any) -> None:
    st.selectbox(
        "**Objective**",
        list(OBJECTIVES),
        format_func=lambda name: OBJECTIVES[name].title,
        help=OBJECTIVES[settings.objective].summary,
        **params.OBJECTIVE.widget(read=url.resetting(params.SOLVER, params.RIDGE, params.BIASES)),
        **look,
    )


def objective_menu(settings: Settings) -> None:
    objective_box(settings)
    if settings.biases is not None:
        usual = OBJECTIVES[settings.objective].options["biases"]
        st.toggle(
            "Biases",
            help="Add b_w + b_c to each product, as GloVe does. The paper leaves them out.",
            **params.BIASES.widget(settings.biases, lambda on: None if on == usual else on),
        )
    if not OBJECTIVES[settings.objective].uses_k:
        st.caption("It draws no negatives, so k does not change its fit.")


def _preset() -> None:
    def apply(preset: str) -> None:
        for name, value in PRESETS.get(preset, {}).items():
            params.BY_NAME[name].set(value)

    now = {name: params.BY_NAME[name].get() for name in PRESETS["Paper"]}
    preset = next((name for name in PRESETS if PRESETS[name] == now), None)
    st.segmented_control(
        "**Preset**",
        list(PRESETS),
        width="stretch",
        help="**Paper**: whole counts that can be checked by hand. **word2vec**: nearer words "
        "count for more, frequent words are thinned, and the noise is smoothed.",
        **url.control("preset", preset, apply),
    )


def _pin() -> None:
    is_pinned = params.pinned() is not None
    st.button(
        "Unpin" if is_pinned else "Pin this view",
        icon=":material/keep_off:" if is_pinned else ":material/keep:",
        help="Keep these settings on screen, to compare them with the next that you choose.",
        width="stretch",
        on_click=(lambda: params.PINNED.set(None)) if is_pinned else params.pin,
    )


def _most(param: url.Param[Any]) -> Any:
    """A saved model's setting may lie beyond the app's own range."""
    return max(links.PARAMETERS[param.name].high, param.get() or 0)


def _counting(counts: sl.Counts | None) -> None:
    used = counts.settings if counts else {}
    st.text_input(
        "Phrases",
        placeholder="social security, new deal",
        help="Each becomes one word, such as social_security.",
        **params.PHRASES.widget(", ".join(params.PHRASES.get()).replace("_", " "), phrases_in),
    )
    hint = "Join pairs of content words that nearly always go together."
    st.checkbox("Find phrases", help=hint, **params.FIND_PHRASES.widget())
    st.slider("Window", 1, _most(params.WINDOW), **params.WINDOW.widget())
    st.selectbox("Window weights", list(WINDOW_WEIGHTS), **params.WEIGHTS.widget())
    most = _most(params.VOCABULARY)
    st.number_input("Most words", 2, most, step=500, **params.VOCABULARY.widget())
    st.number_input(
        "Least count of a word",
        1,
        _most(params.MIN_COUNT),
        value=None,
        placeholder=f"auto: {used.get('min_count', '…')}",
        **params.MIN_COUNT.widget(),
    )
    # A select box takes None to mean that nothing is chosen, so it holds the values' text.
    subsample = params.SUBSAMPLE
    thresholds = dict.fromkeys([*links.PARAMETERS[subsample.name].values, subsample.get()])
    st.selectbox(
        "Subsampling threshold",
        [subsample.write(value) for value in thresholds],
        help=f"In use: {used.get('subsample') or 'none'}.",
        **subsample.widget(subsample.write(subsample.get()), subsample.parse),
    )
    _smoothing()
    st.selectbox(
        "Noise from",
        NOISES,
        help="The matrix's column sums, as in the paper, or token counts, as in word2vec.",
        **params.NOISE.widget(),
    )


def _smoothing() -> None:
    most = float(_most(params.SMOOTHING))
    st.slider(
        "Smoothing α", 0.0, most, step=0.05, help="P(c) ∝ n_c^α.", **params.SMOOTHING.widget()
    )


def _solving(settings: Settings, has_solver: bool) -> None:
    solvers = settings.solvers(settings.objective)
    if settings.objective == "sgns" and settings.biases:
        solvers = list(BIASED_SOLVERS)
    if has_solver:
        st.selectbox("Solver", solvers, **params.SOLVER.widget(settings.solver or solvers[0]))
    st.number_input(
        "Ridge",
        0.0,
        float(_most(params.RIDGE)),
        value=None,
        step=0.5,
        placeholder="auto",
        help="0 is the paper's objective, whose optimum may be infinite.",
        **params.RIDGE.widget(),
    )
    st.number_input("Seed", 0, _most(params.SEED), **params.SEED.widget())
