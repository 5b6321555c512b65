"""SGNS trained as GloVe is, on seen cells alone."""

import math

import streamlit as st

import sgnslab as sl
from sgnslab.diagnostics.checks import unseen_share
from sgnslab_explorer.app.compute import comparisons, stages
from sgnslab_explorer.app.pages.compare.parts import with_defaults
from sgnslab_explorer.app.pages.compare.verdicts import TOO_CLOSE
from sgnslab_explorer.app.panels import board, waiting
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state.settings import Settings

DRAWS = {"Drawn from every cell": (), "Drawn from seen cells only": (("seen_only", True),)}
MARGIN, THETA_MARGIN = 0.02, 0.1  # of the deviance, and in log odds


def show(settings: Settings, cells: sl.Cells) -> None:
    st.header("Can SGNS skip the pairs that never occur, as GloVe does?", anchor=False)
    if (words := board.shown_words(settings, cells.counts)) is None:
        return
    fits = {
        name: with_defaults(settings, "sgns", solver="adagrad", options=options)
        for name, options in DRAWS.items()
    }
    shares = waiting.as_they_come({name: stages.deviance_explained(s) for name, s in fits.items()})
    answer = st.empty()
    height = screen().below(260, least=340)
    for column, (name, share) in zip(st.columns(2), shares.items(), strict=False):
        with column:
            st.subheader(f"{name}: {share:.0%} of the deviance".replace("-", "−"), anchor=False)
            board.heatmap("fitted", fits[name], words, name[-4:], height)
    st.caption(f"The fitted θ, both by AdaGrad. {unseen_share(cells):.0%} of cells are unseen.")
    if len(shares) == len(fits):
        thetas = [waiting.ready(comparisons.mean_unseen_theta(fit)) for fit in fits.values()]
        if thetas[0] is not None and thetas[1] is not None:
            answer.markdown(verdict(*shares.values()) + _unseen(thetas[0], thetas[1]))


def verdict(every: float, seen_only: float) -> str:
    """Whether skipping costs deviance explained."""
    shares = f"{seen_only:.0%} of the deviance, against {every:.0%}".replace("-", "−")
    said = f"a fit that skips them explains {shares}"
    if abs(every - seen_only) <= MARGIN:
        return f"{TOO_CLOSE} {said}, which is within {100 * MARGIN:g} points."
    below = " Below zero is worse than the null model." if min(every, seen_only) < 0 else ""
    return f"**{'No' if every > seen_only else 'Yes'}:** {said}.{below}"


def _unseen(every: float, seen_only: float) -> str:
    if math.isnan(every):
        return ""
    means = f" Its mean θ in unseen cells is {seen_only:.2f}, against {every:.2f}".replace("-", "−")
    why = ": only their negatives say that those pairs are unlikely"
    return f"{means}{why if seen_only > every + THETA_MARGIN else ''}."
