"""How sure?"""

import streamlit as st

import sgnslab as sl
from sgnslab_explorer.app.compute import interval_stages, stages
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.panels.present_fit import in_own_names
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.state import params, url
from sgnslab_explorer.app.state.settings import Settings

PICTURES = {"neighbors": "Neighbours", "map": "Map"}
PICTURE = url.choice("sure", PICTURES, "neighbors")
METHOD = (
    "The data are drawn again with replacement, and the model is fitted afresh to each draw. "
    "An interval is for the cosine that fresh samples of this size would give on average."
)


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    if (opening := waiting.ready(stages.opening_words(view.map_anchor))) is None:
        return
    asked = params.known_words(params.FOCUS, cells.counts)
    word = (model.index.known(asked) or opening[1:] or opening)[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            in_own_names("Word"),
            model.words,
            width=200,
            label_visibility="collapsed",
            **params.FOCUS.widget(word, lambda chosen: (chosen,), variant=key),
        )
        switch("Picture", PICTURES, PICTURE, variant=key)
        if asked and asked[0] not in model:
            st.caption(markdown_text(f"“{asked[0]}” is outside the vocabulary that is refitted."))
    if PICTURE.get() == "map":
        work = interval_stages.ellipse(view.for_fit, word, screen().width, height)
    else:
        work = interval_stages.neighbors(view.for_fit, word, height)
    if (answer := waiting.ready(work)) is None:
        return
    figure, sentence = answer
    st.markdown(markdown_text(sentence), help=METHOD)
    chart(figure, f"{key}-intervals", "How sure?", view)
