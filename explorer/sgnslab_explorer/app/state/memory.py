"""How much memory a value holds, for the caches that are bounded by size."""

import pickle

OVERHEAD = 4096  # of a cache's entry itself, so that many tiny values are bounded too


def size_of(value: object) -> int:
    """The bytes of its pickle. Arrays are set aside, so that measuring copies none of them."""
    arrays: list[pickle.PickleBuffer] = []
    rest = len(pickle.dumps(value, 5, buffer_callback=arrays.append))
    return OVERHEAD + rest + sum(memoryview(array).nbytes for array in arrays)
