"""The `sgnslab` command, with one module for each subcommand.

Each imports what it needs only when it runs, so `--help` and the explorer's launch do not wait for
Numba and pandas, and `train` never loads Streamlit.
"""

import io
import os
import sys
from collections.abc import Callable

import typer

from sgnslab_explorer.cli.axes import axes
from sgnslab_explorer.cli.count import count
from sgnslab_explorer.cli.dimensions import dimensions
from sgnslab_explorer.cli.documents import documents
from sgnslab_explorer.cli.evaluate import evaluate, stability
from sgnslab_explorer.cli.explore import explore, open_model
from sgnslab_explorer.cli.export import export
from sgnslab_explorer.cli.homework import mark, notebooks
from sgnslab_explorer.cli.neighbors import neighbors
from sgnslab_explorer.cli.paths import with_checked_paths
from sgnslab_explorer.cli.publish import publish, report
from sgnslab_explorer.cli.residuals import residuals
from sgnslab_explorer.cli.status import say
from sgnslab_explorer.cli.train import train
from sgnslab_explorer.cli.warm import warm
from sgnslab_explorer.cli.words import shifts, word

EXAMPLE = "Try `sgnslab train sotu -o model.npz`, then `sgnslab neighbors model.npz france`."
COMMANDS: dict[str, Callable[..., None]] = {
    "count": count,
    "train": train,
    "neighbors": neighbors,
    "open": open_model,
    "word": word,
    "shifts": shifts,
    "residuals": residuals,
    "axes": axes,
    "evaluate": evaluate,
    "dimensions": dimensions,
    "export": export,
    "documents": documents,
    "stability": stability,
    "publish": publish,
    "report": report,
    "notebooks": notebooks,
    "mark": mark,
    "warm": warm,
}

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=EXAMPLE,
)
app.callback(invoke_without_command=True)(explore)
for name, command in COMMANDS.items():
    app.command(name)(with_checked_paths(command))


def main() -> None:
    """Run the command line. Bad input ends in one line on standard error and exit status 2."""
    # Apple's BLAS ignores threadpoolctl, and would add its own threads to those of our tiles.
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Windows would redirect to a code page
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        app(prog_name="sgnslab")
    except MemoryError:
        say("Out of memory. Use a smaller --max-vocab, --dim or --max-words, or less text.")
        sys.exit(2)
    except (Exception, KeyboardInterrupt) as error:
        if _was_interrupted(error):
            sys.exit(130)
        from sgnslab.errors import InputError

        if not isinstance(error, InputError):
            raise
        say(str(error))
        sys.exit(2)


def _was_interrupted(error: BaseException | None) -> bool:
    """Ctrl-C within compiled code or an import arrives as the cause of some other error."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None
