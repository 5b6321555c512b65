"""The level of the test for a difference, on generated speakers whose groups do not differ.

    uv run python benchmarks/word_level.py

Every design should call under 7% of its words different.
"""

import sys
import warnings
from pathlib import Path

import sgnslab as sl

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from speakers import DESIGNS, HALVES, cells_of, p_values, speeches

DEALS = 60


def main() -> None:
    warnings.filterwarnings("ignore", "Too few uses")
    model = sl.fit(cells_of(speeches(HALVES, 0), HALVES), dim=10)
    print("| design | tests | called different |")
    print("|---|---|---|")
    for design in DESIGNS:
        p = p_values(model, design, DEALS)
        print(f"| {design} | {len(p):,} | {(p < 0.05).mean():.1%} |", flush=True)


if __name__ == "__main__":
    main()
