"""word2vec in two dimensions, trained in the browser."""

import streamlit as st

from sgnslab.views import playgrounds
from sgnslab_explorer.app.panels import live
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import lesson


def show() -> None:
    st.markdown(playgrounds.INVITATION)
    state = {name: param.get() for name, param in lesson.PLAYGROUND.items()}
    setters = {name: live.setter(param) for name, param in lesson.PLAYGROUND.items()}
    view = playgrounds.playground(screen().below(118, least=460))
    live.show(view, state, "playground", follows=list(state), setters=setters)


def sidebar() -> None:
    st.markdown(
        "\n".join(["**Things to try**\n", *(f"- {each}" for each in playgrounds.THINGS_TO_TRY)])
    )
