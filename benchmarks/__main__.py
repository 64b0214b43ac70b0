"""Runs the browser benchmarks: `python -m benchmarks [NAME ...]`. It fails on a missed target."""

import argparse
import importlib
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import tee
from pathlib import Path

from benchmarks import comparison, lessons
from benchmarks.harness import Bench, Result, report, serve_copy
from mlviz.course.catalogue import LESSONS
from mlviz.data.assets import APP_ROOT
from mlviz.headless import chromium, serve

SLUGS = [lesson.slug for lesson in LESSONS]
EXTRAS = ["atlas", "calls", "convnet", "digits", "language", "models", "photos", "tables"]
# A comparison takes twice as long, so it leaves out the slowest ones unless they are named.
COMPARED_EXTRAS = ["+atlas", "+convnet", "+photos"]


@contextmanager
def _bench() -> Iterator[Bench]:
    plainest = Path(__file__).with_name("baseline.py")
    with serve() as server, serve(script=plainest) as baseline, chromium() as browser:
        yield Bench(browser, server, baseline)


def _measure(bench: Bench, name: str) -> Iterator[Result]:
    if name in SLUGS:
        return lessons.measure(bench, [name])
    return importlib.import_module(f"benchmarks.{name.removeprefix('+')}").measure(bench)


def results(names: list[str]) -> Iterator[Result]:
    with _bench() as bench:
        yield from lessons.calibrate(bench)
        for name in names:
            yield from _measure(bench, name)


def pairs(names: list[str], folder: Path) -> Iterator[comparison.Pair]:
    """The two copies take turns, since a shared machine's speed drifts within minutes."""
    with _bench() as bench, serve_copy(folder) as other:
        report(lessons.calibrate(bench))
        now = replace(bench, is_brief=True)
        before = replace(now, server=other, folder=folder)
        for turn, name in enumerate(names):
            order = (before, now) if turn % 2 else (now, before)
            found = {each.is_own: list(_measure(each, name)) for each in order}
            yield from comparison.paired(found[False], found[True])


def _has(folder: Path, name: str) -> bool:
    file = f"pages/{name}.py" if name in SLUGS else f"benchmarks/{name.removeprefix('+')}.py"
    return (folder / file).exists()


def main() -> None:
    everything = [*SLUGS, *(f"+{extra}" for extra in EXTRAS)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(everything))
    parser.add_argument("--save", type=Path, metavar="FILE", help="write the rows as JSON")
    parser.add_argument(
        "--against",
        type=lambda text: Path(text).resolve(),
        metavar="FOLDER",
        help="measure another copy of the project beside this one, and fail on a row that is worse",
    )
    arguments = parser.parse_args()
    other = arguments.against
    wanted = arguments.names or ([*SLUGS, *COMPARED_EXTRAS] if other else everything)
    if unknown := set(wanted) - set(everything):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    if other and (other == APP_ROOT or not (other / "app.py").is_file()):
        parser.error(f"{other} is not another copy of the project")
    names = [name for name in everything if name in wanted and (not other or _has(other, name))]

    if other:
        shown, kept = tee(pairs(names, other))
        is_good = comparison.report(shown)
        rows = [asdict(pair) for pair in kept]
    else:
        printed, saved = tee(results(names))
        is_good = report(printed)
        rows = [asdict(result) for result in saved]
    if arguments.save:
        arguments.save.write_text(json.dumps(rows, indent=1) + "\n", encoding="utf-8")
    sys.exit(not is_good)


if __name__ == "__main__":
    main()
