"""No command replaces an input or writes inside an input folder."""

import inspect
import os
import re
from pathlib import Path
from typing import get_args

import pytest

from sgnslab_explorer.cli import COMMANDS, app


def parameters(name):
    return inspect.signature(COMMANDS[name]).parameters


def names_a_file(parameter):
    """Judged by what the help says, and so not as the rule judges it."""
    kind, flag = get_args(parameter.annotation)
    said = re.search(r"(?i)corpus$|\bfile\b|\bpath\b|\bfolder\b", f"{flag.help} {flag.metavar}")
    is_text = "str" in str(kind) and parameter.name != "document"
    return "Path" in str(kind) or parameter.name == "corpus" or (is_text and bool(said))


def arguments(name, **given):
    """A command's arguments, with a harmless value for each other one that it requires."""
    line = []
    for key, parameter in parameters(name).items():
        if key in given or parameter.default is parameter.empty:
            is_option = "Option" in type(get_args(parameter.annotation)[1]).__name__
            line += ["--" + key.replace("_", "-")] * is_option + [given.get(key, "tiny")]
    return line


READ = [
    (name, key)
    for name in COMMANDS
    for key, parameter in parameters(name).items()
    if key != "output" and names_a_file(parameter)
]
READ_BY_WRITERS = [(name, key) for name, key in READ if "output" in parameters(name)]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "corp" / "sub").mkdir(parents=True)
    for name in "in.txt", "corp/d1.txt", "corp/sub/d2.txt":
        (tmp_path / name).write_text("the cat sat on a mat")


@pytest.fixture
def refusal(command, tmp_path):
    """The one line with which a command is refused, having changed nothing."""

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def run(*line):
        before = contents()
        status, out, error = command(*line)
        assert (status, out, error.count("\n")) == (2, "", 1)
        assert contents() == before
        return error

    return run


def test_every_command_is_under_the_rule():
    assert [each.callback.__wrapped__ for each in app.registered_commands] == [*COMMANDS.values()]
    assert {("mark", "folder"), ("publish", "talk"), ("word", "stop_words")} < {*READ_BY_WRITERS}


@pytest.mark.parametrize(("name", "key"), READ)
def test_every_file_is_declared_so_that_the_rule_sees_it(name, key):
    kind, flag = get_args(parameters(name)[key].annotation)
    assert "Path" in str(kind) or re.search("CORPUS|FILE", flag.metavar)
    assert not re.search("to write|to put|to save", flag.help), "Name this parameter `output`."


@pytest.mark.parametrize(("name", "key"), READ_BY_WRITERS)
def test_no_input_of_any_command_is_replaced(refusal, name, key):
    for source, output in ("in.txt", "in.txt"), ("~/in.txt", "corp/../in.txt"):
        assert "also an input" in refusal(name, *arguments(name, output=output, **{key: source}))


@pytest.mark.parametrize(("name", "key"), [x for x in READ_BY_WRITERS if x[1] != "stop_words"])
def test_no_command_writes_in_an_input_folder(refusal, name, key):
    for output in "corp/new.csv", "~/corp/sub/d2.txt":
        assert "inside the input" in refusal(name, *arguments(name, output=output, **{key: "corp"}))


@pytest.mark.parametrize("key", [key for name, key in READ if name == "publish"])
def test_an_output_folder_holds_no_input(refusal, key):
    line = arguments("publish", output="corp", **{key: "corp/sub/d2.txt"})
    assert "holds the input" in refusal("publish", *line)


@pytest.mark.parametrize(
    ("make", "link", "target", "line"),
    [
        (os.symlink, "link", "in.txt", "in.txt -o link"),
        (os.symlink, "link", "in.txt", "link -o in.txt"),
        (os.symlink, "link", "corp", "corp -o link/new"),
        (os.symlink, "link", "corp", "link -o corp/new"),
        (os.symlink, "link", "corp/new", "corp -o link"),
        (os.symlink, "corp/link.txt", "in.txt", "corp -o in.txt"),
        (os.symlink, "corp/link.txt", "new", "corp -o corp/link.txt"),
        (os.link, "link", "in.txt", "in.txt -o link"),
        (os.link, "link", "corp/sub/d2.txt", "corp -o link"),
    ],
)
def test_links_are_seen_through(refusal, tmp_path, make, link, target, line):
    if make is os.symlink and os.name == "nt":
        pytest.skip("Windows lets only administrators make symbolic links")
    make(tmp_path / target, tmp_path / link)
    assert re.search("also an input|inside the input", refusal(f"train {line}"))


@pytest.mark.parametrize("line", ["in.txt -o IN.TXT", "CORP -o corp/new", "corp -o Corp/D1.txt"])
def test_letter_case_hides_no_input(command, refusal, tmp_path, line):
    if (tmp_path / "IN.TXT").exists():
        assert re.search("also an input|inside the input", refusal(f"train {line}"))
    else:  # names on this drive heed case, so these are other files
        assert not re.search("also an input|inside the input", command(f"train {line}")[2])


def test_a_companion_file_replaces_no_input(command, refusal, tiny_model):
    tiny_model.to_word2vec("v_metadata.tsv")
    assert "'v_metadata.tsv' is also" in refusal("export v_metadata.tsv v.tsv --format projector")
    assert command("export v_metadata.tsv v.tsv")[0] == 0


@pytest.mark.parametrize(
    ("folder", "line"),
    [
        ("tiny", "tiny -o tiny/m.npz"),
        ("english", "tiny --stop-words english -o english/m.npz"),
        ("cat", "in.txt --keep cat -o cat/m.npz"),
        ("corpus", "corp -o corpus/m.npz"),
        ("out", "corp -o corp/../out/m.npz"),
        ("out", "~/in.txt --vocabulary ~/corp/d1.txt -o ~/out/m.npz"),
    ],
)
def test_an_output_that_only_looks_like_an_input_is_written(command, folder, line):
    Path(folder).mkdir()
    assert command(f"train {line} --objective svd --dim 2 --k 1")[0] == 0
    assert [path.name for path in Path(folder).iterdir()] == ["m.npz"]


def test_a_drive_that_numbers_no_file_still_tells_files_apart(command, monkeypatch, tiny_model):
    def unnumbered(path, **options):
        mode, _, *rest = os.stat(path, **options)  # noqa: PTH116
        return os.stat_result([mode, 0, *rest])

    tiny_model.save("m.npz")
    monkeypatch.setattr(Path, "stat", unnumbered)
    assert [command(f"export m.npz {output}")[0] for output in ("in.txt", "m.npz")] == [0, 2]
