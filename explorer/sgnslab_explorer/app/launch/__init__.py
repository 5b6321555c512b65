"""Start the explorer's server, private and quiet, and open a browser on it."""

import gc
import os
import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import psutil

HERE = Path(__file__).parent
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # and how this machine reaches each
WARNING = "Anyone on this network can use it, with no password and no encryption."


def serve(*, host: str = "127.0.0.1", port: int | None = None, open_browser: bool = True) -> None:
    """Serve until interrupted. With no `port`, Streamlit takes the first free one from 8501."""
    _check_address(host, port)

    gc.disable()  # until `_greet` has loaded everything: imports make many objects and no garbage
    from streamlit.web import bootstrap

    own = {"server.address": host, "server.port": port, "logger.hideWelcomeMessage": True}
    options = server_settings() | own
    bootstrap.load_config_options(options)
    threading.Thread(target=_greet, args=[host, open_browser], daemon=True).start()
    bootstrap.run(str(HERE / "script.py"), False, [], options)


def server_settings() -> dict[str, Any]:
    """The clone's `.streamlit/config.toml`, which is installed with the package, as flags."""

    def flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for name, value in table.items():
            is_table = isinstance(value, dict)
            yield from (
                flattened(value, f"{prefix}{name}.") if is_table else [(prefix + name, value)]
            )

    text = (files("sgnslab_settings") / "config.toml").read_text(encoding="utf-8")
    return dict(flattened(tomllib.loads(text), ""))


def _check_address(host: str, port: int | None) -> None:
    try:
        family, *_, address = socket.getaddrinfo(host, port or 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            probe.bind(address)
    except OSError as error:
        from sgnslab.errors import InputError

        where = f"{host}, port {port}" if port else host
        raise InputError(
            f"Cannot serve on {where}: {error.strerror}. Change --host or --port."
        ) from None


def _own_port() -> int:
    """Wait until this very process listens. A port that merely answers may be another server's."""
    from streamlit import get_option

    while True:
        chosen = get_option("server.port")  # it rises while Streamlit looks for a free one
        for connection in psutil.Process().net_connections("tcp"):
            if connection.status == psutil.CONN_LISTEN and connection.laddr.port == chosen:
                return chosen
        time.sleep(0.05)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _invitation(host: str, port: int) -> list[str]:
    """What to tell a room, if `host` lets one in. Only this machine's interfaces are consulted."""
    hosts = [host]
    if host in EVERY_INTERFACE:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        interfaces = psutil.net_if_addrs().values()
        own = [ip_address(a.address) for each in interfaces for a in each if a.family == family]
        hosts = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    elif host in ("localhost", "::1") or host.startswith("127."):
        return []
    addresses = " or ".join(_url(each, port) for each in hosts)
    return [f"Give the room {addresses}" if hosts else "This machine is on no network.", WARNING]


def _greet(host: str, open_browser: bool) -> None:
    """Once the server listens, send the browser to it and prepare the first screen meanwhile."""
    port = _own_port()
    address = _url(EVERY_INTERFACE.get(host, host), port)
    lines = [f"sgnslab is at {address} (Ctrl-C stops it)", *_invitation(host, port)]
    print("\n".join(lines), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    try:
        from sgnslab_explorer.app.launch.first_screen import prepare_first_screen

        import_module("sgnslab_explorer.app.frame")
    finally:
        gc.freeze()
        gc.enable()
    prepare_first_screen()
