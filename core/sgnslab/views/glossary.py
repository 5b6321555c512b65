"""The definitions that show when someone points at a term or a symbol."""

import re

from sgnslab.text.vocabulary import TEXT_NAMES
from sgnslab.views.data import Data
from sgnslab.views.nouns import Names

# Each term, the pattern that finds it in prose (in Python and JavaScript alike), and its meaning.
TERMS = {
    "word2vec": ("word2vec", "a method that gives each word a vector, from the words around it."),
    "vector": ("[Vv]ectors?", "a short list of numbers, which can be drawn as a point."),
    "context": ("[Cc]ontexts?", "a word in the role of another word's neighbour in the text."),
    "window": ("[Ww]indows?", "the words on each side of a word that count as its contexts."),
    "real pair": ("[Rr]eal pairs?", "a word and one of its contexts, as they occur in the text."),
    "negative": ("[Nn]egatives?", "an invented pair of a word and a context drawn at random."),
    "SGNS": ("SGNS", "skip-gram with negative sampling, the usual way to train word2vec."),
    "cosine": ("[Cc]osines?", "how alike two vectors' directions are, from −1 to 1."),
    "sigmoid": ("[Ss]igmoid", "σ(θ) = 1 / (1 + exp(−θ)), which turns any number into a share."),
    "cell": (
        "[Cc]ells?",
        "one place in a matrix. Here its row is a word and its column a context.",
    ),
    "response": (
        "[Rr]esponses?",
        "the share of a cell's trials that were real pairs, n / (n + m).",
    ),
    "weight": ("[Ww]eights?", "how much a cell counts in the fit. For SGNS it is n + m."),
    "loss": ("[Ll]oss(?:es)?", "a number for how badly a model fits. Training lowers it."),
    "log odds": ("[Ll]og odds", "log(p / (1 − p)) for a share p. The sigmoid turns it back."),
    "PMI": (
        "PMIα?",
        "pointwise mutual information, the log of how many times more often two words meet than "
        "they would by chance. PMIα measures chance with smoothed noise.",
    ),
    "ridge": (
        "[Rr]idge",
        "a penalty, λ/2 times each vector's squared length, that keeps it short.",
    ),
    "residual": ("[Rr]esiduals?", "what the fit misses: the observed value less the fitted one."),
    "gradient": ("[Gg]radient", "the direction in which the loss rises most steeply."),
    "dimension": ("[Dd]imensions?", "how many numbers each vector has."),
    "PCA": ("PCAs?", "principal component analysis, which rebuilds a matrix from short vectors."),
    "SVD": ("SVD", "singular value decomposition, which gives the best least-squares rebuilding."),
    "SPPMI": ("SPPMI", "shifted positive PMI, which is PMI − log k with all below 0 raised to 0."),
    "GloVe": ("GloVe", "a method that fits the log counts of seen pairs by least squares."),
    "SGNS-LS": ("SGNS-LS", "SGNS's responses and weights, fitted by least squares."),
    "objective": ("[Oo]bjectives?", "what a method tries to make best. Its negative is the loss."),
    "token": ("[Tt]okens?", "one occurrence of a word in a text."),
    "noise": ("[Nn]oise", "the random contexts from which negatives are drawn, with chances P(c)."),
    "smoothing": ("[Ss]moothing", "the power α in P(c) ∝ n_c^α. Below 1 it favours rare words."),
    "subsampling": (
        "[Ss]ubsampling|[Tt]hinning",
        "dropping some tokens of very common words at random before the pairs are counted.",
    ),
    "deviance": (
        "[Dd]eviance",
        "how far a loss is above that of a perfect fit. The share explained is 0 for a model in "
        "which no word prefers any context, and 1 for a perfect fit.",
    ),
    "null model": ("[Nn]ull model", "the model in which no word prefers any context."),
    "UMAP": (
        "UMAP",
        "a way to draw long vectors on a flat map, so that near neighbours stay near. Long "
        "distances on it mean little.",
    ),
}
# Where a table is shown, these must hold for it and for the lesson's sentences alike.
_OF_ANY_PAIRS = {
    "cell": "one place in a matrix, where a row and a column meet.",
    "real pair": "a row and a column, as they occur together in the data.",
    "negative": "an invented pair of a row and a column drawn at random.",
    "noise": "the random columns from which negatives are drawn, with chances P(c).",
}
# By their names in `mathml.TERMS`.
SYMBOLS = {
    "k": "k: how many negatives are drawn for each real pair.",
    "n_wc": "n: how many real pairs a cell has.",
    "m_wc": "m: how many negatives a cell gets on average, which is k n_w P(c).",
    "n_w": "n_w: how many real pairs the word has in all.",
    "noise": "P(c): the chance that a negative has the context c.",
    "x": "x: the response, n / (n + m).",
    "weight": "The weight: a cell's number of trials, n + m.",
    "theta": "θ: a word's vector times a context's, which is the cell's fitted log odds.",
    "sigma": "σ: the sigmoid, 1 / (1 + exp(−θ)).",
    "lambda": "λ: the strength of the ridge.",
    "v_w": "v_w: the vector of the word w.",
    "v_c": "v_c: the vector of the context c.",
}


def glossary(names: Names = TEXT_NAMES) -> Data:
    """What `js/terms.js` is sent."""
    own = {} if names == TEXT_NAMES else _OF_ANY_PAIRS
    terms = [
        {"name": name, "pattern": found, "meaning": own.get(name, is_)}
        for name, (found, is_) in TERMS.items()
    ]
    return {"terms": terms, "symbols": SYMBOLS}


def terms_in(text: str) -> list[str]:
    """The terms that prose uses. Words between quotation marks are the text's own."""
    own = re.sub("“[^”]*”", "", text)
    return [
        t for t, (found, _) in TERMS.items() if re.search(rf"(?<![\w-])({found})(?![\w-])", own)
    ]
