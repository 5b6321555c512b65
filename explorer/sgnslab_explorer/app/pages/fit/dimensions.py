"""How many dimensions?"""

import streamlit as st

import sgnslab as sl
from sgnslab_explorer.app.compute import dimension_stages
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.panels.charts import chart
from sgnslab_explorer.app.state.settings import Settings


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    present = model.word_vectors.shape[1]
    if (answer := waiting.ready(dimension_stages.answer(view, present, height))) is None:
        return
    figure, sentence = answer
    left_out = cells.counts.observations.noun if cells.counts.is_table else "documents or passages"
    st.markdown(
        sentence,
        help=f"Each dimension is fitted to four fifths of the {left_out}, and scored on the rest. "
        "All are scored on the same data, so one can be clearly ahead within the band. "
        "Without biases, SGNS spends one dimension on the constant.",
    )
    chart(figure, f"{key}-dimensions", "How many dimensions?", view)
