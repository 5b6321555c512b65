"""The app shows the library's errors and warnings in terms of its own controls."""

import ast
import re
from pathlib import Path

import pytest
import typer

import sgnslab as sl
import sgnslab_explorer
from pages import run_page
from sgnslab._messages import naming
from sgnslab_explorer import cli
from sgnslab_explorer.app import messages
from sgnslab_explorer.app.messages import in_app_words
from sgnslab_explorer.cli.flags import flag_of
from sgnslab_explorer.cli.status import say

LIBRARY, APP = Path(sl.__file__).parent, Path(sgnslab_explorer.__file__).parent
ARGUMENT = re.compile(
    r"[a-z]_[a-z]|\w=|\bin options\b|\b(dim|tol)\b|\b[Ss]et (encoding|sheet)|\b[Ll]eave \w+ out"
)
MARKED = re.compile(r"`(\w+)`")
# Messages about a call that only Python can make, by some of their words.
PYTHON_ONLY = re.compile(
    r"from_texts|from_tokens|read_corpus|load_model|fit_documents|align_to|n_components"
    r"|vocabulary=|vectors=|max_iter|max_unpacked|Leave bins out|main_effects"
    r"|vocabulary is empty|project\(|loss_curves|gensim model|X holds|start has another|binary out"
    r"|load_documents|principal_components|these cells have"
    r"|from_matrix|set_index|cross_validate"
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
            if re.search(r"\w `?\w.*[.?]1?$", text):
                yield text


def library_sentences():
    paths = (path for path in LIBRARY.rglob("*.py") if not {"views", "homework"} & {*path.parts})
    return [text for path in paths for text in sentences(path) if not PYTHON_ONLY.search(text)]


def named_parameters():
    sources = "".join(path.read_text(encoding="utf-8") for path in LIBRARY.rglob("*.py"))
    marked = re.findall(r'naming\(\s*f?"(.*)"', sources)
    return {name for text in marked + library_sentences() for name in re.findall(MARKED, text)}


def test_no_message_of_the_library_names_an_argument_without_marking_it():
    found = [text for text in library_sentences() if "not a condition" not in text]  # year=1933..
    assert sum(bool(MARKED.search(text)) for text in found) > 15
    assert [text for text in found if ARGUMENT.search(MARKED.sub("…", text))] == []


def test_every_named_parameter_has_a_control_or_is_a_solvers_own():
    never_set = {"cluster", "dims"}  # by a page that could show their messages
    assert named_parameters() == {*messages.CONTROLS, *never_set, "options", "max_steps", "tol"}
    app = "".join(p.read_text(encoding="utf-8") for p in APP.rglob("*.py") if p.stem != "messages")
    labels = messages.CONTROLS.values()
    assert [label for label in labels if not re.search(rf'"\**{label}\**"', app)] == []


def test_every_named_parameter_has_a_flag():
    commands = typer.main.get_command(cli.app).commands.values()
    flags = {flag for command in commands for each in command.params for flag in each.opts}
    assert {flag_of(name).split()[0] for name in named_parameters()} <= flags


def test_each_front_end_has_its_own_names(capsys):
    message = "It stopped. " + naming("Raise `max_steps`.") + naming(" Lower `dim`.")
    assert message == "It stopped. Raise max_steps. Lower dim."
    assert in_app_words(message) == "It stopped. Choose another “Solver”. Lower “Dimension”."
    say(message)
    assert capsys.readouterr().err == "sgnslab: It stopped. Raise --max-steps. Lower --dim.\n"


@pytest.mark.parametrize(
    "word", ["max_vocab", "`dim`", "it's min_count", "'dim=3' \"text_column\"", "\\"]
)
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
    alert = page.locator("[data-testid=stAlert], .sl-notice:not(:empty)").first.inner_text()
    assert "worse than the null model" in alert and "ridge of 100" in alert
    assert page.get_by_text("converged").count() == 0


def test_a_poor_fit_in_a_job_raises_no_python_warning(recwarn):
    page = run_page("Fit", k="5", ridge="99")
    assert any("worse than the null model" in text.value for text in page.markdown)
    assert not any("null model" in str(warning.message) for warning in recwarn)
