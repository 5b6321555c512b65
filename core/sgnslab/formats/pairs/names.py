"""What people call the columns of a table of pairs."""

import re

COUNTS = {"count", "counts", "n", "freq", "frequency", "times", "plays", "total", "weight", "value"}
BASKETS = {"basket", "order", "transaction", "invoice", "receipt", "cart", "session", "playlist"}
NODES = {"source", "target", "from", "to", "src", "dst", "node", "fromnode", "tonode"}
ROWS = {"user", "customer", "origin", "row", "word", "term"}
COLUMNS = {"item", "product", "movie", "destination", "column", "context"}
TIMES = {"time", "timestamp", "date", "year"}


def stem(name: str) -> str:
    """A name without what only says that it is an id: "user" for "User ID" or "user_2"."""
    return re.sub(r"(?<=\w\w)[\W_]*(id|no|number|name|\d+)$", "", name.strip().lower())


def is_usual(name: str) -> bool:
    """Whether a cell is a usual name. One such as user7 is as likely to be a label."""
    return not name.strip()[-1:].isdigit() and any(
        stem(name) in names for names in (COUNTS, BASKETS, NODES, ROWS, COLUMNS)
    )
