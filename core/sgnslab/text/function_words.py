"""Words that say little about a topic. They stay in every model and map, but are named last."""

from collections.abc import Callable, Sequence
from functools import cache

from stop_words import AVAILABLE_LANGUAGES, get_stop_words

LANGUAGES = tuple(sorted(AVAILABLE_LANGUAGES))
TELLING = 50  # the commonest words, which tell a text's language

_ENGLISH = """
a about above after again against all almost along already also although always am among an and
another any are around as at be because been before being below between both but by can cannot
could did do does done down during each either even ever every few for from further had has have
having he her here him his how however i if in into is it its itself just let made make many may me
might more most much must my neither no nor not now of off on once one only onto or other others
our ours ourselves out over own rather same shall she should since so some still such than that the
their them themselves then there thereby therefore thereof these they this those though through
thus to too toward under until up upon us very was we well were what when where whether which while
who whom whose why will with within without would yet you your
"""


@cache
def function_words(language: str) -> frozenset[str]:
    """The package's English list holds words such as "world", so English has a list of its own."""
    return frozenset(_ENGLISH.split() if language == "english" else get_stop_words(language))


def language_of(words: Sequence[str]) -> str:
    """The language whose list holds most of these words, commonest first. In doubt, English."""
    first = {word.lower() for word in words[:TELLING]}

    def share(language: str) -> float:
        return len(first & function_words(language)) / max(len(first), 1)

    if share("english") > 0.5:  # which saves reading every list
        return "english"
    best = max(["english", *LANGUAGES], key=share)
    return best if share(best) >= 0.2 else "english"


def uninformative_among(words: Sequence[str]) -> Callable[[str], bool]:
    """A test for function words of this vocabulary's language, lone ASCII letters and numbers."""
    listed = function_words(language_of(words))

    def is_uninformative(word: str) -> bool:
        stem = word.lower().replace("’", "'").removesuffix("n't").partition("'")[0]
        lone_letter = len(word) == 1 and word.isascii()
        return stem in listed or lone_letter or not any(map(str.isalpha, word))

    return is_uninformative
