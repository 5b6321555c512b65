"""word2vec's sampling and the exact solver, from one start."""

import numpy as np

from sgnslab._arrays import Floats
from sgnslab.diagnostics.convergence import LossScale, optimum
from sgnslab.errors import InputError
from sgnslab.fitting import Step, fit
from sgnslab.model import Model
from sgnslab.views import charts, palette
from sgnslab.views.data import Data, control
from sgnslab_explorer.lesson.prose import apart, fixed, trend
from sgnslab_explorer.lesson.scene import Question, Scene, animated
from sgnslab_explorer.lesson.text import Lesson

TITLE, SHORT, CONTROL = "Two ways to train, one loss", "Training", "start"
STARTS, FRAMES = 9, 31
METHODS: dict[str, Data] = {
    "word2vec's sampling": {"solver": "sampled", "options": {"skip_positive": False}},
    "The exact solver": {"solver": "exact", "tol": 1e-6, "max_steps": 300},
}
LINES = palette.PURPLE, palette.GREEN
CHOICES = ["Nearly the same", "Sampling, clearly", "The exact solver, clearly"]
NEARLY = 0.03  # of the final loss


def scene(lesson: Lesson) -> Scene:
    paths = [_path(lesson, lesson.chosen.start, method) for method in METHODS.values()]
    (sampled, *_), (exact, *_) = paths
    reach = 1.1 * max(float(np.abs(vectors).max()) for _, vectors, _ in paths)
    plane, shares = {"range": [-reach, reach]}, np.linspace(0, 100, FRAMES)
    curves, marks, up = _progress(lesson, [sampled, exact], [model for *_, model in paths])
    figures = [
        charts.chart(f"path{i}", name, plane, plane, equal=True) for i, name in enumerate(METHODS)
    ]
    legend = list(zip(METHODS, LINES, strict=True))
    across = charts.axis(shares, "% of each run", margin=0)
    figures.append(charts.chart("losses", "", across, up, legend=legend))
    frames = []
    for i in range(FRAMES):
        dots = [
            [charts.mark("dots", "ink", *v[i].T, width=4, labels=lesson.words)] for _, v, _ in paths
        ]
        lines = [
            charts.mark("line", color, shares[: i + 1], curve[: i + 1])
            for color, curve in zip(LINES, curves, strict=True)
        ]
        frames.append({"marks": [*dots, marks + lines]})
    slider = control(
        "slider", "frame", "Training", range(FRAMES), labels=[f"{s:.0f}%" for s in shares]
    )
    prose = [
        "word2vec walks through the text, draws negatives and nudges the vectors, pair by pair. "
        "It never builds the matrix.",
        "The exact solver never reads the text. It runs weighted logistic PCA on the cells. Here "
        "both get two dimensions, the same random start and the same ridge.",
    ]
    gap = trend(exact[-1], sampled[-1], NEARLY * exact[-1])
    why = "Sampling is a noisy way down the same hill."
    if gap:
        why = (
            "Both go down one loss, but it can have several valleys, and sampling stops "
            "on a schedule."
        )
    by_sampling, by_solver = apart(sampled[-1], exact[-1])
    question = Question(
        "Which reaches the lower loss?",
        CHOICES,
        CHOICES[{0: 0, -1: 1, 1: 2}[gap]],
        f"From a loss of {fixed(exact[0], 1)}, sampling ends at {by_sampling} and the exact "
        f"solver at {by_solver}, leaving the ridge aside. {why}",
    )
    view = animated(charts.figures("square", charts=figures), frames, slider, 130)
    scale = "The curves show deviance explained. " if marks else ""
    caption = f"Press Play. {scale}{_valleys(lesson)}{lesson.on_the_rest(lesson.words)}"
    return Scene(prose, caption, question, view, under=50)


def _progress(
    lesson: Lesson, losses: list[Floats], models: list[Model]
) -> tuple[list[Floats], list[Data], Data]:
    """Each run's deviance explained, the marks of the null model and the optimum, and the axis."""
    try:
        scale = LossScale.of(lesson.cells, models[0])
    except InputError:  # the text has no deviance
        return losses, [], charts.axis(losses, "loss")
    best = optimum(lesson.cells, models, lambda step: lesson.text.checkpoint())
    curves = [100 * scale.share(each) for each in losses]
    levels = {"null model": 0.0, best.name: 100 * float(scale.share(best.loss))}
    marks = []
    for name, level in levels.items():
        marks.append(charts.mark("line", palette.GREY, [0, 100], level, width=1.5, dashed=True))
        marks.append(charts.mark("dots", palette.GREY, 75, level, width=0.1, labels=[name]))
    # The random start is far below the null model, and is left off the chart.
    shown = [*levels.values(), *(curve[-1] for curve in curves), *(curve.max() for curve in curves)]
    return curves, marks, charts.axis(shown, "% explained", margin=0.3)


def _valleys(lesson: Lesson) -> str:
    """What the start does to the result, if trying them all is quick."""
    if not lesson.text.sentences:
        return "Each plane holds the word vectors."
    ends = [_path(lesson, seed + 1, METHODS["The exact solver"])[0][-1] for seed in range(STARTS)]
    low, high = apart(min(ends), max(ends))
    if np.ptp(ends) <= 0.001 * min(ends):
        return f"From all {STARTS} starts, the exact solver ends at a loss of about {low}."
    matters = "matters here" if np.ptp(ends) > NEARLY * min(ends) else "matters little"
    return (
        f"From the {STARTS} starts, the exact solver ends at losses from {low} to {high}, so the "
        f"start {matters}."
    )


def _path(lesson: Lesson, seed: int, method: Data) -> tuple[Floats, Floats, Model]:
    """The loss, and the shown words' vectors, at each frame of one run; and its last model."""
    random = np.random.default_rng(seed)
    counts, rows = lesson.cells.counts, lesson.rows(lesson.words)
    W, C = random.normal(0, 0.9, (2, len(counts.words), 2)).astype(np.float32)
    start = Model(counts.words, W, C, lesson.cells.settings | {"objective": "sgns"})
    cells = lesson.cells
    vectors = [W[rows]]

    def keep(step: Step) -> None:
        vectors.append(step.word_vectors[rows])
        lesson.text.checkpoint()

    ridge = lesson.model.settings["ridge"]
    model = fit(cells, start=start, ridge=ridge, seed=seed, on_step=keep, **method)
    losses = np.array([-cells.log_likelihood(W, C), *model.history["loss"]])[: len(vectors)]
    steps = np.linspace(0, len(vectors) - 1, FRAMES).round().astype(int)
    return losses[steps], np.array(vectors)[steps], model
