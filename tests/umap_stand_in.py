"""A package named umap that numba compiles in a moment, and whose fit waits for the test."""

import time
from dataclasses import dataclass
from pathlib import Path

_SOURCE = """
import os, pathlib, time
import numba, numpy as np

HERE = pathlib.Path(__file__).parents[1]

@numba.njit(cache=True)
def one():
    return 1

one()
with (HERE / "importers").open("a") as importers:
    print(os.getpid(), file=importers)

class UMAP:
    def __init__(self, n_epochs, **settings):
        self.epochs = len(n_epochs)

    def fit(self, points):
        while not (HERE / "go").exists():
            time.sleep(0.02)
        self.embedding_list_ = [points[:, :2]] * self.epochs
"""


@dataclass(frozen=True)
class StandIn:
    folder: Path

    def install(self, version="1"):
        for name, text in {
            "umap/__init__.py": _SOURCE,
            "umap_learn-0.dist-info/METADATA": f"Name: umap-learn\nVersion: {version}\n",
        }.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        return self

    def importers(self):
        """The id of each process that has imported it."""
        log = self.folder / "importers"
        return [int(pid) for pid in log.read_text().split()] if log.exists() else []

    def let_finish(self):
        (self.folder / "go").touch()


def until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
