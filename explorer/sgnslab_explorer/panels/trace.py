"""One cell, from the passages where its pair occurs to its fitted value."""

import html

import numpy as np
import streamlit as st

import sgnslab as sl
from sgnslab.cells import Block
from sgnslab.figures import formulas
from sgnslab.figures.formulas import number
from sgnslab.inspection.trace import Cell, PairInText, one_cell
from sgnslab.objectives import Objective, objective_of
from sgnslab.objectives.targets import LOG_COUNT, LOG_ODDS
from sgnslab.text.concordance import Passage
from sgnslab_explorer.compute import stages
from sgnslab_explorer.messages import markdown_text
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.state import params
from sgnslab_explorer.state.settings import Settings


def show(
    settings: Settings, cells: sl.Cells, pair: tuple[str, ...], *, passages: int, closable: bool
) -> None:
    cell = one_cell(cells, *pair)
    with st.container(key="trace", border=True):
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            word, context = map(markdown_text, pair)
            st.subheader(f"Word “{word}”, context “{context}”", anchor=False)
            if closable:
                st.button("Close", type="tertiary", on_click=params.CELL.set, args=[()])
        in_text = waiting.ready(stages.pair_in_text(settings.counting, *pair))
        if in_text is not None:
            _count(cell, in_text, cells.counts, passages)
        for name, tex in formulas.cell_steps(cell).items():
            st.markdown(f"**{name}**&ensp;${tex}$")
        model = waiting.ready(stages.model(settings))
        if model is not None:
            _fitted(cell, model)


def show_passages(pair: PairInText, counts: sl.Counts, most: int) -> None:
    """How often the pair occurs, and up to `most` of the places."""
    times = pair.found.occurrences
    often = "never occurs" if times == 0 else f"occurs {times:,} time{'s' * (times > 1)}"
    st.markdown(f"The pair **{often}** within a window of {counts.settings['window']}.")
    if times:
        st.html("".join(_passage(p, counts.corpus) for p in pair.found.passages[:most]))


def _count(cell: Cell, pair: PairInText, counts: sl.Counts, passages: int) -> None:
    used, times = counts.settings, pair.found.occurrences
    show_passages(pair, counts, passages)
    if used["window_weights"] != "uniform" and times:
        st.markdown(f"Nearer counts for more: ${formulas.weighted_count(pair)}$")
    n_wc = rf"**Count**&ensp;$n_{{wc}} = \mathbf{{{number(cell.n_wc)}}}$"
    if used["subsample"] is not None:
        n_wc += (
            " on average. Subsampling drops frequent words, which closes gaps, and keeps "
            f"{pair.kept[0]:.0%} of this word and {pair.kept[1]:.0%} of this context."
        )
    st.markdown(n_wc)


def _passage(passage: Passage, corpus: sl.Corpus) -> str:
    marks = {passage.word_at: "word", passage.context_at: "context"}
    parts = []
    for i, (token, counted) in enumerate(zip(passage.tokens, passage.counted, strict=True)):
        tag, kind = ("mark", marks[i]) if i in marks else ("span", "" if counted else "skipped")
        parts.append(f'<{tag} class="{kind}">{html.escape(token)}</{tag}>')
    facts = [str(fact)[:30] for fact in corpus.metadata.iloc[passage.document].iloc[:2]]
    source = html.escape(", ".join(facts) or f"document {passage.document + 1}")
    return f'<p class="passage">{" ".join(parts)} <small>{source}</small></p>'


def _fitted(cell: Cell, model: sl.Model) -> None:
    objective = objective_of(model.settings)
    theta = model.fitted_pairs(model.index.rows(cell.word), model.index.rows(cell.context))
    line = rf"**Fitted**&ensp;$\theta = {objective.score} = \mathbf{{{number(theta.item())}}}$"
    response = objective.link(theta)
    if objective.fits is LOG_COUNT:
        line += _aim_at_count(cell, objective)
    elif objective.fits is not LOG_ODDS:
        line += f", aiming at {formulas.pmi_name(objective.target_name, cell.smoothing)}"
    else:
        line += rf", so $\sigma(\theta) = {number(np.asarray(response).item())}$"
    st.markdown(line)


def _aim_at_count(cell: Cell, objective: Objective) -> str:
    unused = f"{objective.title} uses no negatives, so SGNS's weight and response play no part."
    if cell.n_wc == 0:
        return f", with no log count to aim at. {unused}"
    block = Block(np.array([cell.n_wc]), np.array([cell.negatives]))
    target, weight = objective.target(block).item(), objective.weights(block).item()
    return rf", aiming at $\log n_{{wc}} = {number(target)}$ with weight {weight:,.4g}. {unused}"
