"""How time and memory grow with the text: `python benchmarks/growth.py [--sample sotu]`.

A sample is written to a file once and ten times over, a document a line. Each size is read, counted
and fitted in a process of its own. The copies add tokens but no new words.
"""

import argparse
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

STAGES = ("read", "count", "fit")


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def write_copies(sample: str, copies: int, path: Path) -> None:
    from sgnslab.text.samples import sample_texts

    text = "".join(" ".join(document.split()) + "\n" for document in sample_texts(sample))
    with path.open("w", encoding="utf-8") as file:
        file.writelines([text] * copies)


def measure(path: Path) -> list[str]:
    """A row of the table: the sizes, then each stage's seconds and the peak memory by its end."""
    import sgnslab as sl

    sl.fit(sl.Cells(sl.count(sl.load_sample("planted"))), max_steps=2)  # compiling is not timed
    idle, marks = peak_megabytes(), []

    def mark() -> None:
        marks.append((time.perf_counter(), peak_megabytes()))

    mark()
    corpus = sl.read_corpus(path, document="line")
    mark()
    counts = sl.count(corpus)
    mark()
    sl.fit(sl.Cells(counts))
    mark()
    stages = [f"{end - start:.2f} s, {peak:,.0f} MB" for (start, _), (end, peak) in pairwise(marks)]
    return [
        f"{path.stat().st_size / 1e6:,.1f} MB",
        f"{corpus.n_tokens:,}",
        f"{idle:,.0f} MB",
        *stages,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", default="sotu")
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10])
    arguments = parser.parse_args()
    columns = ["copies", "file", "tokens", "before reading", *STAGES]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    # A new process for every task, and a small parent: a peak is never forgotten, and is inherited.
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with TemporaryDirectory() as folder, fresh:
        path = Path(folder, "text.txt")
        for copies in arguments.copies:
            fresh.submit(write_copies, arguments.sample, copies, path).result()
            print("|", " | ".join([str(copies), *fresh.submit(measure, path).result()]), "|")
    print("\nMemory is the process's peak by the end of each stage.")


if __name__ == "__main__":
    main()
