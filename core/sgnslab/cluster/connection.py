"""The only place that imports Dask."""

from typing import Any

from sgnslab.errors import InputError

INSTALL = (
    'A cluster needs the extra "distributed". In a clone of sgnslab, run `uv sync --extra '
    'distributed` or `pip install ".[distributed]"`.'
)


def connect(client: Any) -> Any:
    """A Dask client with at least one worker, from a client or a scheduler's address."""
    try:
        import distributed
    except ImportError:
        raise InputError(INSTALL) from None
    if isinstance(client, str):
        try:
            client = distributed.Client(client, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {client!r}: {error}") from None
    if not isinstance(client, distributed.Client):
        raise InputError(f"client must be a Dask Client or a scheduler's address, not {client!r}.")
    try:
        client.wait_for_workers(1, timeout=30)
    except TimeoutError:
        raise InputError("The cluster has no workers. Start one with `dask worker`.") from None
    return client


def shared(client: Any, value: Any, **where: Any) -> Any:
    """Send a value once, for many tasks. Unlike scattered data, it outlives a lost worker."""
    import dask

    with dask.config.set({"distributed.admin.large-graph-warning-threshold": 2**40}):
        return client.submit(_unboxed, _Box(value), pure=False, **where)


class _Box:
    """Keeps Dask from searching a list or a tuple for futures."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _unboxed(box: _Box) -> Any:
    return box.value
