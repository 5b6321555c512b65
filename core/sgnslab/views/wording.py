"""The views' own sentences. The browser fills in each {name}."""

from sgnslab._messages import naming
from sgnslab.counts import Counts
from sgnslab.errors import InputError
from sgnslab.objectives import Objective
from sgnslab.text.vocabulary import TEXT_NAMES
from sgnslab.views.nouns import Names, renamed

CLAIM = "word2vec is a weighted logistic PCA"
OPENING = (
    "word2vec gives each word a short list of numbers, its vector, by looking at which words occur "
    "near it in a text. That is the same as rebuilding matrix 1 from few numbers, while matrix 2 "
    "says which cells matter most."
)
_OPENING_OF_PAIRS = (
    "word2vec's loss gives each word a short list of numbers, its vector, by looking at which "
    "contexts it is paired with. " + OPENING.partition(". ")[2]
)
WORDS = {
    "all": "All",
    "answers": "“{a}” is to “{b}” as “{c}” is to",
    "axes": "Each row is a word, and each column is a context.",
    "back": "Back",
    "blank": "blank",
    "cell": "{word}, {context}\n{label}: {value}",
    "chart_keys": "Arrow keys move a point, and Enter goes to the next one",
    "close": "Close the trace",
    "count_analogy": "Type three words, a b c, for “a is to b as c is to …”.",
    "fitted_map": "Fitted from the counts alone",
    "fitting": "Fitting…",
    "invitation": "Drag k or the dimension. Point at a cell or a symbol, or click a cell.",
    "lasso": "Lasso",
    "lasso_hint": "Draw round some words to show them in the heatmaps. Shift-drag does the same.",
    "map": "Map of the word vectors",
    "map_keys": "Word map. Arrow keys move between words, Enter picks one, and + and − zoom.",
    "mapping": "Laying out the map…",
    "matrix_keys": "Arrow keys move between cells, and Enter traces one.",
    "nearest": "Nearest to “{a}”",
    "never_seen": "\nThis pair has no count.",
    "next": "Next",
    "pair": "Word “{word}”, context “{context}”",
    "preview": "Preview",
    "previewed": " (preview)",
    "real_map": "Where they really are",
    "reset": "Back to the opening words",
    "save": "Save this figure",
    "save_list": "Save this list as CSV",
    "show_all": "Show everything",
    "top_contexts": "Top contexts, by θ",
    "use": "Show in heatmaps",
    "use_hint": "Show this word and its neighbours in the heatmaps",
    "zoom_in": "Zoom in",
    "zoom_out": "Zoom out",
    "zoomed": "This part is rows {rows} and columns {columns}.",
    "term_k": "k is how many noise pairs, called negatives, are drawn for each real pair: {k}.",
    "term_m_wc": "How many negatives a cell gets on average, which is k n_w P(c).",
    "term_n_w": "The number of real pairs in the word's whole row. For “{word}” it is {n_w}.",
    "term_n_wc": "How often the context is near the word. For “{word}”, “{context}” it is {n_wc}.",
    "term_noise": "The chance that a negative has this context. For “{context}” it is {noise}.",
    "term_sigma": "The sigmoid σ(θ) = 1 / (1 + exp(−θ)) turns any number into a share from 0 to 1.",
    "term_theta": "The fitted value of a cell, such as “{word}”, “{context}”.",
    "term_v_c": "The context's vector. The whole column of “{context}” shares it.",
    "term_v_w": "The word's vector. The whole row of “{word}” shares it.",
    "term_weight": "How much a cell, such as “{word}”, “{context}”, counts in the fit.",
    "term_x": "The response: the share of a cell's trials that were real pairs.",
}
_WORDS_OF_PAIRS = {
    "count_analogy": "Type three words, a b c, for “a is to b as c is to …”. Put any that has "
    'spaces in "quotes".',
    "term_n_wc": "How often the pair occurs. For “{word}”, “{context}” it is {n_wc}.",
}

_NOTES = {
    "counts": "How often each pair occurs. Grey pairs have no count.",
    "responses": "The darker a cell, the more often its two words meet, compared with chance.",
    "pmi": "The log odds of the response. k shifts every cell alike, and grey cells are at −∞.",
    "fitted": "Each cell is the product of two vectors, so pairs never seen get a value too.",
    "predicted": "The first matrix, rebuilt from the vectors. More dimensions allow more detail.",
    "residuals": "What the fit misses: blue pairs occur more than it expects, purple ones less.",
}


def opening(names: Names) -> str:
    return OPENING if names == TEXT_NAMES else renamed(_OPENING_OF_PAIRS, names)


def words(names: Names) -> dict[str, str]:
    """`WORDS`, for rows and columns that have these names."""
    own = WORDS if names == TEXT_NAMES else WORDS | _WORDS_OF_PAIRS
    if names[0] == "row":  # "each row is a row" would say nothing
        own = own | {"axes": ""}
    return {key: renamed(sentence, names) for key, sentence in own.items()}


def note(quantity: str, objective: Objective, names: Names = TEXT_NAMES) -> str:
    """What to say beside a quantity's heatmap."""
    notes = {**_NOTES, **objective.fits.notes, "weights": objective.weighting.note}
    if names != TEXT_NAMES:
        notes[quantity] = notes[quantity].replace("its two words meet", "its pair occurs")
    return renamed(notes[quantity].format(objective.title), names)


def about(source: str, objective: Objective | None) -> str:
    """The line under a saved figure's title. Vectors without their text have no objective."""
    source = source.replace("{", "(").replace("}", ")")
    if objective is None:
        return source
    fit = f"{objective.title}, {'k = {k}, ' * objective.uses_k}{{dimensions}}."
    return f"{source}. {fit}" if source else fit


def no_row(counts: Counts, word: str) -> InputError:
    """Why a word is not in the vocabulary, and what would bring it in."""
    try:
        if not counts.has_text:
            counts.index.row(word)
        corpus, token = counts.corpus.locate(word)
    except InputError as error:
        return error
    times, least = corpus.tally()[token], counts.settings["min_count"]
    if corpus is not counts.corpus:
        remedy = "Join it as a phrase before counting."
    elif times < least:
        remedy = naming(f"Its count is {times:,}, and `min_count` is {least:,}. Lower `min_count`.")
    else:
        remedy = naming("Commoner words have taken every row. Raise `max_vocab`.")
    return InputError(f"{token!r} is in the text, but not in the vocabulary. " + remedy)
