"""What scores allow us to say. A lead counts only beyond a margin and its paired 95% interval.

The interval allows for the choice of test items. The margin allows for the choice of seed.
"""

import math
from collections.abc import Mapping

from sgnslab._phrasing import listed
from sgnslab.evaluation.score import Score

RANKING_MARGIN, WORD_MARGIN = 0.002, 0.02
TOO_CLOSE = "**Too close to call:**"

Sweep = Mapping[int, Score]  # by rising dimension


def leads(one: Score, other: Score, margin: float) -> bool:
    """Whether `one` is clearly above `other`, on the same items."""
    if not len(one.resampled) or not len(other.resampled):
        return False
    gap = one - other
    return gap.value > margin and gap.interval[0] > 0


def rule(margin: float) -> str:
    return f"A lead counts if it is above {margin:g} and its paired 95% interval leaves out 0."


def best_of(scores: Mapping[str, Score]) -> str:
    """Which of several methods does best at one word test."""
    scored = {name: score for name, score in scores.items() if not math.isnan(score.value)}
    if len(scored) < 2:
        return f"no score. {next(s.note for s in scores.values() if math.isnan(s.value))}"
    best = max(scored, key=lambda name: scored[name].value)
    level = [name for name in scored if not leads(scored[best], scored[name], WORD_MARGIN)]
    if len(level) == 1:
        return f"**{best} is ahead** of all the others."
    behind = [name for name in scored if name not in level]
    rest = f" {best} is ahead of {listed(behind)}." if behind else ""
    return f"**too close to call** between {listed(level)}.{rest}"


def by_dimension(sweeps: Mapping[str, Sweep], margin: float) -> str:
    """At which dimensions each of two methods is ahead of the other."""
    (first, a), (second, b) = sweeps.items()
    ahead = {
        first: [dim for dim in a if leads(a[dim], b[dim], margin)],
        second: [dim for dim in a if leads(b[dim], a[dim], margin)],
    }
    said = [f"{name} is ahead at {listed(at)} dimensions." for name, at in ahead.items() if at]
    if not said:
        return "The two are too close to call at every dimension."
    if close := [dim for dim in a if dim not in ahead[first] + ahead[second]]:
        said.append(f"At {listed(close)} they are too close to call.")
    return " ".join(said)


def fewer_dimensions(sweeps: Mapping[str, Sweep]) -> str:
    """Whether the first method needs fewer dimensions than the second for a ranking both reach."""
    (first, a), (second, b) = sweeps.items()
    bests = [max(sweep.values(), key=lambda score: score.value) for sweep in (a, b)]
    goal = min(bests, key=lambda score: score.value)
    for_a, for_b = (
        next(dim for dim, score in sweep.items() if not leads(goal, score, RANKING_MARGIN))
        for sweep in (a, b)
    )
    needs = f"to match {goal.value:.3f}, the best ranking that both reach, "
    if for_a == for_b:
        return f"{TOO_CLOSE} {needs}each needs {for_a} dimensions."
    needs += f"{first} needs {for_a} dimensions and {second} needs {for_b}"
    dim = min(for_a, for_b)
    answer, sooner, later = ("Yes", a, b) if for_a < for_b else ("No", b, a)
    if leads(sooner[dim], later[dim], RANKING_MARGIN):
        return f"**{answer}:** {needs}."
    return f"{TOO_CLOSE} {needs}, but at {dim} neither is clearly ahead."


def effect_of_weights(on: Score, off: Score, svd: Score) -> str:
    """What the weights do for one word test, and whether SGNS beats the SVD there at all."""
    change = f"from {on.value:.2f} to {off.value:.2f}"
    if leads(on, off, WORD_MARGIN):
        effect = f"**The weights help:** without them the score falls {change}."
    elif leads(off, on, WORD_MARGIN):
        effect = f"**The weights hurt:** without them the score rises {change}."
    else:
        effect = f"{TOO_CLOSE} the score is {on.value:.2f} with weights, {off.value:.2f} without."
    if leads(on, svd, WORD_MARGIN):
        return f"{effect} The weighted fit is ahead of the SVD's {svd.value:.2f}."
    if leads(svd, on, WORD_MARGIN):
        return f"{effect} The weighted fit is behind the SVD's {svd.value:.2f}."
    return f"{effect} Against the SVD's {svd.value:.2f}, the weighted fit is too close to call."
