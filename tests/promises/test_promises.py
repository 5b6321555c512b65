"""The names, flags and links that the manual has shown keep working, and every saved model opens.

Each folder here was written by `surface.py` under that release. What CHANGELOG.md withdraws is
taken out of it.
"""

import json
import pkgutil
from pathlib import Path

import pytest

import sgnslab as sl
from promises import surface
from sgnslab_explorer.app.state.settings import Settings


def releases_with(part):
    folders = sorted(path.parent for path in Path(__file__).parent.glob(f"*/{part}.json"))
    assert folders
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


def recorded(release, part):
    return json.loads((release / f"{part}.json").read_text(encoding="utf-8"))


def check_parameters(path, then, now):
    """Old parameters keep their kind, default and position. New ones are optional."""
    if "PCA" in path:  # CHANGELOG.md has the upgrade step
        then = [[*p[:2], "None"] if p[0] == "ridge" else p for p in then]
    by_position = [[p for p in each if p[1].startswith("POSITIONAL")] for each in (then, now)]
    assert by_position[1][: len(by_position[0])] == by_position[0], path
    assert [p for p in then if p not in now] == [], path
    added = [p for p in now if p not in then and not p[1].startswith("VAR_")]
    assert [p for p in added if p[2] == surface.REQUIRED] == [], path


@releases_with("names")
def test_every_name_takes_the_arguments_that_it_took(release):
    for path, then in recorded(release, "names").items():
        owner, _, member = path.rpartition(".")
        if ":" in owner:
            cls = pkgutil.resolve_name(owner)
            assert member in surface.members(cls), path
            now = surface.describe(getattr(cls, member, None))
        else:
            now = surface.describe(pkgutil.resolve_name(path))
        if then is None:
            assert now is None, path
        elif "keys" in then:
            assert set(then["keys"]) <= set(now["keys"]), path
        else:
            check_parameters(path, then["parameters"], now["parameters"])


@releases_with("commands")
def test_every_command_takes_the_flags_that_it_took(release):
    commands = surface.commands()
    for command, flags in recorded(release, "commands").items():
        assert {flag: commands[command].get(flag) for flag in flags} == flags, command
        added = {flag: kind for flag, kind in commands[command].items() if flag not in flags}
        assert [flag for flag, kind in added.items() if surface.REQUIRED in kind] == [], command


@releases_with("links")
def test_every_link_means_what_it_meant(release):
    assert set(recorded(release, "pages")) <= {title.lower() for title in surface.frame.PAGES}
    params = surface.url_parameters()
    for name, then in recorded(release, "links").items():
        default = params[name].default
        if (name, then["default"]) == ("biases", "True"):  # only GloVe had them then
            default = Settings.of({"objective": "glove", name: default}).biases
        assert repr(default) == then["default"], name
        assert {text: repr(params[name].parse(text)) for text in then["values"]} == then["values"]


@releases_with("saved")
def test_saved_models_open_whole_and_survive_another_save(release, tmp_path):
    model = sl.load_model(release / "model.npz")
    documents = sl.load_documents(release / "documents.npz")
    model.save(tmp_path / "model.npz")
    documents.save(tmp_path / "documents.npz")
    again = sl.load_model(tmp_path / "model.npz"), sl.load_documents(tmp_path / "documents.npz")
    for opened in (model, documents), again:
        now = surface.answers(*opened)
        for kind, then in recorded(release, "saved").items():
            then.pop("contexts", None)  # which took in pairs that never occur
            assert {name: now[kind][name] for name in then} == then
        if release.name == "0.1.0":  # which saved no counts
            with pytest.raises(sl.InputError, match="fit the documents again"):
                opened[1].contexts("cat", "c")
        else:
            assert len(opened[1].contexts("cat", "c"))
        assert opened[1].nearest(opened[1].infer("the cat sat on the mat")).size == 2
