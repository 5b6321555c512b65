"""Start the explorer's server, private and quiet, and open a browser on it."""

import gc
import os
import socket
import threading
import time
import webbrowser
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path

HERE = Path(__file__).parent
FIRST_PORT = 8501
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # and how this machine reaches each
WARNING = "Anyone on this network can use it, with no password and no encryption."

OPTIONS = {
    "server.headless": True,  # or Streamlit asks for an e-mail address
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 200,  # megabytes
    # Said even where they are the defaults, so that a user's own Streamlit settings cannot differ.
    "server.enableStaticServing": False,
    "server.enableAgentApi": False,
    "server.enableCORS": True,
    "server.enableXsrfProtection": True,
    "client.showErrorDetails": "none",  # a traceback names the server's files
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


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _invitation(host: str, port: int) -> list[str]:
    """What to tell a room, if `host` lets one in. Only this machine's interfaces are consulted."""
    hosts = [host]
    if host in EVERY_INTERFACE:
        import psutil

        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        interfaces = psutil.net_if_addrs().values()
        own = [ip_address(a.address) for each in interfaces for a in each if a.family == family]
        hosts = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    elif host in ("localhost", "::1") or host.startswith("127."):
        return []
    addresses = " or ".join(_url(each, port) for each in hosts)
    return [f"Give the room {addresses}" if hosts else "This machine is on no network.", WARNING]


def _greet(host: str, port: int, open_browser: bool) -> None:
    """Once the server answers, send the browser to it and prepare the first screen meanwhile."""
    local = EVERY_INTERFACE.get(host, host)
    while True:
        try:
            socket.create_connection((local, port)).close()
            break
        except OSError:
            time.sleep(0.05)
    address = _url(local, port)
    lines = [f"sgnslab is at {address} (Ctrl-C stops it)", *_invitation(host, port)]
    print("\n".join(lines), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    try:
        from sgnslab_explorer.launch.first_screen import prepare_first_screen

        import_module("sgnslab_explorer.app")
    finally:
        gc.freeze()
        gc.enable()
    prepare_first_screen()
