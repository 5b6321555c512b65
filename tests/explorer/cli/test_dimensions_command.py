"""`dimensions`."""

import pytest

import sgnslab as sl


def test_it_prints_the_librarys_scores(command, planted_cells):
    status, said, _ = command("dimensions planted --dims 1,4 --folds 1 --option biases=true")
    table = sl.cross_validate(planted_cells, [1, 4], folds=1, options={"biases": True})
    assert status == 0
    assert f"\n4\t{table.loc[4, 'score']:.4f}\t" in said
    assert table.attrs["summary"] in said


@pytest.mark.parametrize("flag", ["--dims two", "--dims 0,2", "--folds 6"])
def test_a_bad_flag_is_named_before_any_reading(command, flag):
    status, _, error = command(f"dimensions missing.txt {flag}")
    assert status == 2
    assert flag.split()[0] in error
