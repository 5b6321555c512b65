"""How a vector learns: each context pulls on it."""

from sgnslab.views import playgrounds
from sgnslab_explorer.lesson.scene import Question, Scene
from sgnslab_explorer.lesson.text import SENTENCES, Lesson

TITLE, SHORT, CONTROL = "Each context pulls on the word", "How a vector learns", ""
CHOICES = ["They are all zero", "They cancel out", "They point one way"]


def scene(lesson: Lesson) -> Scene:
    sentences, chosen = lesson.text.sentences, lesson.chosen
    prose = [
        "Here each vector has two numbers, or **dimensions**, so it is a point. All of a word's "
        "cells share that point.",
        r"A cell's **residual** is $x_{wc} - \sigma(\theta)$. The cell pulls the word along $v_c$ "
        "with its weight times its residual: a blue arrow if its score is too low, and a purple "
        "one if too high. The red sum points down the **gradient**, the loss's steepest slope.",
        "word2vec takes one real pair and its negatives at a time. Choose “One pair”, and then "
        "“Average” to see that this goes the same way.",
    ]
    question = Question(
        "When the vectors have come to rest, what can you be sure of about the pulls on a word?",
        CHOICES,
        CHOICES[1],
        "Their sum, with the ridge's, is zero. Each may still pull hard, since two numbers can "
        "seldom satisfy a whole row.",
    )
    view = playgrounds.small_playground(
        sentences or SENTENCES, chosen.k, chosen.window, lesson.word
    )
    caption = "Drag any point, and then press Play. Disturb a point while it runs."
    source = (
        f"Six sentences, window {chosen.window}, k = {chosen.k}, since a browser cannot train on "
        "the whole corpus"
    )
    return Scene(prose, caption, question, view, under=50, source="" if sentences else source)
