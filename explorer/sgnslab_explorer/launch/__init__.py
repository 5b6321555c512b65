"""Start the explorer's server, private and quiet, and open a browser on it."""

import gc
import os
import socket
import threading
import time
import webbrowser
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
FIRST_PORT = 8501

OPTIONS = {
    "server.headless": True,  # or Streamlit asks for an e-mail address
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 200,  # megabytes
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "minimal",
    "client.disableDataExport": True,  # its CSV files leave formulas in users' words live
    "client.showErrorLinks": False,
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "error",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # a full collection after every run costs more than the run
    "theme.base": str(HERE / "theme.toml"),
}


def serve(*, host: str = "127.0.0.1", port: int | None = None, open_browser: bool = True) -> None:
    """Serve until interrupted. With no `port`, take the first free one from 8501."""
    port = _free_port(host, [port] if port else list(range(FIRST_PORT, FIRST_PORT + 100)))

    gc.disable()  # until `_greet` has loaded everything: imports make many objects and no garbage
    from streamlit.web import bootstrap

    options = OPTIONS | {"server.address": host, "server.port": port}
    bootstrap.load_config_options(options)
    threading.Thread(target=_greet, args=[host, port, open_browser], daemon=True).start()
    bootstrap.run(str(HERE / "script.py"), False, [], options)


def _free_port(host: str, ports: list[int]) -> int:
    for port in ports:
        try:
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
                probe.bind(address)
            return port
        except OSError as error:
            cause = error.strerror

    from sgnslab.errors import InputError

    raise InputError(f"Cannot serve on {host}, port {ports[0]}: {cause}. Change --host or --port.")


def _greet(host: str, port: int, open_browser: bool) -> None:
    """Once the server answers, send the browser to it and prepare the first screen meanwhile."""
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        try:
            socket.create_connection((local, port)).close()
            break
        except OSError:
            time.sleep(0.05)
    address = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    print(f"sgnslab is at {address} (Ctrl-C stops it)", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    try:
        from sgnslab_explorer.launch.first_screen import prepare_first_screen

        import_module("sgnslab_explorer.app")
    finally:
        gc.freeze()
        gc.enable()
    prepare_first_screen()
