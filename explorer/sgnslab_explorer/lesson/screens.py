"""Scenes as `views/js/scene.js` is sent them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sgnslab.views import data, glossary, playgrounds
from sgnslab.views.data import Data
from sgnslab_explorer.lesson.outline import CHAPTERS, CONTROLS, LABELS, STEPS
from sgnslab_explorer.lesson.prose import rich
from sgnslab_explorer.lesson.scene import Scene
from sgnslab_explorer.lesson.text import Choices, Lesson, Text

PREFIX = "lesson_"  # of a control's name in a view's state and in links
MOST_LINES = 12  # of the sentences, beside a step
WORDS = playgrounds.WORDS | {
    "predict": "Predict.",
    "right": "Yes.",
    "wrong": "The answer is:",
    "terms": "Terms on this screen",
    "working": "Working…",
}


def screen(scenes: Sequence[Data], height: int, setting: str) -> Data:
    """The lesson's view, with whichever scenes are ready, in the "app", a "talk" or a "site"."""
    items = [
        {"value": number, "label": step.SHORT, "title": step.TITLE, "group": chapter}
        for chapter, steps in CHAPTERS.items()
        for number, step in steps.items()
    ]
    details: Data = {
        "pages": {"name": "step", "label": "Step", "items": items},
        "scenes": list(scenes),
    }
    details["setting"] = setting
    return data.view("", height) | {"kind": "scene", "words": WORDS, "details": details}


def scenes(text: Text, number: int, chosen: Choices, *, every: bool = False) -> list[Data]:
    """A step at the chosen value of its control; or at `every` value, as it is if that is quick."""
    first, *others = _scenes(text, number, chosen, every)
    if chosen.word and chosen.word not in text.counts(chosen.window).index:
        followed = Lesson(text, chosen).word
        first["source"] += f" This text has no “{chosen.word}”, so “{followed}” is followed."
    return [first, *others]


def _scenes(text: Text, number: int, chosen: Choices, every: bool) -> list[Data]:
    step, lesson = STEPS[number], Lesson(text, chosen)
    if not (name := step.CONTROL):
        return [_sent(number, lesson, [], {})]
    values = values_of(name, lesson)
    value = lesson.word if name == "word" else getattr(chosen, name)
    kind, label, _ = CONTROLS[name]
    more: Data = {"labels": LABELS[name]} if name in LABELS else {}
    control = data.control(kind, PREFIX + name, label, values, **more)
    if not (every or getattr(step, "IS_QUICK", False)):
        values = [value if value in values else values[-1]]
    return [
        _sent(
            number, Lesson(text, replace(chosen, **{name: each})), [control], {PREFIX + name: each}
        )
        for each in sorted(values, key=lambda each: each != value)  # the chosen one comes first
    ]


def values_of(name: str, lesson: Lesson) -> list[Any]:
    counts = lesson.cells.counts
    if name == "word":
        return sorted(word for word, pairs in zip(counts.words, counts.n_w, strict=True) if pairs)
    return [v for v in CONTROLS[name][2] if name != "dim" or v <= len(lesson.words)]


def _sent(number: int, lesson: Lesson, controls: list[Data], chosen: Data) -> Data:
    scene: Scene = STEPS[number].scene(lesson)
    text, question = lesson.text, scene.question
    used = glossary.terms_in(
        " ".join([*scene.prose, scene.caption, question.text, question.because])
    )
    settings = f"{text.title}, window {lesson.chosen.window}, k = {lesson.chosen.k}"
    lines = [] if scene.source else text.sentences.splitlines()
    sent = {
        "step": number,
        "prose": [rich(paragraph) for paragraph in scene.prose],
        "controls": controls,
        "chosen": chosen,
        "state": data.state(lesson.chosen.k),
        "under": scene.under,
        "caption": rich(scene.caption),
        "source": f"{scene.source or settings}.",
        "sentences": lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES),
        "terms": [[term, glossary.TERMS[term][1]] for term in used],
        "question": {
            "text": rich(question.text),
            "choices": sorted(question.choices),
            "right": question.right,
            "because": rich(question.because),
        },
    }
    if scene.view is None:
        return sent | {"table": [[rich(cell) for cell in row] for row in scene.table]}
    # Every scene shares the screen's wording and colours.
    return sent | {
        "view": {key: part for key, part in scene.view.items() if key not in ("words", "colors")}
    }
