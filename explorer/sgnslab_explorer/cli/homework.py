"""`sgnslab notebooks` and `sgnslab mark`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sgnslab_explorer.cli.status import say


def notebooks(
    output: Annotated[Path, Argument(metavar="FOLDER", help="Where to put them.")],
) -> None:
    """Write the teaching notebooks, without their solutions."""
    from sgnslab.homework.handouts import write_notebooks

    for path, is_new in write_notebooks(output).items():
        print(f"Wrote {path}" if is_new else f"Kept {path}, which was already there")


def mark(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="The handed-in notebooks.")],
    output: Annotated[
        Path | None, Option("-o", "--output", help="A CSV file for the whole table.")
    ] = None,
    timeout: Annotated[int, Option(min=1, help="The seconds that one cell may run.")] = 120,
    jobs: Annotated[int, Option(min=1, help="How many notebooks run at once.")] = 2,
) -> None:
    """Give points to handed-in notebooks. This runs the students' code, with your own rights."""
    from tqdm import tqdm

    from sgnslab.formats import csv_file
    from sgnslab.formats.writing import replacing
    from sgnslab.homework import marking

    total = len(marking.handed_in(folder))
    say(f"Running the students' code in {total:,} notebooks. It can do all that you can do.")
    with tqdm(desc="Marking", total=total, unit=" notebooks") as bar:
        table = marking.mark(folder, seconds=timeout, at_once=jobs, on_done=bar.update)
    print(table[["points", "out of", "faults"]].to_string())
    if output is not None:
        with replacing(output) as file:
            file.write(csv_file.to_bytes(table))
        print(f"Saved each exercise's points, and the written answers, to {output}.")
