"""Stored views: used when whole and current, and a miss otherwise."""

import sqlite3
from importlib import metadata
from types import SimpleNamespace

import numpy as np
import pytest

import sgnslab as sl
from pages import run_page, views_of
from processes import eventually
from sgnslab.views import refits
from sgnslab.views.settings import MapOptions
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.compute import stages
from sgnslab_explorer.app.launch import warming
from sgnslab_explorer.app.state import disk_cache
from sgnslab_explorer.app.state.settings import CountSettings, Settings
from sgnslab_explorer.app.state.uploads import OwnText

PLANTED = Settings(CountSettings("planted"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SGNSLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_samples_results_are_stored_and_a_visitors_never_are(folder, new_table, monkeypatch):
    stored = []
    monkeypatch.setattr(
        disk_cache,
        "store",
        lambda key, _, keep=disk_cache.store: stored.append(keep(key, _) or key),
    )
    new_table()
    own = OwnText(sl.Corpus.from_texts(["my private words"]), ("notes.txt",))
    for private in CountSettings(own), CountSettings("tiny", phrases=("red_ball",)):
        stages.layout(Settings(private), MapOptions("pca")).result()
    works = stages.counts(CountSettings("tiny")), stages.model(Settings(CountSettings("tiny")))
    first = works[1].result()
    public = {work.key for work in works}
    eventually(lambda: public <= set(stored))
    assert set(stored) & set(jobs.TABLE.results()) == public  # an earlier test's may come late
    new_table()
    monkeypatch.setattr(refits, "fit", None)
    assert works[1].result().words == first.words


def test_another_version_is_a_miss(monkeypatch):
    disk_cache.store("key", 1)
    assert disk_cache.load("key") == 1
    monkeypatch.setattr(disk_cache, "version", lambda: "another")
    assert disk_cache.load("key") is None


def test_the_version_follows_code_and_libraries(tmp_path, monkeypatch):
    spec = SimpleNamespace(submodule_search_locations=[tmp_path])
    monkeypatch.setattr(disk_cache, "find_spec", lambda _: spec)
    version = disk_cache.version.__wrapped__
    (tmp_path / "solver.py").write_text("k = 5")
    first = version()
    assert version() == first
    (tmp_path / "solver.py").write_text("k = 6")
    edited = version()
    monkeypatch.setattr(metadata, "version", lambda name: "99")
    assert len({first, edited, version()}) == 3


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


def files_holding(folder, content):
    return [path for path in folder.rglob("*") if path.is_file() and content in path.read_bytes()]


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-1], lambda b: flipped(b, 400), lambda b: bytes(4), None],
    ids=["empty", "cut short", "one bit", "four zeros", "gone"],
)
def test_a_damaged_value_is_a_miss_until_it_is_stored_again(folder, damage):
    large = b"large " * 50_000  # which gets a file of its own
    disk_cache.store("key", large)
    disk_cache.store("other", 1)
    (entry,) = files_holding(folder, large[:600])
    entry.write_bytes(damage(entry.read_bytes())) if damage else entry.unlink()
    assert (disk_cache.load("key"), disk_cache.load("other")) == (None, 1)
    disk_cache.store("key", large)
    assert disk_cache.load("key") == large


def test_a_small_value_that_is_damaged_inside_the_index_is_a_miss(folder):
    disk_cache.store("key", b"a small value")
    (index,) = files_holding(folder, b"a small value")
    index.write_bytes(index.read_bytes().replace(b"a small value", b"a wrong value"))
    assert disk_cache.load("key") is None


INDEX_DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[:5000],
    "no database": lambda content: b"not a database " * 1000,
    "pages overwritten": lambda content: content[:4096].ljust(len(content), b"\xff"),
    "a setting misspelt": lambda content: content.replace(b"least-recently", b"beast-recently"),
}


def damage_index(folder, name):
    (index,) = files_holding(folder, b"SQLite format 3")
    index.write_bytes(INDEX_DAMAGE[name](index.read_bytes()))


