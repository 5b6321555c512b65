"""Each step's sentences against its own figure or a separate sum, on many texts and settings."""

import json
import re
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import sgnslab as sl
from sgnslab import paper
from sgnslab.views import glossary
from sgnslab_explorer.lesson import outline, screens
from sgnslab_explorer.lesson.steps import systems, two_tables
from sgnslab_explorer.lesson.text import SENTENCES, Choices, Lesson, Text


def generated(seed):
    """A few short lines over a few words, some of them common."""
    chance = Random(seed)
    words = [f"w{i}" for i in range(chance.randint(4, 26))]
    shares = [1 / (1 + i) for i in range(len(words))]
    lines = [
        chance.choices(words, shares, k=chance.randint(2, 8)) for _ in range(chance.randint(1, 9))
    ]
    return "\n".join(map(" ".join, [words[:4], *lines]))


TEXTS = {
    "default": SENTENCES,
    "cats": "cats chase mice\ndogs chase cats\nmice eat cheese",
    "odd": "a b c d\n=SUM(A1) <b> $x$ **1984**\nlonely",
    "japanese": "猫が魚を食べる\n犬が肉を食べる",
    "all seen": "a b c d a b c d\nd c b a a b b c c d d",
    "two pairs": "red apple\nblue sky",
    "many words": (
        "the farmer drives the red tractor across the muddy field\n"
        "the baker sells warm bread and sweet cakes\nchildren buy fresh eggs from the farmer"
    ),
} | {f"generated {seed}": generated(seed) for seed in range(3)}
QUICK = ("default", "two pairs", "many words")


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in TEXTS],
)
def lesson(request):
    """Generated texts also take another k and window."""
    chance = Random(request.param)
    other = Choices(k=chance.randint(1, 16), window=chance.randint(1, 5))
    return Lesson(Text.typed(TEXTS[request.param]), other if "gen" in request.param else Choices())


def plain(pieces):
    return "".join(text for kind, text in pieces if kind != "math")


def decimals(pieces):
    return [float(each.replace("−", "-")) for each in re.findall(r"−?\d+\.\d+", plain(pieces))]


def every(lesson, step):
    """The step at every value of its control, as a browser would get it."""
    scenes = screens.scenes(lesson.text, step, lesson.chosen, every=True)
    for scene in json.loads(json.dumps(scenes, allow_nan=False)):
        question = scene["question"]
        assert question["right"] in question["choices"]
        assert len(set(question["choices"])) == len(question["choices"]) > 1
        yield scene, question, next(iter(scene["chosen"].values()), None)


def matrices(scene):
    size = len(scene["view"]["cells"]["words"])
    shown = scene["view"]["matrices"]
    return [np.array(each["values"], float).reshape(size, size) for each in shown]


def marks(scene, chart=0):
    return [np.array(mark["at"]) for mark in scene["view"]["charts"][chart]["marks"]]


def test_1_scores_and_neighbours_are_as_said(lesson):
    for scene, question, word in every(lesson, 1):
        names = [name for _, name in scene["view"]["charts"][0]["y"]["names"]]
        scores = paper.sigmoid(lesson.model.fitted(lesson.rows([word]))[0])
        bars = np.diff(marks(scene)[-1][:, 1:])[:, 0] / two_tables.LONGEST_BAR
        assert bars == pytest.approx(scores[lesson.rows(names)], abs=1e-4)
        seen, caption = lesson.row_of(word).n_wc > 0, plain(scene["caption"])
        assert set(re.findall("“(.*?)”", caption)) <= set(names)
        if "outscores" in caption:
            assert scores[seen].min() > scores[~seen].max()
        elif caption.startswith("Contexts"):
            said = [
                scores[seen].mean(),
                scores[~seen].mean(),
                scores[seen].min(),
                scores[~seen].max(),
            ]
            assert decimals(scene["caption"]) == pytest.approx(said, abs=0.006)
            assert "overlap" not in caption or said[2] < said[3]
        else:
            assert seen.all()
        cosines = lesson.model.neighbors(word, 100)
        others = [
            each[1:-1]
            for each in question["choices"]
            if each[0] == "“" and each != question["right"]
        ]
        if question["right"].startswith("None"):
            assert cosines.max() < 0.5
        else:
            assert cosines[question["right"][1:-1]] == pytest.approx(cosines.max())
            assert (cosines[others] < cosines.max() - 0.019).all() and cosines.max() >= 0.5


