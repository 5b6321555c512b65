"""The `sgnslab` command, with one module for each subcommand.

Each imports what it needs only when it runs, so `--help` and the explorer's launch do not wait for
Numba and pandas, and `train` never loads Streamlit.
"""

import sys

import typer

from sgnslab_explorer.cli.evaluate import evaluate, stability
from sgnslab_explorer.cli.explore import explore
from sgnslab_explorer.cli.neighbors import neighbors
from sgnslab_explorer.cli.report import report
from sgnslab_explorer.cli.train import train
from sgnslab_explorer.cli.warm import warm

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(explore)
app.command()(train)
app.command()(neighbors)
app.command()(evaluate)
app.command()(stability)
app.command()(report)
app.command()(warm)


def main() -> None:
    """Run the command line. Bad input ends in one line on standard error and exit status 2."""
    try:
        app(prog_name="sgnslab")
    except ValueError as error:
        from sgnslab.errors import InputError

        if not isinstance(error, InputError):
            raise
        print("sgnslab:", *str(error).splitlines(), file=sys.stderr)
        sys.exit(2)
