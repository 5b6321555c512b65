"""A site's own sentences. The browser fills in each {name}."""

from sgnslab.views import playgrounds, wording

PAGES = {"explore": "Explore", "learn": "Learn", "playground": "Playground", "map": "Map"}
WORDS = {
    "claim": wording.CLAIM,
    "opening": wording.OPENING,
    "rival": "For comparison, this is {title}. {summary}",
    "playground": playgrounds.INVITATION,
    "objective": "Objective",
    "own_words": "Your own words",
    "own_words_hint": "Type some, and press Enter",
    "find": "Find a word",
    "analogy": "Analogy",
    "analogy_hint": "a b c: a is to b as c is to …",
    "nearest": "Nearest to “{a}”",
    "answers": "“{a}” is to “{b}” as “{c}” is to",
    "map_title": "4 · Word vectors",
    "preview": "Preview, from stored fits",
    "stored_at": " Neighbours are from the stored fit at k = {k}.",
    "marked_hint": " The numbers under the slider are those with a stored fit.",
    "loading": "Loading…",
    "poor": "This fit is worse than the null model, so its vectors mean little.",
    "not_loaded": (
        "A part of this site could not be loaded. Check the connection, and reload the page."
    ),
    "not_valid": "The link's {name}={text} is not on this site, so {shown} is shown.",
    "not_chosen": "The heatmaps of this site have {n} words, and lack {words}.",
    "not_searched": "This site has vectors for {n} words, and none for {words}.",
    "no_vector": "“{a}” has a zero vector in this fit, so no word is nearer to it than another.",
    "count_word": "Type one word.",
    "count_analogy": "Type three words, a b c, for “a is to b as c is to …”.",
    "present": "Present…",
    "talk_": "From here",
    "talk_class": "The 50-minute class",
    "talk_demo": "The 5-minute demo",
    "talk_own": "This site's own talk",
    "exit": "Exit",
    "theme": "Light / dark",
}
