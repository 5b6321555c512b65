"""Does it need biases? Deviance explained by dimension, with them and without."""

import streamlit as st

import sgnslab as sl
from sgnslab_explorer.app.compute import biases
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.state.settings import Settings


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    settings = biases.compared(view)
    if (answer := waiting.ready(biases.answer(settings, height))) is None:
        return
    figure, sentence = answer
    st.markdown(sentence if view.objective == "sgns" else f"These are SGNS fits. {sentence}")
    chart(figure, f"biases_{key}", "Does it need biases?", settings)
