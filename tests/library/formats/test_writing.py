"""A file that is written again stays the same kind of file."""

import os
import stat

import pytest

import sgnslab as sl
from sgnslab.formats.writing import check_writable, replacing

posix = pytest.mark.skipif(os.name == "nt", reason="needs modes, pipes or symbolic links")


def write(path):
    with replacing(path) as file:
        file.write(b"new")


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666], ids=oct)
def test_the_mode_is_kept_from_the_first_byte(tmp_path, mode):
    (path := tmp_path / "a").write_text("old")
    path.chmod(mode)
    with replacing(path) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == mode
    assert (stat.S_IMODE(path.stat().st_mode), path.read_text()) == (mode, "")


def test_a_new_file_has_the_usual_mode(tmp_path):
    (tmp_path / "usual").write_text("")
    write(tmp_path / "a")
    assert (tmp_path / "a").stat().st_mode == (tmp_path / "usual").stat().st_mode


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_links_target_is_written(tmp_path, exists):
    link, target = tmp_path / "link", tmp_path / "target"
    link.symlink_to("target")
    if exists:
        target.write_text("old")
    check_writable(link)
    assert target.exists() == exists
    write(link)
    assert link.is_symlink() and target.read_text() == "new"


@posix
@pytest.mark.parametrize("attempt", [check_writable, write])
@pytest.mark.parametrize("make", [lambda p: os.mkfifo(p), lambda p: p.symlink_to(p)])
def test_a_pipe_or_a_loop_of_links_is_not_replaced(tmp_path, make, attempt):
    make(path := tmp_path / "a")
    with pytest.raises(sl.InputError, match="Cannot write"):
        attempt(path)
    assert list(tmp_path.iterdir()) == [path] and not path.is_file()


@pytest.mark.parametrize("name", ["t" * 300, *["why?.csv", "a|b.csv"] * (os.name == "nt")], ids=len)
def test_a_name_that_the_system_refuses_is_found_early(tmp_path, name):
    with pytest.raises(sl.InputError, match="Cannot write"):
        check_writable(tmp_path / name)
    assert list(tmp_path.iterdir()) == []
