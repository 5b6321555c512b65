"""The app shows the library's errors and warnings in terms of its own controls."""

import ast
import re
from pathlib import Path

import pytest

import sgnslab as sl
import sgnslab_explorer
from pages import run_page
from sgnslab_explorer.app import messages
from sgnslab_explorer.app.messages import in_app_words

LIBRARY, APP = Path(sl.__file__).parent, Path(sgnslab_explorer.__file__).parent
ARGUMENT = re.compile(
    r"[a-z]_[a-z]|\w=|\bin options\b|\b(dim|tol)\b|\b[Ss]et (encoding|sheet)|\b[Ll]eave \w+ out"
)
# Messages about a call that only Python can make, by some of their words.
PYTHON_ONLY = re.compile(
    r"from_texts|from_tokens|read_corpus|load_model|fit_documents|align_to|n_components"
    r"|vocabulary=|vectors=|max_iter|max_unpacked|Leave bins out|main_effects"
    r"|vocabulary is empty|project\(|loss_curves|gensim model|X holds|start has another"
)


def sentences(path):
    """A module's strings that end as sentences do, with 1 for each value. Not its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    skipped |= {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in nodes:
        if isinstance(node, ast.JoinedStr | ast.Constant) and node not in skipped:
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = "".join(str(p.value) if isinstance(p, ast.Constant) else "1" for p in parts)
            if re.search(r"\w \w.*[.?]1?$", text):
                yield text


def library_messages():
    paths = (path for path in LIBRARY.rglob("*.py") if not {"lesson", "views"} & {*path.parts})
    return [text for path in paths for text in sentences(path) if not PYTHON_ONLY.search(text)]


def test_no_message_of_the_library_names_an_argument_in_the_app():
    found = library_messages()
    assert sum(bool(ARGUMENT.search(text)) for text in found) > 15
    found = [text for text in found if "not a condition" not in text]  # year=1933.. is typed so
    assert [text for text in map(in_app_words, found) if ARGUMENT.search(text)] == []


def test_every_phrase_is_in_use_and_names_a_control_that_exists():
    library = "\n".join(library_messages())
    assert [pattern for pattern in messages.PHRASES if not re.search(pattern, library)] == []
    app = "".join(p.read_text(encoding="utf-8") for p in APP.rglob("*.py") if p.stem != "messages")
    labels = re.findall("“(.*?)”", " ".join(messages.PHRASES.values()))
    assert [label for label in labels if not re.search(rf'"\**{label}\**"', app)] == []


@pytest.mark.parametrize("word", ["max_vocab", "it's min_count", "'dim=3' \"text_column\"", "\\"])
def test_a_users_own_word_stays_as_it_is(tiny_model, word):
    with pytest.raises(sl.InputError) as error:
        tiny_model.neighbors(word)
    said = in_app_words(error.value)
    assert said.startswith(f"{word!r} is not in the vocabulary")
    assert said.endswith("a larger “Most words” or a smaller “Least count of a word”.")


def test_a_page_names_the_control():
    page = run_page("Explore", min_count="99")
    for alert in page.error[0], page.warning[0]:
        assert "Least count of a word" in alert.value and "min" not in alert.value


def test_no_page_draws_an_error_in_the_librarys_words():
    sources = {path.name: path.read_text(encoding="utf-8") for path in APP.rglob("*.py")}
    raw = re.compile(r"markdown_text\((str\(error\)|warning|problem)\)")
    assert [name for name, source in sources.items() if raw.search(source)] == []


@pytest.mark.parametrize("title", ["Explore", "Fit", "Map"])
def test_a_fit_worse_than_the_null_model_warns_the_visitor(visit, title):
    page = visit(f"{title.lower().replace('explore', '')}?corpus=tiny&ridge=100&map=pca")
    alert = page.get_by_test_id("stAlert").first.inner_text()
    assert "worse than the null model" in alert and "ridge of 100" in alert
    assert page.get_by_text("converged").count() == 0


def test_a_poor_fit_in_a_job_raises_no_python_warning(recwarn):
    page = run_page("Fit", k="5", ridge="99")
    assert any("worse than the null model" in text.value for text in page.markdown)
    assert not any("null model" in str(warning.message) for warning in recwarn)
