"""A whole class on one server, on loopback: `python -m benchmarks.classroom --students 30`.

Each student has a seed of their own, changes a setting about every 5 seconds, and moves on to
another lesson after every few changes. Opening a lesson counts as a rerun too.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.harness import Result, report
from benchmarks.onlooker import Sight, look_on
from benchmarks.student import Student
from mlviz.course.catalogue import LESSONS
from mlviz.data.assets import APP_ROOT
from mlviz.headless import Server, serve

_PAUSE = (3.0, 7.0)
_CHANGES_PER_LESSON = 6
_SECONDS_PER_LINK = 35
_RECOVERY_SECONDS = 20
_MOST_STUDENTS, _MOST_SECONDS = 500, 1800
_UMAP_BUTTON = "Run UMAP"


@dataclass
class Record:
    reruns: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    after_surge: list[float] = field(default_factory=list)
    partial: int = 0
    errors: list[str] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)
    processor_seconds: list[float] = field(default_factory=list)
    sights: list[Sight] = field(default_factory=list)
    views: tuple[int, int] | None = None
    """How many were asked for, and how many of those the cache held whole."""


@dataclass(frozen=True)
class Class:
    server: Server
    options: argparse.Namespace
    slugs: list[str]
    record: Record
    began: float

    @property
    def end_of_surge(self) -> float:
        return self.began + self.options.seconds - 2 * _RECOVERY_SECONDS

    def lecturers_lesson(self) -> str:
        link = int((time.monotonic() - self.began) / _SECONDS_PER_LINK)
        return self.slugs[(2 + link) % len(self.slugs)]


@asynccontextmanager
async def joined(server: Server, seed: int) -> AsyncIterator[Student]:
    address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    async with connect(address, max_size=None, proxy=None, ping_interval=None) as socket:
        yield Student(socket, random.Random(seed))


async def study(room: Class, seed: int, until: float) -> None:
    record = room.record
    try:
        async with joined(room.server, seed) as student:
            student.errors = record.errors
            await asyncio.sleep(student.rng.uniform(0, _PAUSE[1]))
            # Students who all changed lessons together would be the lecturer's class.
            turn = student.rng.randrange(_CHANGES_PER_LESSON + 1)
            while (asked := time.monotonic()) < until:
                took = await _act(room, student, seed, turn % (_CHANGES_PER_LESSON + 1))
                record.reruns[student.page].append(took)
                record.partial += student.was_partial
                if room.options.surge and asked > room.end_of_surge + _RECOVERY_SECONDS:
                    record.after_surge.append(took)
                turn += 1
                await asyncio.sleep(max(0, student.rng.uniform(*_PAUSE) - took))
    except (TimeoutError, OSError, WebSocketException) as error:
        record.errors.append(f"student {seed}: {error!r}")


async def _act(room: Class, student: Student, seed: int, change: int) -> float:
    if room.options.link:
        if student.page != room.lecturers_lesson():
            return await student.open(room.lecturers_lesson())
    elif change == 0 or not student.page:
        return await student.open(student.rng.choice(room.slugs), f"seed={seed}")
    if room.options.scenes and change == _CHANGES_PER_LESSON // 2:
        return await student.change_scene()
    return await student.change_a_setting()


def helpers_of(server: psutil.Process) -> list[psutil.Process]:
    """Its child processes, but for the UMAP worker, which runs at a low priority."""
    return [child for child in server.children() if child.nice() <= server.nice()]


def megabytes(server: psutil.Process) -> float:
    """The server's resident memory, and what its helpers hold besides."""
    helpers = sum(child.memory_full_info().uss for child in helpers_of(server))
    return (server.memory_info().rss + helpers) / 1e6


async def hold_class(server: Server, options: argparse.Namespace, counts: Path) -> Record:
    record, process = Record(), psutil.Process(server.pid)
    slugs = [page.slug for page in LESSONS if (options.lessons_of / page.path).exists()]
    async with joined(server, 0) as lecturer:
        for slug in slugs:
            await lecturer.open(slug)
        if options.umap:
            await lecturer.open("mnist_umap", "scene=run")
            await lecturer.press(_UMAP_BUTTON)
        room = Class(server, options, slugs, record, time.monotonic())
        until, spent = room.began + options.seconds, sum(process.cpu_times()[:2])
        counted = np.fromfile(counts, np.int64) if counts.exists() else None
        ends = [until] * options.students + [room.end_of_surge] * options.surge
        everyone = asyncio.gather(*(study(room, seed, end) for seed, end in enumerate(ends, 1)))
        looking = asyncio.to_thread(look_on, server, until) if options.browser else None
        onlooker = looking and asyncio.ensure_future(looking)
        while time.monotonic() < until:
            record.memory.append(await asyncio.to_thread(megabytes, process))
            await asyncio.sleep(1)
        await everyone
        record.sights = await onlooker if onlooker else []
    helped = sum(sum(child.cpu_times()[:2]) for child in helpers_of(process))
    record.processor_seconds = [sum(process.cpu_times()[:2]) - spent, helped]
    if counted is not None:
        record.views = tuple(np.fromfile(counts, np.int64) - counted)
    if options.umap and process.children() == helpers_of(process):
        record.errors.append("the UMAP worker never started")
    return record


