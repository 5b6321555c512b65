"""Solvers racing on one problem: the same loss and the same ridge."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

import sgnslab as sl
from sgnslab._phrasing import listed
from sgnslab.diagnostics.convergence import LossScale
from sgnslab.figures.fits import share_curves
from sgnslab.objectives import OBJECTIVES
from sgnslab_explorer.app.compute import comparisons
from sgnslab_explorer.app.compute.comparisons import PENALIZED, Run
from sgnslab_explorer.app.compute.convergence import NEAR
from sgnslab_explorer.app.pages.compare.parts import with_defaults
from sgnslab_explorer.app.pages.compare.verdicts import TOO_CLOSE
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import text_table
from sgnslab_explorer.app.state.settings import Settings

TIMES, SECONDS = 2, 0.1  # a time must be shorter by both, since the machine has other work
# word2vec skips a negative that equals the pair's own context, which is another loss.
OPTIONS = {"sampled": (("skip_positive", False),)}
REMARKS = {
    "sampled": "`sampled` is word2vec's loop over the text, given this ridge and every negative.",
    "columns": "`columns` estimates its curve, and only its last point is summed over every cell.",
}


def show(settings: Settings, cells: sl.Cells) -> None:
    objective = settings.objective if len(settings.solvers(settings.objective)) > 1 else "sgns"
    st.header(f"Which way down the {OBJECTIVES[objective].title} loss is quickest?", anchor=False)
    if objective != settings.objective:
        st.caption(f"{OBJECTIVES[settings.objective].title} has one solver, so SGNS races instead.")
    ridge = OBJECTIVES[objective].default_ridge(cells)
    problems = {
        name: with_defaults(
            settings, objective, solver=name, ridge=ridge, options=OPTIONS.get(name, ())
        )
        for name in settings.solvers(objective)
    }
    runs = waiting.as_they_come({name: comparisons.race(one) for name, one in problems.items()})
    if not runs:
        return
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _curves(runs, problems, cells, settings)
        st.caption(
            f"All minimise one loss plus one penalty, with a ridge of {ridge:g}. "
            "The curves count both, so that higher is always better."
        )
    with right:
        times = seconds_to_near(runs)
        finishes = {name: _finish(run, times.get(name)) for name, run in runs.items()}
        text_table(pd.DataFrame(finishes).T, "solvers")
        if len(runs) == len(problems):
            st.markdown(verdict(runs))
        st.caption(
            f"Near is within {NEAR:.0%} of the best solver's gain over the null model. A lead "
            f"counts if it is {TIMES}-fold and {SECONDS:g} s. Each ran on this machine, in turn. "
            + " ".join(remark for name, remark in REMARKS.items() if name in runs)
        )


def _curves(
    runs: Mapping[str, Run], problems: Mapping[str, Settings], cells: sl.Cells, settings: Settings
) -> None:
    winner = min(runs, key=lambda name: runs[name].end)
    try:
        scale = LossScale.of(cells, runs[winner].model)
    except sl.InputError as error:
        st.info(str(error))
        return
    curves = {n: r.history.assign(share=scale.share(r.history[PENALIZED])) for n, r in runs.items()}
    # The search for the optimum waits for the race to end, or it would slow a timed fit.
    is_over = not any(waiting.is_pending(comparisons.race(one)) for one in problems.values())
    best = waiting.ready(comparisons.race_optimum(problems[winner])) if is_over else None
    marks = {best.name: float(scale.share(best.loss + best.penalty))} if best else {}
    title = f"{scale.name}, less the penalty"
    figure = share_curves(curves, title, marks, x="seconds", height=screen().below(210))
    chart(figure, "race", "Each solver's way to the optimum", settings)


def seconds_to_near(runs: Mapping[str, Run]) -> dict[str, float]:
    """For each solver that ends near the lowest value, the time from which it stays near."""
    best = min(runs.values(), key=lambda run: run.end)
    level = best.end + NEAR * abs(best.gain)
    times = {}
    for name, run in runs.items():
        stays = run.history[PENALIZED][::-1].cummax() <= level
        if stays.any():
            times[name] = float(run.history["seconds"][stays].min())
    return times


def verdict(runs: Mapping[str, Run]) -> str:
    """Which solver is first near the lowest value, and which never get there."""
    times = seconds_to_near(runs)
    least = min(times.values())
    level = [f"`{name}`" for name in times if times[name] <= max(TIMES * least, least + SECONDS)]
    if len(level) > 1:
        said = f"{TOO_CLOSE} {listed(level)} come near the lowest value in about the same time."
    else:
        said = f"**{level[0]} is quickest:** it is near the lowest value after {least:.2f} s."
    if short := [f"`{name}`" for name in runs if name not in times]:
        said += f" {listed(short)} stop{'s' * (len(short) == 1)} short of it."
    return said


def _finish(run: Run, near: float | None) -> dict[str, str]:
    return {
        "near after": "never" if near is None else f"{near:.2f} s",
        "ends after": f"{run.history['seconds'].iloc[-1]:.2f} s",
        PENALIZED: f"{run.end:,.{0 if run.end > 1000 else 2}f}",
    }