@pytest.mark.parametrize("damage", INDEX_DAMAGE)
def test_a_damaged_index_is_a_miss_and_storing_begins_afresh(folder, damage):
    disk_cache.store("key", 1)
    (folder / "notes.txt").write_text("mine")
    damage_index(folder, damage)
    assert disk_cache.load("key") is None
    disk_cache.store("key", 2)
    assert disk_cache.load("key") == 2
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("damage", INDEX_DAMAGE)
def test_a_damaged_index_is_closed_so_that_windows_can_delete_it(folder, monkeypatch, damage):
    def recording(*arguments, **options):
        opened.append(connect(*arguments, **options))
        return opened[-1]

    disk_cache.store("key", 1)
    damage_index(folder, damage)
    connect, opened = sqlite3.connect, []
    monkeypatch.setattr(sqlite3, "connect", recording)
    assert disk_cache.load("key") is None and opened
    for connection in opened:
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            connection.cursor()


@pytest.mark.slow
def test_pages_compute_past_a_damaged_index_and_warming_repairs_it(folder, new_table):
    work = stages.corpus("tiny")  # which only warming stores, so nothing else has the index open

    def warm():
        new_table()
        warming.store([work.result])
        return disk_cache.load(work.key)

    size = warm().n_tokens
    damage_index(folder, "no database")
    new_table()
    assert disk_cache.load(work.key) is None
    assert work.result().n_tokens == size
    assert warm().n_tokens == size


@pytest.mark.parametrize(
    "sizes", [[200_000] * 12, [40_000] * 20 + [700_000]], ids=["equal", "a large one last"]
)
def test_the_oldest_entries_go_to_keep_the_bound_and_other_files_stay(folder, monkeypatch, sizes):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 2**20)
    folder.mkdir()
    (folder / "notes.txt").write_bytes(bytes(2**21))
    for key, size in enumerate(sizes):
        disk_cache.store(str(key), bytes(size))
        files = [path for path in disk_cache.folder().rglob("*") if path.is_file()]
        assert sum(path.stat().st_size for path in files) <= 2**20
    stored = [disk_cache.load(str(key)) is not None for key in range(len(sizes))]
    assert stored == sorted(stored) and sum(stored) >= 4
    assert (folder / "notes.txt").stat().st_size == 2**21


def test_an_unusable_folder_stops_only_storing(folder, new_table):
    folder.write_text("a file, which even root cannot write into")
    new_table()
    assert len(stages.corpus("tiny").result()) == 6
    with pytest.raises(sl.InputError, match="SGNSLAB_CACHE"):
        disk_cache.store("key", 1)


@pytest.mark.slow
def test_a_warmed_view_opens_with_no_computing_and_equals_a_computed_one(new_table, monkeypatch):
    def by_pca(model, **options):  # UMAP is slow to start, and has tests of its own
        return sl.project(model, **options | {"method": "pca"})

    monkeypatch.setattr(stages.IN_JOB, "project", by_pca)
    new_table()
    warming.store(warming.view(corpus="planted", k="3"))

    with monkeypatch.context() as patch:
        patch.setattr(new_table(), "quick", None)  # so that any job fails which has to compute
        (view,) = views_of(run_page("Explore", corpus="planted", k="3", map="umap"))
        assert view["places"]["caption"].startswith("UMAP") and "problem" not in view

    def results():
        moved = Settings(PLANTED.counting, k=6)  # not stored, but starts from what is
        models = [stages.model(settings).result() for settings in (PLANTED, moved)]
        maps = [stages.layout(s, MapOptions()).result().points for s in (PLANTED, moved)]
        return [*models[0].factors, *models[1].factors, *(m.to_numpy() for m in maps)]

    from_disk = results()
    new_table()
    jobs.TABLE.reads_disk = False
    for stored, computed in zip(from_disk, results(), strict=True):
        np.testing.assert_array_equal(stored, computed)
