"""The largest vocabulary and vectors that are attempted. Each is checked before memory is spent."""

from sgnslab.errors import InputError

MAX_WORDS = 2_000_000
MAX_DIM = 4096
MAX_READ_NUMBERS = 300_000_000  # words × dimensions: 1.2 GB of float32
MAX_FIT_NUMBERS = 100_000_000  # fewer, because a solver holds several copies of both tables


def check_words(words: int, remedy: str) -> None:
    """Refuse a vocabulary past the limit."""
    if words > MAX_WORDS:
        raise InputError(f"{words:,} words are above the limit of {MAX_WORDS:,}. " + remedy)


def check_dimension(dim: int) -> None:
    """Refuse vectors that are longer than the limit."""
    if dim > MAX_DIM:
        raise InputError(
            f"{dim:,} dimensions are above the limit of {MAX_DIM:,}. Use fewer dimensions."
        )


def check_vectors(words: int, dim: int, most: int, remedy: str) -> None:
    """Refuse a table of vectors that is too wide, too long, or holds more than `most` numbers."""
    check_dimension(dim)
    check_words(words, remedy)
    if words * dim > most:
        raise InputError(
            f"{words:,} words in {dim:,} dimensions are above the limit of {most:,} numbers, "
            f"which is {most // dim:,} such words. " + remedy
        )
