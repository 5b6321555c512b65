"""What every step is given: the text's cells, its places on the screen, and the shared controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import sgnslab as sl
from sgnslab.text.samples import sample_texts
from sgnslab_explorer.messages import markdown_text
from sgnslab_explorer.state import params, url
from sgnslab_explorer.state.settings import Counting, Settings

MOST_CHARACTERS, MOST_WORDS = 1500, 18
LARGEST_K, LARGEST_WINDOW, SMALL_DIM = 16, 5, 4


def _short_text(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(text)
    return text


TEXT = url.Param("text", "\n".join(sample_texts("tiny")), _short_text)
SOURCE = url.choice("source", ["sentences", "corpus"], "sentences")
K = url.number("lesson_k", int, 1, LARGEST_K, 2)
WINDOW = url.number("lesson_window", int, 1, LARGEST_WINDOW, 3)
WORD = url.words("lesson_word", [1])


def settings() -> Settings:
    """The Paper preset on the reader's sentences, or on the corpus that the other pages show."""
    real = SOURCE.get() == "corpus"
    corpus = params.CORPUS.get() if real else tuple(TEXT.get().splitlines())
    counting = Counting(corpus, WINDOW.get(), window_weights="uniform", subsample=None)
    return Settings(counting, k=K.get(), smoothing=1.0, dim=None if real else SMALL_DIM)


def quoted(word: str) -> str:
    """A word from the text, for prose."""
    return f"“{markdown_text(word)}”"


@dataclass(frozen=True)
class Lesson:
    """One screen. A step puts its idea, control and question in `text`, and draws in `figure`."""

    step: int
    settings: Settings
    cells: sl.Cells
    words: list[str]  # few enough for a small figure, in a telling order
    word: str  # the one that the reader follows from step to step
    text: DeltaGenerator
    figure: DeltaGenerator
    width: int
    height: int

    @property
    def half(self) -> dict[str, Any]:
        """The size of each of two heatmaps side by side."""
        return {"width": self.width // 2, "height": min(self.height - 50, self.width // 2 + 130)}

    def say(self, markdown: str) -> None:
        self.text.markdown(markdown)

    def word_menu(self) -> None:
        widget = WORD.widget(self.word, lambda word: (word,))
        self.text.selectbox("Word", self.cells.words, **widget)

    def k_slider(self) -> None:
        self.text.slider("k, negatives for each pair", 1, LARGEST_K, **K.widget())

    def switch(self, label: str, choices: Sequence[str], param: url.Param[str]) -> None:
        self.text.radio(label, choices, horizontal=True, **param.widget())

    def ask(self, question: str, choices: Sequence[str], right: str, because: str) -> None:
        """Have the reader predict. `because` is shown only once they have."""
        choices = sorted(set(choices))
        with self.text.container(border=True, key="question"):
            st.markdown(f"**Predict.** {question}")
            key = f"guess {self.step} {choices}"
            guess = st.pills("Your guess", choices, key=key, label_visibility="collapsed")
            if guess == right:
                st.markdown(f":green[**Yes.**] {because}")
            elif guess is not None:
                st.markdown(f":orange[**Not quite: {right}.**] {because}")
