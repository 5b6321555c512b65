"""`sgnslab` with no subcommand."""

from typing import Annotated

from typer import Context, Option

from sgnslab_explorer.cli.status import say


def explore(
    context: Context,
    port: Annotated[
        int | None, Option(min=1, max=65535, help="Port to listen on; by default a free one.")
    ] = None,
    host: Annotated[
        str,
        Option(
            metavar="ADDRESS",
            help="Address to listen on: 0.0.0.0 serves a room. By default, this machine only.",
        ),
    ] = "127.0.0.1",
    browser: Annotated[bool, Option(help="Open the explorer in a browser.")] = True,
) -> None:
    """See word2vec as a weighted logistic PCA. With no command, open the explorer."""
    if context.invoked_subcommand is None:
        from sgnslab_explorer.launch import serve

        serve(host=host, port=port, open_browser=browser)
    else:
        from sgnslab.errors import warnings_to

        context.with_resource(warnings_to(lambda message: say(f"warning: {message}")))
