"""The command line on pairs, baskets and graphs."""

import pytest

import sgnslab as sl
from sgnslab_explorer.site import editions


def test_flights_are_counted_fitted_searched_and_exported(command, tmp_path):
    assert command("count flights -n 1")[1].startswith("origin\t303\ndestination\t304\n")
    assert "303 origins" in command("train flights -o m.npz --dim 5 --max-steps 5")[1]
    model = sl.load_model(tmp_path / "m.npz")
    for flags, expected in {
        "": model.neighbors("HNL"),
        "--contexts": model.transposed.neighbors("HNL"),
        "--across": model.top_contexts("HNL"),
    }.items():
        assert command(f"neighbors m.npz HNL {flags}")[1].split()[::2] == list(expected.index)
    assert "304 destinations" in command("export m.npz v.txt --contexts")[1]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("count edges.txt", "'pairs', 'baskets' or 'graph'. Set --as"),
        ("count edges.txt --as pairs --window 2", "--window needs text"),
        ("count flights --stop-words english", "--stop-words needs text"),
        ("documents flights", "needs running text"),
        ("word flights --word HNL --passages", "needs running text"),
        ("shifts flights --by state", "needs running text"),
    ],
)
def test_doubt_and_what_needs_text_are_said_plainly(command, tmp_path, line, said):
    (tmp_path / "edges.txt").write_text("1 2\n2 3\n3 1\n", encoding="utf-8")
    status, _, err = command(line)
    assert status == 2
    assert said in err


def test_the_kind_and_the_window_reach_the_reader(command, tmp_path):
    (tmp_path / "edges.txt").write_text("1 2\n2 3\n3 1\n", encoding="utf-8")
    assert "node\t3\npairs\t9600\n" in command("count edges.txt --as graph --window 2")[1]
    assert "tokens\t6\n" in command("count edges.txt --as text")[1]


def test_publish_gives_the_counts_their_metadata(command, tmp_path, monkeypatch):
    def stop(fits, settings, **_):
        raise sl.InputError(str(fits.cells(settings).counts.metadata.loc["HNL", "coast"]))

    monkeypatch.setattr(editions, "whole_site", stop)
    (tmp_path / "a.csv").write_text("code,coast\nHNL,Pacific\nBOS,Atlantic\n", encoding="utf-8")
    _, _, err = command("publish flights -o site --map pca --dim 2 --metadata a.csv")
    assert err.endswith("sgnslab: Pacific\n")
