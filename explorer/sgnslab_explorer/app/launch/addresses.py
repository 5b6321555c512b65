"""Where the server may listen, and how people reach it there."""

import os
import socket
from ipaddress import ip_address

import psutil

EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # and how this machine reaches each
WARNING = "Anyone on this network can use it, with no password and no encryption."


def check_free(host: str, port: int | None) -> None:
    try:
        family, *_, address = socket.getaddrinfo(host, port or 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            probe.bind(address)
    except OSError as error:
        from sgnslab.errors import InputError  # late, so the library loads while the browser does

        where = f"{host}, port {port}" if port else host
        raise InputError(
            f"Cannot serve on {where}: {error.strerror}. Change --host or --port."
        ) from None


def own_url(host: str, port: int) -> str:
    """The address for a browser on this machine."""
    return _url(EVERY_INTERFACE.get(host, host), port)


def invitation(host: str, port: int) -> list[str]:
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


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
