"""What do the axes mean?"""

import streamlit as st

import sgnslab as sl
from sgnslab.figures.biplots import MOST_ARROWS, MOST_NAMED
from sgnslab.views.data import LARGEST_DIM
from sgnslab_explorer.app.compute import axes
from sgnslab_explorer.app.messages import markdown_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.panels.controls import switch
from sgnslab_explorer.app.panels.present_fit import in_own_names
from sgnslab_explorer.app.panels.screen import screen
from sgnslab_explorer.app.panels.tables import csv_button
from sgnslab_explorer.app.state import url
from sgnslab_explorer.app.state.settings import Settings

PICTURES = {  # each with its button and its title
    "ica": ("ICA axes", "The axes after an ICA rotation"),
    "biplot": ("Biplot", "A biplot of the fit"),
    "scree": ("Scree", "The principal components"),
    "loadings": ("Loadings", "A principal component's loadings"),
}
PICTURE = url.choice("axes", PICTURES, "ica")
COMPONENT = url.number("component", int, 1, LARGEST_DIM, 1)
WORDS = url.words("biplot_words", range(1, MOST_NAMED + 1))
CONTEXTS = url.words("biplot_contexts", range(1, MOST_ARROWS + 1))


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    fit, picture, width = view.for_fit, PICTURE.get(), screen().width
    if (found := waiting.ready(axes.components(fit))) is None:
        return
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        switch(
            "Picture",
            {name: button for name, (button, _) in PICTURES.items()},
            PICTURE,
            variant=key,
        )
        if picture == "ica":
            work = axes.topics(fit, width)
        elif picture == "scree":
            work = axes.scree(fit, height)
        elif picture == "loadings":
            work = axes.loadings(fit, _component(len(found.share), "Component {}", key), height)
        else:
            first = _component(max(len(found.share) - 1, 1), "Components {} and {}", key)
            with st.popover(in_own_names("Choose words and contexts")):
                words = _labels("Words, as points", model.words, WORDS, MOST_NAMED, key)
                contexts = _labels(
                    "Contexts, as arrows", model.contexts, CONTEXTS, MOST_ARROWS, key
                )
            work = axes.biplot(fit, words, contexts, first, (width, height))
    if (answer := waiting.ready(work)) is None:
        return
    st.markdown(markdown_text(answer.sentence))
    with st.container(height=height if picture == "ica" else "content", border=False):
        chart(answer.figure, f"{picture}_{key}", PICTURES[picture][1], view)
    with controls:
        csv_button(answer.table, f"{picture}_{key.lower()}", label="CSV")


def _component(most: int, title: str, key: str) -> int:
    if most == 1:
        return 1
    chosen = min(COMPONENT.get(), most)
    st.selectbox(
        "Component",
        range(1, most + 1),
        format_func=lambda number: title.format(number, number + 1),
        label_visibility="collapsed",
        width=230,
        **COMPONENT.widget(chosen, variant=f"{key} {title} {most}"),
    )
    return chosen


def _labels(
    title: str, labels: list[str], param: url.Param[tuple[str, ...]], most: int, key: str
) -> tuple[str, ...]:
    """The visitor's choice, without any that a link brought from another corpus."""
    known = set(labels)
    chosen = [label for label in param.get() if label in known]
    if unknown := [label for label in param.get() if label not in known]:
        st.caption(markdown_text(f"Not in this fit: {', '.join(unknown)}."))
    st.multiselect(
        in_own_names(title),
        labels,
        placeholder="Those at the components' ends",
        max_selections=most,
        select_all=False,
        width=520,
        **param.widget(chosen, tuple, variant=key),
    )
    return tuple(chosen)
