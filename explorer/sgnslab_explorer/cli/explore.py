"""`sgnslab` with no subcommand, and `sgnslab open`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from sgnslab_explorer.cli.flags import with_flags_of
from sgnslab_explorer.cli.reading import read_source, read_source_for, read_vectors
from sgnslab_explorer.cli.status import say

Port = Annotated[
    int | None, Option(min=1, max=65535, help="Port to listen on; by default a free one.")
]
Host = Annotated[
    str,
    Option(
        metavar="ADDRESS",
        help="Address to listen on: 0.0.0.0 serves a room. By default, this machine only.",
    ),
]
Browser = Annotated[bool, Option(help="Open the explorer in a browser.")]


def explore(
    context: Context, port: Port = None, host: Host = "127.0.0.1", browser: Browser = True
) -> None:
    """See word2vec as a weighted logistic PCA. With no command, open the explorer."""
    if context.invoked_subcommand is None:
        from sgnslab_explorer.app.launch import serve

        serve(host=host, port=port, open_browser=browser)
    else:
        from sgnslab._warnings import warnings_to

        context.with_resource(warnings_to(lambda message: say("warning: " + message)))


@with_flags_of(read_source)
def open_model(
    model: Annotated[Path, Argument(metavar="MODEL", help="A saved model, or other vectors.")],
    corpus: Annotated[
        str | None,
        Option(
            metavar="CORPUS",
            help="Its text or table, which every page but one needs. A sample is found.",
        ),
    ] = None,
    port: Port = None,
    host: Host = "127.0.0.1",
    browser: Browser = True,
    **reading: Any,
) -> None:
    """Open a saved model in the explorer."""
    from sgnslab.reopening import sample_of
    from sgnslab_explorer.app.compute import saved
    from sgnslab_explorer.app.launch import serve
    from sgnslab_explorer.app.state import url
    from sgnslab_explorer.cli import checking

    checking.check_reading(reading)
    vectors = read_vectors(model, None, reading["encoding"])
    source = corpus or sample_of(vectors)
    text = read_source_for(vectors, source, reading, keep_text=True) if source else None
    token = saved.keep(vectors, text, model.name, (Path(source or "").name,))
    url.OPENING.update({"corpus": token} if source else {"data": "vectors", "own_vectors": token})
    if not source:
        say("Without --corpus, only the Data page shows these vectors.")
    serve(host=host, port=port, open_browser=browser)
