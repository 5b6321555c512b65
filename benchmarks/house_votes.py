"""Logistic PCA of the 1984 House votes, beside the 63.6% published for R's logisticSVD.

The data come from the UCI repository by way of R's mlbench (Debian: r-cran-mlbench).
"""

import io
import subprocess

import pandas as pd

import sgnslab as sl

EXPORT = 'data(HouseVotes84, package="mlbench"); write.csv(HouseVotes84, row.names=FALSE)'


def house_votes() -> pd.DataFrame:
    """435 members by 16 votes, indexed by party: 1 for, 0 against and NaN for neither."""
    run = subprocess.run(["Rscript", "-e", EXPORT], capture_output=True, text=True, check=True)
    table = pd.read_csv(io.StringIO(run.stdout), index_col="Class")
    return table.eq("y").astype(float).where(table.notna())


if __name__ == "__main__":
    votes = house_votes()
    for ridge in (0, 0.1, 1, None):  # R has no ridge, and None is our default
        pca = sl.WeightedLogisticPCA(n_components=2, ridge=ridge).fit(votes)
        print(
            f"ridge {pca.ridge_:.2g}: {pca.deviance_explained_:.1%} of the deviance explained "
            f"in {pca.n_iter_} steps, converged: {pca.converged_}"
        )
