"""The process behind `umap_setup`: has numba compile umap-learn into its cache on disk, once.

If there is anything to compile, it prints the path of a tally, which grows by a byte for each
compiled function. Servers that share an install share the work, and the tally too.
"""

import hashlib
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mlviz.ui.workers import process

_PACKAGES = ("umap-learn", "pynndescent", "numba", "llvmlite", "numpy")
_ENDINGS = (signal.SIGINT, signal.SIGTERM)
_LOCK_SECONDS = 7 * 24 * 3600


def main(server: int) -> None:
    process.become_child(server, gives_way=True)
    folder, wanted = _cache_folder(), _fingerprint()
    receipt, tally = folder / "mlviz.compiled", folder / "mlviz.tally"

    def is_compiled() -> bool:
        return receipt.exists() and receipt.read_bytes() == wanted

    if is_compiled():
        return
    print(tally, flush=True)
    with _alone(folder / "mlviz.lock"):
        if not is_compiled():
            receipt.unlink(missing_ok=True)
            _compile(tally)
            with _uninterrupted():
                receipt.write_bytes(wanted)
                tally.unlink()


def _cache_folder() -> Path:
    """Where numba keeps umap's functions: it is asked about an empty one from the same file."""
    import numba

    try:
        function = eval(compile("lambda: None", _source("umap"), "eval"))
        return Path(numba.njit(cache=True)(function).stats.cache_path)
    except RuntimeError:
        sys.exit("There is no folder to keep the result in. Name one in NUMBA_CACHE_DIR.")


def _fingerprint() -> bytes:
    """A digest of all that decides what is compiled."""
    from llvmlite import binding

    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    recipe = _source("mlviz.maths.umap_layout").read_bytes()
    facts = sys.version, [version(package) for package in _PACKAGES], processor, recipe
    return hashlib.sha256(repr(facts).encode()).hexdigest().encode()


def _source(module: str) -> Path:
    spec = find_spec(module)
    assert spec and spec.origin
    return Path(spec.origin)


@contextmanager
def _alone(lock: Path) -> Iterator[None]:
    """SQLite's is the one file lock that Python has on every system. It ends with its process."""
    with closing(sqlite3.connect(lock, timeout=_LOCK_SECONDS)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def _compile(tally: Path) -> None:
    from numba.core import caching, event

    from mlviz.maths import umap_layout

    class Counter(event.Listener):
        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, _: Any) -> None:
            marks.write(b".")

    # numba saves a function as two files. After an upgrade, the first alone would name old code.
    caching.Cache.save_overload = _uninterrupted()(caching.Cache.save_overload)
    with tally.open("ab", buffering=0) as marks, event.install_listener("numba:compile", Counter()):
        umap_layout.warm_up()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds back the signals that at any other moment end this process at once."""
    arrived: list[int] = []
    for ending in _ENDINGS:
        signal.signal(ending, lambda number, _: arrived.append(number))
    try:
        yield
    finally:
        for ending in _ENDINGS:
            signal.signal(ending, signal.SIG_DFL)
        if arrived:
            signal.raise_signal(arrived[0])


if __name__ == "__main__":
    main(int(sys.argv[1]))
