"""word2vec's sampling and the exact solver, from one start to nearly one loss."""

import streamlit as st

from sgnslab.figures.lesson.race import training
from sgnslab_explorer.compute import experiments
from sgnslab_explorer.pages.learn.lesson import Lesson
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.panels.common import chart
from sgnslab_explorer.state import url

TITLE, SHORT = "Two ways to train, one loss", "Training"
STARTS = 9
START = url.number("lesson_start", int, 1, STARTS, 1)
CHOICES = ["Nearly the same", "Sampling, by far", "The exact solver, by far"]
NEARLY = 0.1  # of the whole fall


def show(lesson: Lesson) -> None:
    lesson.say(
        "word2vec walks through the text, draws negatives and nudges the vectors, pair by pair. "
        "It never builds the matrix.\n\n"
        "The exact solver never reads the text. It runs weighted logistic PCA on the cells. "
        "Both get two dimensions, the same random start and the same ridge."
    )
    lesson.text.slider("Random start", 1, STARTS, **START.widget())
    with lesson.figure:
        paths = waiting.ready(experiments.race(lesson.settings, tuple(lesson.words), START.get()))
        if paths is None:
            return
        chart(training(paths, lesson.words, width=lesson.width, height=lesson.height), "training")
        st.caption(
            "Press Play. Each panel holds the word vectors; below is the loss through each run."
        )
    sampled, exact = (path.losses for path in paths.values())
    gap = (sampled[-1] - exact[-1]) / (exact[0] - min(sampled[-1], exact[-1]))
    lesson.ask(
        "Which reaches the lower loss?",
        CHOICES,
        CHOICES[0 if abs(gap) < NEARLY else 1 if gap < 0 else 2],
        f"From {exact[0]:,.1f}, sampling falls to {sampled[-1]:,.1f} and the exact solver to "
        f"{exact[-1]:,.1f}. Sampling is a noisy way down the same hill.",
    )
