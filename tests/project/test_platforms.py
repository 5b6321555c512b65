"""What differs between machines: the console's encoding, and files that Windows locks."""

import errno
import sys
from pathlib import Path

import numpy as np
import pytest

import sgnslab as sl
from processes import python
from sgnslab_explorer import cli


@pytest.mark.slow
def test_redirected_output_holds_any_word(tmp_path):
    sl.Model(["miasto", "łódź"], np.ones((2, 2))).save(tmp_path / "m.npz")
    command = "-m", "sgnslab_explorer", "neighbors", tmp_path / "m.npz", "miasto"
    assert python(*command, PYTHONIOENCODING="cp1252").split() == ["łódź", "1.0000"]


@pytest.mark.parametrize(
    ("method", "refused", "remedy"),
    [("open", "out.csv", "open in Excel"), ("touch", ".part", "that you can write to")],
)
def test_an_output_that_windows_refuses_is_named_before_the_fit(
    method, refused, remedy, tmp_path, monkeypatch, capsys
):
    def refusing(path, *more, **options):
        if refused in path.name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(path, *more, **options)

    usual, output = getattr(Path, method), tmp_path / "out.csv"
    if refused == output.name:
        output.write_text("earlier")
    before = list(tmp_path.iterdir())
    monkeypatch.setattr(Path, method, refusing)
    monkeypatch.setattr(sl, "count", None)
    monkeypatch.setattr(sys, "argv", ["sgnslab", "documents", "tiny", "-o", str(output)])
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert remedy in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == before
