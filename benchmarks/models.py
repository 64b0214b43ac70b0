"""Choosing a model: the processor time that one student's heaviest settings cost."""

import time
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
import psutil
from threadpoolctl import threadpool_limits

from benchmarks.harness import Bench, Result
from mlviz.figures.animation import Animation
from mlviz.figures.generalization import complexity_scene, stopping_scene
from mlviz.figures.validation import contest_scene, folds_scene
from mlviz.lessons.generalization.splitting import MOST_CELLS
from mlviz.maths import data_quality, generalization, tabular
from mlviz.maths.model_kinds import KINDS

MOST_SECONDS = 5
# Random labels make every point a support vector, and every tree deep.
_NOISE = "shape=xor&size=2000&noise=0.5"
_MOSTLY_TRAINING = f"{_NOISE}&validation=5&test=5"
_SWEPT = ("rbf_svm", "polynomial", "tree", "neighbours")
_FLAWS = ("scarce", "mislabelled", "partial")
_LARGEST_NETWORK = "layers=4&width=8&steps=2000"
HEAVIEST = {
    "classifiers": [
        _NOISE,
        f"{_NOISE}&scene=lift&points=current",
        *(f"{_NOISE}&scene=model&model={model}" for model in KINDS),
    ],
    "generalization": [
        f"{_NOISE}&scene=split",
        f"{_MOSTLY_TRAINING}&scene=stopping",
        *(f"{_MOSTLY_TRAINING}&model={model}" for model in _SWEPT),
        *(f"{_MOSTLY_TRAINING}&scene=data&flaw={flaw}" for flaw in _FLAWS),
        *(
            f"{_MOSTLY_TRAINING}&scene=folds&folds=10&model={model}&gamma=300&degree=12&depth=20"
            for model in _SWEPT
        ),
    ],
    "clustering": [
        f"{_NOISE}&points=current&k=10",
        f"{_NOISE}&points=current&scene=choose",
        f"{_NOISE}&scene=shapes&groups=10&neighbours=20",
    ],
    "neural_network": [
        f"{_NOISE}&{_LARGEST_NETWORK}",
        f"{_NOISE}&{_LARGEST_NETWORK}&activation=sigmoid",
        f"{_LARGEST_NETWORK}&points=pinwheel&classes=6",
    ],
}


def measure(bench: Bench) -> Iterator[Result]:
    for slug, queries in HEAVIEST.items():
        _cost(bench, slug)  # the first visit pays for imports
        most = max(_cost(bench, f"{slug}?{query}") for query in queries)
        yield Result(f"{slug}: heaviest settings", most, "CPU s", at_most=MOST_SECONDS)
    if bench.is_own:
        most = max(map(_own_cost, _wide_table_scenes().values()))
        yield Result("generalization: the widest table", most, "CPU s", at_most=MOST_SECONDS)


def _cost(bench: Bench, path: str) -> float:
    """The server's seconds for a first visit, serving the page's files included."""
    server = psutil.Process(bench.server.pid)
    before = sum(server.cpu_times()[:2])
    with bench.page(path):
        return sum(server.cpu_times()[:2]) - before


def _wide_table_scenes() -> dict[str, Callable[[], Animation]]:
    """No link holds an upload, so these are timed without the server."""
    rng = np.random.default_rng(0)
    shape = (tabular.MOST_ROWS, MOST_CELLS // tabular.MOST_ROWS)
    table = pd.DataFrame(rng.normal(size=shape)).add_prefix("x")
    task = tabular.Task(tuple(table), "class")
    rows = tabular.sample(table.assign(**{"class": rng.integers(2, size=len(table))}), task)
    split = generalization.split(tabular.to_cloud(rows, all_features=True), 0.05, 0.05, table=rows)

    def sweep(model: str) -> Callable[[], Animation]:
        return lambda: complexity_scene(split, generalization.complexity(split, model))

    def folds(model: str) -> Callable[[], Animation]:
        most = max(KINDS[model].rungs(*split.cloud.X.shape))
        return lambda: folds_scene(generalization.cross_validate(split, model, most, 10))

    return {
        "stopping": lambda: stopping_scene(generalization.stop_early(split)),
        "data": lambda: contest_scene(data_quality.contest(split, "mislabelled")),
        **{model: sweep(model) for model in _SWEPT},
        **{f"folds, {model}": folds(model) for model in _SWEPT},
    }


def _own_cost(make: Callable[[], Animation]) -> float:
    with threadpool_limits(1):
        start = time.process_time()
        make().to_html()
        return time.process_time() - start