def test_2_the_window_ends_with_the_papers_counts(lesson):
    for scene, question, window in every(lesson, 2):
        words, frames = scene["view"]["cells"]["words"], scene["view"]["details"]["frames"]
        last = np.reshape(frames[-1]["matrix"]["values"], (len(words), -1))
        if "Only" not in plain(scene["caption"]):
            assert (
                last == paper.counts(lesson.text.corpus.documents(), words, window=window)
            ).all()
        w, c = map(words.index, re.findall("“(.*?)”", plain(question["text"])))
        assert question["right"] == str(last[w, c])


def test_3_the_tally_settles_on_the_expected_negatives(lesson):
    for scene, _, _ in every(lesson, 3):
        expected = marks(scene)[0][:, 0]
        tally = np.array(scene["view"]["details"]["frames"][-1]["marks"][0][0]["at"])[:, 2]
        assert (np.abs(tally - expected) < 5 * np.sqrt(expected / 10_000)).all()
        said = int(re.search(r"gets (\d+) negative", plain(scene["prose"][1]))[1])
        assert [tally.sum(), expected.sum()] == pytest.approx([said, said], rel=1e-5)


def test_4_doubling_k_lengthens_the_bar_and_shrinks_its_blue_share(lesson):
    bars = {k: marks(scene)[1][0] for scene, _, k in every(lesson, 4)}
    for k in range(1, 9):
        (_, real, weight), (_, same, more) = bars[k], bars[2 * k]
        assert real == same > 0 and more > weight


def test_6_a_word_is_scikit_learns_weighted_logistic_regression(lesson):
    C = lesson.model.context_vectors.astype(float)
    for _, question, word in every(lesson, 6):
        row = lesson.row_of(word)
        peer = LogisticRegression(
            C=1 / lesson.model.settings["ridge"], fit_intercept=False, tol=1e-10
        )
        peer.fit(np.vstack([C, C]), np.repeat([1, 0], len(C)), np.r_[row.n_wc, row.negatives])
        solved, trained = np.reshape(decimals(question["because"]), (2, -1))
        assert solved == pytest.approx(peer.coef_[0], abs=0.006)
        assert "differ" in plain(question["because"]) or solved == pytest.approx(trained, abs=0.25)


def test_7_the_winner_has_the_lower_loss_and_outlines_are_outside(lesson):
    x, weights, losses = lesson.shown.responses, lesson.shown.weights, {}
    for scene, question, kind in every(lesson, 7):  # noqa: B007, the question is the same for all
        p = matrices(scene)[1]
        outlined = scene["view"]["matrices"][1]["outlined"]
        assert outlined == np.argwhere((p < -1e-9) | (p > 1)).tolist()
        assert plain(scene["caption"]).startswith("No") == (not outlined)
        p = p.clip(1e-9, 1 - 1e-9)
        losses[kind] = -np.sum(weights * (x * np.log(p) + (1 - x) * np.log(1 - p)))
    even, weighted = losses["Logistic PCA"], losses["Weighted logistic PCA"]
    if question["right"] in losses:
        assert losses[question["right"]] == min(even, weighted)
    assert ("Only the weighted" in plain(question["because"])) == (weighted < 0.998 * even)


def test_8_the_five_lines_have_one_value(lesson):
    for scene, _, _ in every(lesson, 8):
        values = [
            float(plain(row[1]).replace("−", "-").replace(",", "")) for row in scene["table"][::2]
        ]
        assert values == pytest.approx([values[0]] * 5, rel=1e-10)


