"""Sentences about words and contexts, reworded in a table's own column names."""

import re

from sgnslab.text.vocabulary import TEXT_NAMES

Names = tuple[str, str]  # what a row and a column are called

# What is in braces is filled in later, and what is in quotation marks is the user's own.
_NOUN = re.compile(r"\{\w+\}|“[^”]*”|\b([Aa] )?([Ww]ord|[Cc]ontext)(s?)\b")


def renamed(sentence: str, names: Names) -> str:
    """With names ("origin", "destination"), "a word's contexts" is "an origin's destinations"."""

    def noun(found: re.Match[str]) -> str:
        article, old, is_plural = found.groups()
        if not old:
            return found[0]
        name = names[TEXT_NAMES.index(old.lower())].replace("{", "(").replace("}", ")")
        name = plural(name) if is_plural else name
        if article:
            begins_with_vowel = re.match("(?i)[aeio]|u(?!.[aeiou]|rl)", name)
            return f"{article[0]}{'n' * bool(begins_with_vowel)} {name}"
        return name[:1].upper() + name[1:] if old.istitle() else name

    return _NOUN.sub(noun, sentence)


def plural(name: str) -> str:
    """By the regular rules of English. A name that is plural already stays as it is."""
    if re.search("(ss|us|x|z|ch|sh)$", name):
        return name + "es"
    if re.search("[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name if name.lower().endswith("s") else name + "s"