def summary(record: Record, options: argparse.Namespace) -> Iterator[Result]:
    for slug, times in sorted(record.reruns.items()):
        yield Result(f"{slug}: median rerun", float(np.median(times)), "s")
    times = [took for lesson in record.reruns.values() for took in lesson]
    limit = None if options.surge else 2
    yield Result(f"{options.students + options.surge} students: reruns", len(times), "")
    yield Result("Reruns of only part of the page", 100 * record.partial / len(times), "%")
    if record.views:
        yield Result(
            "Views that the cache held whole", 100 * record.views[1] / record.views[0], "%"
        )
    yield Result("Rerun, median", float(np.median(times)), "s")
    yield Result("Rerun, 95th percentile", float(np.percentile(times, 95)), "s", at_most=limit)
    if options.surge:
        recovered = float(np.percentile(record.after_surge, 95))
        yield Result(f"The same, {_RECOVERY_SECONDS} s after the surge", recovered, "s", at_most=1)
    for name, seconds in zip(("server", "helper"), record.processor_seconds, strict=True):
        yield Result(f"Processor time for a rerun, {name}", 1000 * seconds / len(times), "ms")
    yield Result("Errors", len(record.errors), "", at_most=0)
    if options.browser:
        yield Result("Views seen in a browser", len(record.sights), "", at_least=1)
        wrong = sum(not sight.is_right() for sight in record.sights)
        yield Result("Of those, incomplete or out of date", wrong, "", at_most=0)
    yield Result("Server memory, peak", max(record.memory), "MB", at_most=690)
    for sixth, part in enumerate(np.array_split(record.memory, 6), start=1):
        yield Result(f"Server memory, mean of part {sixth} of 6", float(part.mean()), "MB")


def measure(folder: Path, options: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as empty:
        counts = Path(empty, "counts")
        # An empty numba cache makes this UMAP's first run.
        environment = {"NUMBA_CACHE_DIR": empty, "MLVIZ_COUNTS": str(counts)}
        if options.one_core:
            environment["MLVIZ_HELPER"] = "0"
        is_this = folder == APP_ROOT
        command = (
            [sys.executable, "-m", "benchmarks.counting", "run", "app.py"] if is_this else None
        )
        with serve(folder=folder, command=command, environment=environment) as server:
            if options.one_core:
                # Threads that start later inherit this.
                for thread in psutil.Process(server.pid).threads():
                    psutil.Process(thread.id).cpu_affinity(psutil.Process().cpu_affinity()[:1])
            record = asyncio.run(hold_class(server, options, counts))
    print(folder, *record.errors[:10], sep="\n")
    return report(summary(record, options))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    add = parser.add_argument
    add("--students", type=int, default=30)
    add("--seconds", type=int, default=600)
    add("--umap", action="store_true", help="while UMAP compiles and runs")
    add("--scenes", action="store_true", help="also change scene in each lesson")
    add("--link", action="store_true", help="all follow a lecturer's links, with the same seed")
    add("--one-core", action="store_true", help="as on Streamlit Community Cloud (Linux only)")
    add("--surge", type=int, default=0, help="more students, who leave 40 s before the end")
    add("--browser", action="store_true", help="check in Chromium what the server sends meanwhile")
    add("--against", type=Path, help="an older checkout; both then get only the lessons it has")
    add("--older-students", type=int, help="how many that checkout gets, if not as many")
    options = parser.parse_args()
    students, least = options.students + options.surge, 60 if options.surge else 15
    if not (1 <= students <= _MOST_STUDENTS and least <= options.seconds <= _MOST_SECONDS):
        parser.error(f"use 1 to {_MOST_STUDENTS} students and {least} to {_MOST_SECONDS} seconds")
    options.lessons_of = options.against or APP_ROOT
    holds = measure(APP_ROOT, options)
    if options.against:
        options.students = options.older_students or options.students
        measure(options.against, options)
    sys.exit(not holds)


if __name__ == "__main__":
    main()
