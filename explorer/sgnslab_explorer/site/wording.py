"""A site's own sentences. The browser fills in each {name}."""

from sgnslab.views import playgrounds, wording
from sgnslab.views.nouns import Names, renamed

PAGES = {"explore": "Explore", "learn": "Learn", "playground": "Playground", "map": "Map"}
WORDS = {
    "claim": wording.CLAIM,
    "rival": "For comparison, this is {title}. {summary}",
    "color": "Colour by",
    "objective": "Objective",
    "own_words": "Your own words",
    "own_words_hint": "Type some, and press Enter",
    "preview": "Preview, from stored fits",
    "stored_at": "These are from the stored fit at k = {k}.",
    "fitting": "Loading…",
    "mapping": "Loading…",
    "marked_hint": " The numbers under the slider are those with a stored fit.",
    "not_loaded": "A part of this site could not be loaded. Check the connection, and try again.",
    "not_valid": "The link's {name}={text} is not on this site, so {shown} is shown.",
    "usual": "the usual view",
    "invitation_for_k": "Drag k. Point at a cell or a symbol, or click a cell.",
    "not_chosen": "The heatmaps of this site have {n} words, and lack {words}.",
    "no_column": "The heatmaps of this site have {n} contexts, and lack {words}.",
    "not_searched": "This site has vectors for {n} words, and none for {words}.",
    "no_vector": "“{a}” has a zero vector in this fit, so no word is nearer to it than another.",
    "present": "Present…",
    "exit": "Exit",
    "theme": "Light / dark",
}


def words(names: Names) -> dict[str, str]:
    """The views' sentences and the site's. The playground has words, whatever the site shows."""
    own = {key: renamed(sentence, names) for key, sentence in WORDS.items()}
    return (
        wording.words(names)
        | own
        | {"opening": wording.opening(names), "playground": playgrounds.INVITATION}
    )
