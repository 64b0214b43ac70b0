"""Builds a site on every core. The same release always writes the same files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

import loky

from mlviz import lessons
from mlviz.course import catalogue
from mlviz.course.catalogue import Page
from mlviz.site import contents, folder
from mlviz.site.contents import Budget, Contents
from mlviz.site.pages import Pages, lecture_path

Report: TypeAlias = Callable[[str], None]

_MOST_WORKERS = 4
# One thread gives the same sums whatever the number of cores.
_STEADY = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


def course(
    target: Path,
    app: str = "",
    report: Report = lambda line: None,
    chosen: Sequence[Page] = catalogue.LESSONS,
    budget: Budget | None = None,
) -> None:
    """Only a site of every lesson has the lectures, whose steps come from anywhere."""
    plans = lessons.shipped_lectures() if chosen == catalogue.LESSONS else {}
    with folder.replacing(target) as draft:
        jobs = {
            page.slug: partial(contents.of_lesson, page.slug, draft, budget or _budget(page))
            for page in chosen
        } | {
            lecture_path(name): partial(contents.of_shipped_lecture, name, draft) for name in plans
        }
        built = dict(_run(jobs, report))
        pages = Pages(draft, app, chosen)
        pages.home(plans)
        pages.glossary()
        for page in chosen:
            pages.lesson(page, built[page.slug])
        for name, plan in plans.items():
            pages.lecture(lecture_path(name), plan.title, built[lecture_path(name)])
        report(_summary(draft, built))


def handout(target: Path, content: bytes, app: str = "", report: Report = lambda _: None) -> None:
    title = lessons.read_lecture(content).title
    with folder.replacing(target) as draft:
        built = dict(_run({title: partial(contents.of_lecture, content, draft)}, report))
        Pages(draft, app, ()).lecture("", title, built[title])
        report(_summary(draft, built))


def _budget(page: Page) -> Budget:
    return contents.MAIN_STORY if page.part == catalogue.LESSONS[0].part else contents.OTHERS


def _run(
    jobs: Mapping[str, Callable[[], Contents]], report: Report
) -> Iterator[tuple[str, Contents]]:
    workers = min(loky.cpu_count(), _MOST_WORKERS, len(jobs))
    report(f"Working out the pictures, {workers} at a time. This may take some minutes.")
    pool = loky.ProcessPoolExecutor(workers, env=_STEADY)
    try:
        names = {pool.submit(job): name for name, job in jobs.items()}
        for number, done in enumerate(loky.as_completed(names), start=1):
            found: Contents = done.result()
            report(f"[{number}/{len(jobs)}] {names[done]}: {found.views:,} views")
            yield names[done], found
    finally:
        pool.shutdown(kill_workers=True)


def _summary(site: Path, built: Mapping[str, Contents]) -> str:
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    views = sum(found.views for found in built.values())
    return f"The site holds {views:,} views in {size / 1e6:.0f} MB."