def test_9_the_answer_follows_the_drawn_residuals(lesson):
    for scene, question, dim in every(lesson, 9):
        x, on, off = (each.ravel() for each in matrices(scene))
        heavy, light = np.split(
            np.argsort(-lesson.shown.weights.ravel(), kind="stable"), [len(x) // 4]
        )
        gains = [
            np.abs(off - x)[part].mean() - np.abs(on - x)[part].mean() for part in (heavy, light)
        ]
        assert (question["right"] in ("Both", "Only the heavy ones")) == (gains[0] > 0.003)
        assert (question["right"] in ("Both", "Only the light ones")) == (gains[1] > 0.003)
        if "gives up" in plain(question["because"]):
            assert gains[0] > 0 > gains[1] and dim < len(lesson.words)


def test_10_the_verdict_follows_the_drawn_losses(lesson):
    (scene,) = screens.scenes(lesson.text, 10, lesson.chosen)
    first, last = (scene["view"]["details"]["frames"][i]["marks"] for i in (0, -1))
    assert first[0] == first[1]
    *marks, sampled, exact = (line["at"][-1][1] for line in last[2])
    if marks:  # the curves are percentages of the deviance
        null, saturated = lesson.cells.null_loss, lesson.cells.saturated_loss
        assert marks[0] == 0 and marks[-1] >= min(sampled, exact) - 1
        sampled, exact = (null - share / 100 * (null - saturated) for share in (sampled, exact))
    expected = (
        "Nearly" if abs(sampled / exact - 1) <= 0.03 else "Sampling" if sampled < exact else "The"
    )
    assert scene["question"]["right"].startswith(expected)
    if " from " in (caption := plain(scene["caption"])):
        low, high = decimals(scene["caption"])
        assert low < high and ("matters here" in caption) == (high > 1.03 * low)


def test_11_the_answer_follows_the_drawn_fits(lesson):
    drawn = {method: (matrices(scene), question) for scene, question, method in every(lesson, 11)}
    unseen, question = lesson.shown.n_wc == 0, drawn["SGNS"][1]
    assert (np.isnan(drawn["GloVe"][0][0]) == unseen).all()
    if not unseen.any():
        assert "No such pair" in question["right"]
        return
    means = [
        paper.sigmoid(drawn[name][0][1])[unseen].mean() for name in ("SGNS", "SGNS without zeros")
    ]
    assert decimals(question["because"]) == pytest.approx(means, abs=0.006)
    assert (question["right"] == "It rises") == (means[1] > means[0] + 0.02)


def test_12_speaks_of_the_shown_words_alone(lesson):
    for _, question, k in every(lesson, 12):
        weights = lesson.text.cells(lesson.chosen.window, k).weights(lesson.words, lesson.words)
        said = re.search(
            r"the (\d+) words shown.* from ([\d.,]+) to ([\d.,]+),", plain(question["because"])
        )
        expected = [len(weights), weights.min(axis=None), weights.max(axis=None)]
        assert [float(each.replace(",", "")) for each in said.groups()] == pytest.approx(
            expected, 0.006
        )


def test_13_a_listed_count_is_the_documents_own(lesson):
    (scene,) = screens.scenes(lesson.text, 13, lesson.chosen)
    words, documents = lesson.cells.words, list(lesson.text.corpus.documents())
    for row, tokens in (
        zip(scene["table"][1:], documents, strict=False) if len(documents) <= 8 else ()
    ):
        assert plain(row[0]) == " ".join(tokens)
        n = paper.counts([tokens], words, window=lesson.chosen.window)[words.index(lesson.word)]
        for context, times in re.findall(r"(\S+) \((\d+)\)", plain(row[1])):
            assert n[words.index(context)] == int(times)


def test_16_words_said_never_to_meet_do_not(lesson):
    for _, question, word in every(lesson, 16):
        pair = [each for each in re.findall("“(.*?)”", plain(question["text"])) if each != word]
        assert "never" not in plain(question["text"]) or not lesson.row_of(word, pair).n_wc.any()
        cosines = lesson.model.neighbors(word, 100)[pair]
        lead = np.ptp(cosines) > 0.05
        assert question["right"] == (f"“{cosines.idxmax()}”" if lead else "About equal")


def test_18_the_svd_sees_zero_where_sgns_sees_minus_infinity(lesson):
    for scene, _, dim in every(lesson, 18):
        pmi, _, sppmi, rebuilt = matrices(scene)
        assert (np.isnan(pmi) == (lesson.shown.n_wc == 0)).all() and not sppmi[np.isnan(pmi)].any()
        least = np.sum(np.linalg.svd(sppmi)[1][dim:] ** 2)
        assert np.sum((sppmi - rebuilt) ** 2) == pytest.approx(least, abs=1e-3)


@pytest.mark.parametrize("step", [1, 7, 9, 11, 12, 16, 18])
def test_a_figure_of_some_of_the_words_says_so(step):
    few, many = (
        plain(screens.scenes(Text.typed(TEXTS[name]), step, Choices())[0]["caption"])
        for name in ("two pairs", "many words")
    )
    assert "Only" not in few and re.search(r"Only \d+ of the (text's )?20 ", many)


def test_at_a_large_k_shares_just_below_0_are_outlined():
    scene = screens.scenes(Text.typed(), 7, Choices(k=16))[0]
    assert f": {np.sum(matrices(scene)[1] < 0)} in all" in plain(scene["caption"])


def test_19_the_shift_is_the_log_of_the_ratio():
    (scene,) = screens.scenes(Text.typed(), 19, Choices(k=2))
    assert f"log(2 / 16) = −{np.log(8):.2f}" in plain(scene["prose"][0])


def test_21_every_system_has_the_papers_tables():
    for scene, question, system in every(Lesson(Text.typed()), 21):
        n, weights, x, _ = matrices(scene)
        assert np.allclose([x, weights], paper.responses_and_weights(n, k=3), rtol=1e-4)
        if system == "SigLIP":
            simulated, formula = decimals(scene["caption"])
            assert simulated == pytest.approx(formula, abs=0.01)
            before, after = decimals(question["because"])
            assert before == simulated < after
        else:
            place = scene["view"]["cells"]["words"].index
            share = {each: x[*map(place, each.split(" and "))] for each in question["choices"]}
            assert share.pop(question["right"]) > max(share.values()) + 0.05


def test_21_a_batchs_sigmoid_loss_is_sgns_with_k_one_less_than_the_batch():
    random = np.random.default_rng(1)
    n, W, C = random.integers(9, size=(3, 5)), *(random.normal(size=(size, 2)) for size in (3, 5))
    simulated = systems.sigmoid_loss(systems.batch_logits(n, W @ C.T))
    for k in systems.BATCH - np.arange(3):
        formula = paper.loss(*paper.responses_and_weights(n, k=k), W, C) / n.sum()
        assert np.isclose(simulated, formula, rtol=0.005) == (k == systems.BATCH - 1)


def test_the_lesson_does_not_import_plotly():
    check = "import sys, sgnslab_explorer.lesson.screens; sys.exit('plotly' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_defaults_show_each_effect_plainly():
    text = Text.typed()
    answers = {
        n: screens.scenes(text, n, Choices())[0]["question"]["right"]
        for n in (1, 7, 9, 10, 11, 16, 19, 20)
    }
    assert list(answers.values()) == [
        *("“dog”", "Weighted logistic PCA", "Only the heavy ones", "Nearly the same", "It rises"),
        *("“dog”", "Most of them", "“actress”"),
    ]


def test_on_the_main_path_each_term_is_defined_where_it_is_first_used():
    text, defined = Text.typed(), set()
    for chapter, steps in outline.CHAPTERS.items():
        for step in steps if chapter != outline.SIDE_TRIPS else ():
            scene = screens.scenes(text, step, Choices())[0]
            parts = [*scene["prose"], scene["question"]["because"]]
            bold = [each for pieces in parts for kind, each in pieces if kind == "strong"]
            defined |= set(glossary.terms_in(" ".join(bold)))
            assert {term for term, _ in scene["terms"]} <= defined, step


def test_the_released_steps_keep_their_subjects():
    names = "two_tables window negatives coins one_cell regression three_pcas proof low_rank"
    names += " training zeros recap documents"
    assert [outline.STEPS[n].__name__.split(".")[-1] for n in range(1, 14)] == names.split()


def test_a_word_that_looks_like_markup_stays_text():
    words = ["$x$", "**b**", "<i>", "&amp;"]
    text = Text(sl.Corpus.from_tokens([words, words[::-1]]), "odd", "odd")
    (scene,) = screens.scenes(text, 3, Choices(word="**b**"))
    assert "“**b**” has" in plain(scene["prose"][1])


@pytest.mark.parametrize(
    ("typed", "step", "remedy"), [("a b\nc\nd", 1, "Add some"), ("a b c d e", 13, "second line")]
)
def test_too_little_text_names_a_remedy_that_the_lesson_has(typed, step, remedy):
    with pytest.raises(sl.InputError, match=remedy):
        screens.scenes(Text.typed(typed), step, Choices())
