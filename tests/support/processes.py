"""The explorer's server on loopback, and the processes that it starts."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def running_explorer(*flags, env=None):
    """Run the `sgnslab` command from an empty folder. Yields its address and its process."""
    command = [sys.executable, "-m", "sgnslab_explorer", "--no-browser", *flags]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            greeting = server.stdout.readline().split()
            yield next(word for word in greeting if word.startswith("http")), server
        finally:
            server.kill()
            server.wait()  # its worker holds the pipe until the server has been reaped


def umap_workers(pid):
    """The descendants that run UMAP. Imports and compiling start others for a moment."""
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        with contextlib.suppress(psutil.Error):
            found += [child] * ("popen_loky" in " ".join(child.cmdline()) and not child.children())
    return found


def eventually(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.005)


def python(*arguments, **environment):
    """What a fresh interpreter prints."""
    run = subprocess.run(
        [sys.executable, *map(str, arguments)], env=os.environ | environment, capture_output=True
    )
    assert run.returncode == 0, run.stderr.decode()
    return run.stdout.decode("utf-8")


@contextlib.contextmanager
def serving(folder):
    """A static host for a folder. Yields its address."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def warm(cache):
    python("-m", "sgnslab_explorer", "warm", SGNSLAB_CACHE=str(cache))
