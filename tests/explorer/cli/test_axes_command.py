import pandas as pd


def test_axes_are_listed_and_their_loadings_saved(command, tmp_path):
    status, printed, _ = command("axes tiny --dim 3 --pca -n 2 -o loadings.csv")
    assert status == 0
    assert printed.startswith("component\tshare\tpositive\tnegative\n1\t")
    assert "cat" in pd.read_csv(tmp_path / "loadings.csv", index_col="context").index
    assert command("axes tiny --dim 3")[1].startswith("axis\tskewness\twords\tcontexts\n1\t")
