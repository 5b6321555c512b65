"""The manual's pages, read as Markdown: their examples, links and headings."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES += [ROOT / "notebooks/README.md", ROOT / "sample_corpora/README.md"]
RESULT = "# → "  # begins a comment that lists what its line gives


@dataclass(frozen=True)
class Example:
    """A block of Python, or one shell command."""

    language: str
    code: str
    line: int


def _blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    """Fenced code, and any command within a sentence that begins with `uv run`, in order."""
    for block in _blocks(page):
        for span in block.children or ():
            if span.type == "code_inline" and span.content.startswith("uv run "):
                yield Example("sh", span.content, block.map[0] + 1)
        if block.type not in ("fence", "code_block"):
            continue
        first = block.map[0] + 2
        assert block.info in ("python", "sh", "text"), f"{page}:{first}: is it python, sh or text?"
        if block.info == "python":
            yield Example("python", block.content, first)
        elif block.info == "sh":
            for line, command in enumerate(block.content.replace("\\\n", " ").splitlines(), first):
                if command.strip() and not command.startswith("#"):
                    yield Example("sh", command, line)


def links(page):
    for block in _blocks(page):
        for span in block.children or ():
            if span.type in ("link_open", "image"):
                yield span.attrs.get("href") or span.attrs["src"]


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    blocks = _blocks(page)
    titles = [blocks[i + 1].content for i, b in enumerate(blocks) if b.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def check_result(line, shown):
    """Each word that the line's comment lists is in `shown`, and each decimal once rounded."""
    found = re.findall(r"-?\d+\.\d+(?:e[-+]\d+)?|\w+", shown)
    numbers = [float(item) for item in found if "." in item]
    for stated in re.findall(r"-?\d+\.\d+|\w+", line.partition(RESULT)[2]):
        digits = len(stated.partition(".")[2])
        given = [f"{number:.{digits}f}" for number in numbers] if digits else found
        assert stated in given, f"{line}\ngave no {stated}:\n{shown}"
