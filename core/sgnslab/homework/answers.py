"""Finding a student's written answer, wherever near the question it was typed."""

import ast
import re
import warnings

Cell = tuple[str, str]  # its type and its text

_QUESTION = re.compile(r"\*\*\d+\.\d Interpret\.\*\*(.*?in\s+the\s+next\s+cell\.)?", re.S)
_PROMPT = re.compile(r"[*_]*Your answer[*_]*:[*_]*\s*(…|\.\.\.)?")
_EXERCISE = re.compile(r"\*\*\d+\.\d (Pencil and paper|Code)")


def written_answer(cells: list[Cell]) -> str | None:
    """All prose after the last exercise but the question and prompt. None if nothing was asked."""
    asking = [
        i for i, (_, text) in enumerate(cells) if _QUESTION.search(text) or _PROMPT.search(text)
    ]
    asked = asking[0] if asking else len(cells)
    checks = [i for i, cell in enumerate(cells[:asked]) if _is_check(cell)]
    start = checks[-1] + 1 if checks else asked
    prose = [text for kind, text in cells[start:] if kind != "code" or _is_prose(text)]
    # With no prose, the answer may be in code, such as print("Because ...").
    code = [cell[1] for cell in cells[asked:] if cell[0] == "code" and not _is_check(cell)]
    return _typed(prose) or _typed(code) or ("" if asking else None)


def _typed(texts: list[str]) -> str:
    own = (_PROMPT.sub("", _QUESTION.sub("", text)) for text in texts if not _EXERCISE.match(text))
    return "\n\n".join(filter(None, (text.strip("… \n") for text in own)))


def _is_check(cell: Cell) -> bool:
    return cell[0] == "code" and "check(" in cell[1]


def _is_prose(source: str) -> bool:
    """A new cell is a code cell, so answers come as comments, as strings, or as bare sentences."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body
    except Exception:  # the parser raises several kinds
        return not re.search(r"(?m)^\s*[%!]", source)
    return all(isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant) for each in body)
