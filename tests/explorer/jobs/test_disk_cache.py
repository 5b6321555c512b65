import os
import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

import sgnslab as sl
from sgnslab_explorer import jobs
from sgnslab_explorer.compute import stages, umap_worker
from sgnslab_explorer.jobs import disk_cache, table
from sgnslab_explorer.panels import waiting
from sgnslab_explorer.state.settings import Counting, Settings

PLANTED = Settings(Counting("planted"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SGNSLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def restart(monkeypatch):
    """Forget what is in memory, as a new server would have."""

    def forget():
        monkeypatch.setattr(jobs, "TABLE", table.JobTable())
        monkeypatch.setattr(waiting, "TABLE", jobs.TABLE)

    return forget


def test_a_stored_result_is_used_and_a_computed_one_is_not_stored(folder, restart):
    restart()
    work = stages.corpus(("my private words",))
    assert work.result().n_tokens == 3
    assert not folder.exists()
    disk_cache.store(work.key, "from the disk")
    restart()
    assert work.result() == "from the disk"
    assert stages.corpus(("other words",)).result().n_tokens == 2


def test_another_version_is_a_miss(monkeypatch):
    disk_cache.store("key", 1)
    assert disk_cache.load("key") == 1
    monkeypatch.setattr(disk_cache, "version", lambda: "another")
    assert disk_cache.load("key") is None


def test_the_version_follows_code_and_libraries(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "import_module", lambda _: SimpleNamespace(__path__=[tmp_path]))
    version = disk_cache.version.__wrapped__
    (tmp_path / "solver.py").write_text("k = 5")
    first = version()
    assert version() == first
    (tmp_path / "solver.py").write_text("k = 6")
    edited = version()
    monkeypatch.setattr(metadata, "version", lambda name: "99")
    assert len({first, edited, version()}) == 3


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-1], lambda b: b[:400] + bytes([b[400] ^ 1]) + b[401:]],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_entry_is_a_miss(folder, damage):
    disk_cache.store("key", np.arange(100.0))
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert disk_cache.load("key") is None


def test_the_oldest_entries_go_and_other_files_stay(folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 3500)
    folder.mkdir()
    (folder / "notes.txt").write_bytes(bytes(9000))
    for second, key in enumerate("abcde"):
        disk_cache.store(key, bytes(1000))
        os.utime(disk_cache._path(key), (second, second))
    assert [key for key in "abcde" if disk_cache.load(key)] == list("cde")
    assert (folder / "notes.txt").exists()


def test_an_unusable_folder_stops_only_storing(folder, restart):
    folder.write_text("a file, which even root cannot write into")
    restart()
    assert len(stages.corpus("tiny").result()) == 6
    with pytest.raises(sl.InputError, match="SGNSLAB_CACHE"):
        disk_cache.store("key", 1)


def explore():
    from sgnslab_explorer import app
    from sgnslab_explorer.panels import waiting

    waiting.begin_run()
    app.PAGES["Explore"]()


def test_a_rehearsed_view_opens_with_umap_and_equals_a_computed_one(restart, monkeypatch):
    rehearse = (
        "from sgnslab_explorer.launch.warming import visit; visit('Explore', corpus='planted')"
    )
    subprocess.run([sys.executable, "-c", rehearse], check=True)

    restart()
    umap_worker.stop()
    with monkeypatch.context() as patch:
        for name in "load_sample", "count", "fit", "project":
            patch.setattr(sl, name, None)
        patch.setattr(waiting, "PATIENCE", 0)
        page = AppTest.from_function(explore, default_timeout=120)
        page.query_params["corpus"] = "planted"
        assert page.run().caption[-1].value.startswith("**UMAP**")

    def results():
        moved = Settings(PLANTED.counting, k=6)  # not stored, but starts from what is
        models = [stages.model(settings).result() for settings in (PLANTED, moved)]
        maps = [stages.layout(s, "umap", 2, 1000, ()).result() for s in (PLANTED, moved)]
        return [*models[0].factors, *models[1].factors, *(m.to_numpy() for m in maps)]

    from_disk = results()
    restart()
    jobs.TABLE.reads_disk = False
    for stored, computed in zip(from_disk, results(), strict=True):
        np.testing.assert_array_equal(stored, computed)
