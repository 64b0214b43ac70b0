"""Runs UMAP in the caller's own process, behind a progress bar."""

import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import numpy as np

from mlviz.course.inputs.umap import Result
from mlviz.errors import InputError
from mlviz.maths import maps, umap_layout

_BAR = "UMAP {percentage:3.0f}% |{bar:20}| {elapsed} {desc}"


def run(X: np.ndarray, n_neighbors: int, min_dist: float, seed: int, progress: bool) -> Result:
    umap_layout.check_settings(n_neighbors, min_dist, seed)
    points = umap_layout.prepared(X)
    if find_spec("umap") is None:
        raise InputError(
            "This needs the package umap-learn. Install it with `pip install umap-learn`. It is "
            "left out on Intel Macs, where its compiler, numba, is not available."
        )
    with _progress_bar(progress) as reach, warnings.catch_warnings():
        # Importing umap asks Jupyter for a widget, which our bar does not use.
        warnings.filterwarnings("ignore", "IProgress not found")
        reach(0, "Finding each point's neighbours.")
        graph = umap_layout.connect(points, n_neighbors)
        found = graph.neighbours.shape[1]
        wait = "" if "umap" in sys.modules else " The first run ever compiles for a minute or two."
        reach(20, f"Moving the points.{wait}")
        layouts = umap_layout.lay_out(graph, found, min_dist, seed)
        reach(80, "Measuring the map.")
        trust = maps.trustworthiness(points, layouts[-1], min(15, (len(points) - 1) // 2))
        reach(100, "Done.")
    return Result(maps.align(layouts), umap_layout.EPOCHS, found, float(trust))


@contextmanager
def _progress_bar(is_shown: bool) -> Iterator[Callable[[int, str], None]]:
    from tqdm import tqdm

    # As plain text, which needs no widgets, and on stdout, since Jupyter paints stderr red.
    bar = tqdm(total=100, bar_format=_BAR, file=sys.stdout, disable=not is_shown)
    is_over = threading.Event()

    def reach(percent: int, doing: str) -> None:
        bar.n = percent
        bar.set_description_str(doing)

    def keep_the_clock_going() -> None:
        while not is_over.wait(1):
            bar.refresh()

    clock = threading.Thread(target=keep_the_clock_going, daemon=True)
    clock.start()
    try:
        yield reach
    finally:
        is_over.set()
        clock.join()
        bar.close()
