"""Runs the browser benchmarks: `python -m benchmarks [NAME ...]`. It fails on a missed target."""

import argparse
import importlib
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import lessons
from benchmarks.harness import Bench, Result, report
from mlviz.course.catalogue import LESSONS
from mlviz.headless import chromium, serve

SLUGS = [lesson.slug for lesson in LESSONS]
EXTRAS = ["atlas", "calls", "convnet", "digits", "language", "models", "photos", "tables"]


def results(names: list[str]) -> Iterator[Result]:
    plainest = Path(__file__).with_name("baseline.py")
    with serve() as server, serve(script=plainest) as baseline, chromium() as browser:
        bench = Bench(browser, server, baseline)
        yield from lessons.calibrate(bench)
        yield from lessons.measure(bench, [slug for slug in SLUGS if slug in names])
        for name in (extra for extra in EXTRAS if f"+{extra}" in names):
            yield from importlib.import_module(f"benchmarks.{name}").measure(bench)


def main() -> None:
    everything = [*SLUGS, *(f"+{extra}" for extra in EXTRAS)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(everything))
    names = parser.parse_args().names or everything
    if unknown := set(names) - set(everything):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    sys.exit(not report(results(names)))


if __name__ == "__main__":
    main()
