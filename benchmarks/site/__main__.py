"""Measures the static site beside TensorFlow Playground. It fails on a missed target."""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Result, report
from benchmarks.site import crowd, visits
from benchmarks.site.nginx import serving
from mlviz.course.catalogue import LESSONS
from mlviz.headless import chromium
from mlviz.site import build


def results(site: Path, playground: Path, slugs: list[str]) -> Iterator[Result]:
    if not site.exists():
        start = time.monotonic()
        build.course(site)
        yield Result("Build", (time.monotonic() - start) / 60, "minutes", at_most=10)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    yield Result("Size", size / 1e6, "MB", at_most=300)
    with serving(site, playground) as address:
        with chromium() as browser:
            yield from visits.measure(browser, address, slugs)
            tours = [visits.files_of_tour(browser, address, slug) for slug in slugs[:6]]
        yield from crowd.measure(address, tours)


def main() -> None:
    slugs = [lesson.slug for lesson in LESSONS]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.site", description=__doc__)
    parser.add_argument("playground", type=Path, help="a folder with Playground's index.html")
    parser.add_argument("names", nargs="*", metavar="LESSON", help=", ".join(slugs))
    parser.add_argument("--site", type=Path, help="a built site, or where to build one")
    given = parser.parse_args()
    if unknown := set(given.names) - set(slugs):
        parser.error(f"no such lesson: {', '.join(sorted(unknown))}")
    with TemporaryDirectory() as temporary:
        site = given.site or Path(temporary) / "site"
        sys.exit(not report(results(site, given.playground, given.names or slugs)))


if __name__ == "__main__":
    main()
