"""A model's file that cannot be used says why."""

from dataclasses import replace

import pytest

import sgnslab as sl
from sgnslab.reopening import own_cells, read_again


def reopened(model, settings, path):
    replace(model, settings=settings).save(path)
    model = sl.load_model(path)
    return own_cells(model, read_again(model, None))


@pytest.mark.parametrize(
    "name", ["window", "subsample", "max_vocab", "k", "noise", "objective", "solver", "options"]
)
def test_a_missing_setting_is_named(tiny_model, name, tmp_path):
    settings = {key: value for key, value in tiny_model.settings.items() if key != name}
    with pytest.raises(sl.InputError, match=f"lacks the setting '{name}'"):
        reopened(tiny_model, settings, tmp_path / "m.npz")


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"reading": {"sample": "tiny", "stemming": True}}, "unknown setting 'stemming'"),
        ({"window_weights": "cubic"}, "wrong setting: window_weights"),
        ({"dim": "many"}, "wrong setting: dim"),
        ({"corpus": {"documents": 1}}, "lacks 'checksum'"),
        ({"reading": ["tiny"]}, "settings cannot be read"),
    ],
)
def test_an_unknown_setting_is_named(tiny_model, changed, cause, tmp_path):
    with pytest.raises(sl.InputError, match=cause):
        reopened(tiny_model, tiny_model.settings | changed, tmp_path / "m.npz")


def test_a_model_of_documents_is_called_one(request):
    with pytest.raises(sl.InputError, match="is a model of documents"):
        sl.load_model(request.config.rootpath / "tests/promises/0.1.0/documents.npz")


@pytest.mark.parametrize(
    ("name", "text", "tokens"),
    [
        ("a.txt", "the govern-\nment is the government", "the govern ment is the government"),
        ("a.html", "<a>Home</a><a>About</a> the 4<sup>th</sup>", "homeabout the 4 th"),
        ("a.srt", "0:01,0 --> 0:02,0\nso\n\n0:02,0 --> 0:03,0\nso\nit is\n", "so so it is"),
    ],
)
def test_a_model_of_the_first_release_opens_with_its_text(tmp_path, name, text, tokens):
    (path := tmp_path / name).write_text(text)
    assert list(sl.read_corpus(path).documents()) != [tokens.split()]
    model = sl.fit(sl.Cells(sl.count(sl.Corpus.from_tokens([tokens.split()]), min_count=1)))
    model = replace(model, settings=model.settings | {"reading": {"document": "file"}})
    assert list(own_cells(model, read_again(model, path)).counts.corpus.documents()) == [
        tokens.split()
    ]
