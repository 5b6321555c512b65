"""The warning above any page that shows a fit which is worse than the null model."""

import streamlit as st

import sgnslab as sl
from sgnslab.objectives.null_model import WORSE_THAN_NULL
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.messages import message_text
from sgnslab_explorer.app.panels import waiting
from sgnslab_explorer.app.state.settings import Settings


def warn(fits: dict[str, Settings]) -> None:
    """Warn of each named fit that has ended badly. This starts no fit, and waits for none."""
    for name, settings in fits.items():
        model: sl.Model | None = waiting.finished(stages.model(settings))
        if model is None or model.stop_reason != WORSE_THAN_NULL:
            continue
        if why := waiting.ready(stages.why_worse_than_null(settings.for_fit)):
            prefix = f"{name}: " if len(fits) > 1 else ""
            st.warning(message_text(prefix + why), icon=":material/warning:")
