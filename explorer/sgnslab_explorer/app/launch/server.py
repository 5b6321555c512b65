"""Start the explorer's server, private and quiet, and open a browser on it."""

import gc
import threading
import time
import tomllib
import webbrowser
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

import psutil
from streamlit import delta_generator, get_option
from streamlit.web import bootstrap

from sgnslab_explorer.app.launch import addresses

SCRIPT = Path(__file__).with_name("script.py")
UMAP_DELAY = 2  # seconds, in which the first picture has the cores


def serve(*, host: str = "127.0.0.1", port: int | None = None, open_browser: bool = True) -> None:
    """Serve until interrupted. With no `port`, Streamlit takes the first free one from 8501."""
    addresses.check_free(host, port)
    gc.disable()  # until `_load_app` ends: imports make many objects and no garbage
    own = {"server.address": host, "server.port": port, "logger.hideWelcomeMessage": True}
    options = _settings() | own
    bootstrap.load_config_options(options)
    threading.Thread(target=_greet, args=[host, open_browser], daemon=True).start()
    bootstrap.run(str(SCRIPT), False, [], options)


def _settings() -> dict[str, Any]:
    """The clone's `.streamlit/config.toml`, which is installed with the package, as flags."""

    def flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for name, value in table.items():
            is_table = isinstance(value, dict)
            yield from (
                flattened(value, f"{prefix}{name}.") if is_table else [(prefix + name, value)]
            )

    text = (files("sgnslab_settings") / "config.toml").read_text(encoding="utf-8")
    return dict(flattened(tomllib.loads(text), ""))


def _greet(host: str, open_browser: bool) -> None:
    """Once the server listens, say where, and send the browser there."""
    port = _own_port()
    address = addresses.own_url(host, port)
    lines = [f"sgnslab is at {address} (Ctrl-C stops it)", *addresses.invitation(host, port)]
    print("\n".join(lines), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    _load_app()


def _own_port() -> int:
    """Wait until this very process listens. A port that merely answers may be another server's."""
    while True:
        chosen = get_option("server.port")  # it rises while Streamlit looks for a free one
        for connection in psutil.Process().net_connections("tcp"):
            if connection.status == psutil.CONN_LISTEN and connection.laddr.port == chosen:
                return chosen
        time.sleep(0.05)


def _load_app() -> None:
    """Import the app while the browser is loading, and let UMAP warm up at a low priority."""
    # The first element makes Streamlit look through every loaded module, which is quick only now.
    delta_generator._maybe_print_use_warning()
    try:
        import_module("sgnslab_explorer.app.frame")
    finally:
        gc.freeze()
        gc.enable()
    time.sleep(UMAP_DELAY)
    import_module("sgnslab_explorer.app.compute.umap_worker").start()
