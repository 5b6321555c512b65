"""TeX as MathML, which browsers draw by themselves."""

import re
from functools import lru_cache

from latex2mathml.converter import convert

# Each symbol that can be pointed at, and its name in `wording.py`.
TERMS = {
    "n_{wc}": "n_wc",
    "m_{wc}": "m_wc",
    "n_w": "n_w",
    "P(c)": "noise",
    "x_{wc}": "x",
    r"\text{weight}_{wc}": "weight",
    r"\theta_{wc}": "theta",
    r"\sigma": "sigma",
    r"\theta": "theta",
    r"\lambda": "lambda",
    "v_w": "v_w",
    "v_c": "v_c",
    "<k>": "k",
}
_TERM = re.compile("|".join(map(re.escape, TERMS)))


@lru_cache(maxsize=1024)
def mathml(tex: str) -> str:
    """Never give this users' words: the result is markup. The browser writes k in place of <k>."""

    def marked(term: re.Match[str]) -> str:
        return rf"{{\class{{sl-term-{TERMS[term[0]]}}}{{{term[0].replace('<k>', '0')}}}}}"

    # The page's font is no mathematics font: it would set θ as ϑ, and no space after a log.
    tex = re.sub(r"\\log(?!\s*[(\[\\]?[(\[,])", r"\\log\\,", tex)
    # A bracket would otherwise grow to the height of the whole formula.
    markup = re.sub(
        r"<mi>(?=[a-z]{2}|&#x003B8;)", '<mi mathvariant="normal">', convert(_TERM.sub(marked, tex))
    )
    return markup.replace('stretchy="true"', 'stretchy="false"')
