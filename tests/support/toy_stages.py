"""Small stages whose length and size a test controls."""

import secrets
import threading

import numpy as np

import sgnslab as sl
from sgnslab_explorer.app import jobs
from sgnslab_explorer.app.jobs.table import Progress


class Gate(threading.Event):
    """An event with a `repr` that is unique and never changes, as a job's argument needs."""

    def __init__(self):
        super().__init__()
        self.name = secrets.token_hex()

    def __repr__(self):
        return self.name


@jobs.stage("Waiting")
def until(gate):
    while not gate.wait(0.005):
        jobs.checkpoint(Progress("Still waiting", 0.5))
    return "done"


@jobs.stage("Resampling", long=True)
def long_until(gate):
    return until.__wrapped__(gate)


@jobs.stage("Drawing")
def after_long(gate):
    return long_until(gate).result()


@jobs.stage("Depending")
def after(gate):
    return until(gate).result().upper()


@jobs.stage("Filling")
def zeros(name, size):
    if size < 0:
        raise sl.InputError("too small")
    return np.zeros(size, np.uint8)
