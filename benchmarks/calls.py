"""The calls of `import mlviz`, each in a fresh Python. Alone: `python -m benchmarks.calls`."""

import subprocess
import sys
from collections.abc import Iterator

from benchmarks.harness import Result, median, report

_MILLION = """
import numpy as np
import mlviz

rng = np.random.default_rng(0)
is_fraud = rng.random(1_000_000) < 0.1
y, scores = np.where(is_fraud, "fraud", "genuine"), 1 / (1 + np.exp(rng.normal(1 - 2 * is_fraud)))
"""
_DRAW = "figure = mlviz.thresholds(y, scores, positive='fraud'); figure.to_html()"
_EXACT = """
shown, alarm = figure.readouts(), scores >= 0.5
exact = [(a & b).sum() for a in (alarm, ~alarm) for b in (is_fraud, ~is_fraud)]
assert [int(shown[name]) for name in ("tp", "fp", "fn", "tn")] == exact
"""


def measure(_: object = None) -> Iterator[Result]:
    yield Result("import mlviz", _seconds("", "import mlviz"), "s", at_most=0.1)
    first = _seconds(_MILLION, _DRAW, _EXACT)
    yield Result("thresholds: a million scores, with the imports", first, "s", at_most=2)
    again = _seconds(_MILLION + _DRAW, _DRAW, _EXACT)
    yield Result("thresholds: a million scores, called again", again, "s", at_most=2)


def _seconds(before: str, timed: str, check: str = "") -> float:
    clock = "from time import perf_counter; start = perf_counter()"
    code = "\n".join([before, clock, timed, "print(perf_counter() - start)", check])
    return median(lambda: float(subprocess.check_output([sys.executable, "-c", code])), 3)


if __name__ == "__main__":
    sys.exit(not report(measure()))
