"""Run by an installed copy's Python: its samples load, and `sgnslab` serves the explorer."""

import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import sgnslab as sl
from sgnslab.samples import sample_card


def check_samples() -> None:
    assert Path(sl.__file__).is_relative_to(sys.prefix), f"imported {sl.__file__}"
    for name in sl.list_samples():
        assert sl.count(sl.load_sample(name)).total, name
        assert sample_card(name), name


def check_explorer() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name("sgnslab")), "--no-browser", "--port", str(port)]
    fetch = build_opener(ProxyHandler({})).open
    deadline = time.monotonic() + 90
    with subprocess.Popen(command) as server:
        try:
            while server.poll() is None and time.monotonic() < deadline:
                try:
                    fetch(f"http://127.0.0.1:{port}/_stcore/health", timeout=5).close()
                    return
                except OSError:
                    time.sleep(0.5)
            sys.exit("The installed explorer did not start.")
        finally:
            server.terminate()


if __name__ == "__main__":
    check_samples()
    check_explorer()
