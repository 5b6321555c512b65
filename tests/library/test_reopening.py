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
