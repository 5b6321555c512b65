"""Messages that know which parameters they name, so that a front end can use its own names."""

from collections.abc import Callable

Piece = tuple[str, ...]  # text, a parameter's name, text, and so on by turns


class Message(str):
    """Text for a Python user. `+` and `str` keep its parameters, and an f-string loses them."""

    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        return self  # so `str(error)` is still a Message

    def __add__(self, other: str) -> "Message":
        return _joined(*_pieces(self), *_pieces(other))

    def __radd__(self, other: str) -> "Message":
        return _joined(*_pieces(other), *_pieces(self))


def naming(text: str) -> Message:
    """Text with each parameter in backticks. A user's own words are added to it with `+`."""
    return _joined(tuple(text.split("`")))


def reworded(message: object, name_of: Callable[[str], str | None], otherwise: str = "") -> str:
    """A message, error or warning in a front end's names.

    Advice about a parameter for which `name_of` gives None is replaced by `otherwise`.
    """
    said = []
    for piece in _pieces(str(message)):
        parts = [name_of(part) if i % 2 else part for i, part in enumerate(piece)]
        said.append(otherwise if None in parts else "".join(map(str, parts)))
    return "".join(said)


def _pieces(text: str) -> tuple[Piece, ...]:
    return text.pieces if isinstance(text, Message) else ((text,),)


def _joined(*pieces: Piece) -> Message:
    message = Message("".join(map("".join, pieces)))
    message.pieces = pieces
    return message
