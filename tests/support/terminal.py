"""Runs the manual's shell commands in the present folder, with every server on loopback."""

import contextlib
import io
import os
import shlex
import socket
import subprocess
import sys
import time
import tomllib
from importlib import import_module
from pathlib import Path
from unittest.mock import patch
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from manual import ROOT
from processes import free_port
from sgnslab_explorer import cli

PROGRAMS = Path(sys.executable).parent
PATIENCE = 300  # seconds
DASK_PORT = "8786"
SMALL_MAPS = ["--max-vocab", "100", "--map", "pca"]
LESS_WORK = {"publish": ["--small", *SMALL_MAPS], "report": SMALL_MAPS}

# The flags that put a server on a port of our choosing, and a path at which it then answers.
EXPLORER = "--host 127.0.0.1 --port {} --no-browser", "_stcore/health"
WEB_SERVERS = {
    "streamlit run": ("--server.address 127.0.0.1 --server.port {}", "_stcore/health"),
    "jupyter lab": ("--ip 127.0.0.1 --port {} --port-retries 0 --no-browser --allow-root", "api"),
}


def words_of(command):
    """The command without `uv run` and its extras, which the tests' environment already has."""
    words = shlex.split(command, comments=True)
    if words[:2] == ["uv", "run"]:
        words = words[2:]
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        words = words[words[0] == "--all-groups" :]
        while words[0] == "--extra":
            assert words[1] in project["optional-dependencies"], command
            words = words[2:]
    return words


def is_benchmark(words):
    return words[0] == "python" and words[1].startswith("benchmarks/")


class Terminal(contextlib.ExitStack):
    """One page's commands. A cluster that it starts lasts until it is closed."""

    done = set()  # noqa: RUF012 - commands that leave nothing in the folder need run only once

    def __init__(self):
        super().__init__()
        self.dask_port = str(free_port())

    def localized(self, code):
        return code.replace(f":{DASK_PORT}", f":{self.dask_port}")

    def run(self, command):
        """Returns what the command printed, unless it starts a server."""
        words = words_of(self.localized(command))
        is_explorer = words[0] == "sgnslab" and (_has_no_subcommand(words) or words[1] == "open")
        web = EXPLORER if is_explorer else WEB_SERVERS.get(" ".join(words[:2]))
        if web or words == ["sgnslab", "warm"]:
            if tuple(words) in self.done:
                return ""
            self.done.add(tuple(words))
        if web:
            self._serve(words, *web)
        elif words[0] == "dask":
            self._join_cluster(words)
        elif words[0] == "sgnslab":
            return _in_this_process(words + LESS_WORK.get(words[1], []))
        else:
            run = subprocess.run(
                _program(words), stdout=subprocess.PIPE, text=True, check=True, timeout=PATIENCE
            )
            return run.stdout
        return ""

    def _serve(self, words, flags, path):
        port, fetch = free_port(), build_opener(ProxyHandler({})).open
        with _running([*words, *flags.format(port).split()]) as server:
            _wait(server, lambda: fetch(f"http://127.0.0.1:{port}/{path}", timeout=30).close())

    def _join_cluster(self, words):
        flags = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        flags += ["--port", self.dask_port] * (words[1] == "scheduler")
        process = self.enter_context(_running(words + flags))
        _wait(process, lambda: socket.create_connection(("127.0.0.1", self.dask_port)).close())
        if words[1] == "worker":
            address = f"tcp://127.0.0.1:{self.dask_port}"
            with import_module("distributed").Client(address, set_as_default=False) as client:
                _wait(process, lambda: client.wait_for_workers(1, timeout=1))


def _has_no_subcommand(words):
    return len(words) == 1 or (words[1].startswith("--") and "--help" not in words)


def _program(words):
    return [str(PROGRAMS / words[0]), *words[1:]]


def _in_this_process(words):
    """Which saves importing the library for every command."""
    with (
        patch.object(sys, "argv", words),
        contextlib.redirect_stdout(io.StringIO()) as printed,
        pytest.raises(SystemExit) as stop,
    ):
        cli.main()
    assert stop.value.code == 0, shlex.join(words)
    return printed.getvalue()


@contextlib.contextmanager
def _running(words):
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "DASK_TEMPORARY_DIRECTORY"]
    environment = os.environ | dict.fromkeys(folders, str(Path.cwd()))
    with psutil.Popen(_program(words), env=environment) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for each in [process, *process.children(recursive=True)]:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        each.kill()


def _wait(process, ask):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            return ask()
        time.sleep(0.1)
    pytest.fail(f"{shlex.join(process.args)} never answered.")
