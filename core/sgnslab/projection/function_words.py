"""Words that say little about a topic. They stay in every model and map, but are named last."""

from functools import lru_cache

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
FUNCTION_WORDS = frozenset(_ENGLISH.split())


@lru_cache(maxsize=8192)
def is_uninformative(word: str) -> bool:
    """Whether this is an English function word or contraction, a lone ASCII letter or a number."""
    stem = word.lower().replace("’", "'").removesuffix("n't").partition("'")[0]
    lone_letter = len(word) == 1 and word.isascii()
    return stem in FUNCTION_WORDS or lone_letter or not any(map(str.isalpha, word))
