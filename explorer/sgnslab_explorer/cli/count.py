"""`sgnslab count`."""

from typing import Annotated, Any

from typer import Option

from sgnslab_explorer.cli.fitting import count_corpus
from sgnslab_explorer.cli.flags import with_flags_of


@with_flags_of(count_corpus)
def count(
    top: Annotated[int, Option("-n", "--top", help="How many pairs to list.")] = 10,
    **flags: Any,
) -> None:
    """Show the size of a corpus or table, and its most frequent pairs.

    Each pair has its count n, its weight n + k n_w P(c), and its response x = n / weight.
    """
    import numpy as np

    from sgnslab._checks import whole_number

    top = whole_number("--top", top, least=0)
    cells = count_corpus(**flags)
    counts = cells.counts
    if counts.is_table:
        for name, size in zip(counts.names, counts.shape, strict=True):
            print(f"{name}\t{size}")
    else:
        print(f"documents\t{len(counts.corpus)}\ntokens\t{counts.corpus.n_tokens}")
        print(f"vocabulary\t{len(counts.words)}")
    print(f"pairs\t{counts.total:.10g}\n")
    print(*counts.names, "count", "x", "weight", sep="\t")
    seen = counts.matrix.tocoo()
    for i in np.argsort(-seen.data, kind="stable")[:top]:
        word, context = counts.words[seen.row[i]], counts.contexts[seen.col[i]]
        x, weight = (
            table([word], [context]).iat[0, 0] for table in (cells.responses, cells.weights)
        )
        print(f"{word}\t{context}\t{seen.data[i]:.2f}\t{x:.4f}\t{weight:.2f}")
