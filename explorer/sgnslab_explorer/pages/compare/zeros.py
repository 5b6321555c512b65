"""SGNS trained as GloVe is, on seen cells alone."""

import streamlit as st

import sgnslab as sl
from sgnslab.inspection.checks import unseen_share
from sgnslab_explorer import stages, waiting
from sgnslab_explorer.pages.compare.parts import with_defaults
from sgnslab_explorer.panels import heatmap
from sgnslab_explorer.screen import screen
from sgnslab_explorer.settings import Settings

DRAWS = {"Drawn from every cell": (), "Drawn from seen cells only": (("seen_only", True),)}


def show(settings: Settings, cells: sl.Cells) -> None:
    st.header("Can SGNS skip the pairs that never occur, as GloVe does?", anchor=False)
    if (words := heatmap.shown_words(settings, cells.counts)) is None:
        return
    fits = {
        name: with_defaults(settings, "sgns", solver="adagrad", options=options)
        for name, options in DRAWS.items()
    }
    shares = waiting.as_they_come({name: stages.deviance_explained(s) for name, s in fits.items()})
    size = {"width": screen().share(0.5), "height": screen().below(210)}
    for column, (name, share) in zip(st.columns(2), shares.items(), strict=False):
        with column:
            st.subheader(f"{name}: {share:.0%} of the deviance".replace("-", "−"), anchor=False)
            heatmap.show("fitted", fits[name], cells.counts, words, name[-4:], **size)
    st.caption(
        f"The fitted θ, both by AdaGrad. {unseen_share(cells):.0%} of cells are unseen. Only their "
        "negatives say that those pairs are unlikely, so a fit that skips them sets θ too high."
    )
