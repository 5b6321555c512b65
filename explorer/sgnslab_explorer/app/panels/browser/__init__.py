"""The scripts, style sheets and logo that the app sends to the browser."""

from importlib.resources import files


def source(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
