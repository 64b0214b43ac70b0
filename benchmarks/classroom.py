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

import numpy as np
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.harness import Result, report
from benchmarks.student import Student
from mlviz.course.catalogue import LESSONS
from mlviz.headless import Server, serve

_PAUSE = (3.0, 7.0)
_CHANGES_PER_LESSON = 6
_MOST_STUDENTS, _MOST_SECONDS = 200, 900
_UMAP_BUTTON = "Run UMAP"


@dataclass
class Record:
    reruns: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)
    processor_seconds: list[float] = field(default_factory=list)


@asynccontextmanager
async def joined(server: Server, seed: int) -> AsyncIterator[Student]:
    address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    async with connect(address, max_size=None, proxy=None, ping_interval=None) as socket:
        yield Student(socket, random.Random(seed))


async def study(server: Server, seed: int, until: float, roams: bool, record: Record) -> None:
    try:
        async with joined(server, seed) as student:
            student.errors = record.errors
            await asyncio.sleep(student.rng.uniform(0, _PAUSE[1]))
            turn = 0
            while time.monotonic() < until:
                change = turn % (_CHANGES_PER_LESSON + 1)
                if change == 0:
                    took = await student.open(student.rng.choice(LESSONS).slug, f"seed={seed}")
                elif roams and change == _CHANGES_PER_LESSON // 2:
                    took = await student.change_scene()
                else:
                    took = await student.change_a_setting()
                record.reruns[student.page].append(took)
                turn += 1
                await asyncio.sleep(max(0, student.rng.uniform(*_PAUSE) - took))
    except (TimeoutError, OSError, WebSocketException) as error:
        record.errors.append(f"student {seed}: {error!r}")


def helpers_of(server: psutil.Process) -> list[psutil.Process]:
    """Its child processes, but for the UMAP worker, which runs at a low priority."""
    return [child for child in server.children() if child.nice() <= server.nice()]


def megabytes(server: psutil.Process) -> float:
    """The server's resident memory, and what its helpers hold besides."""
    helpers = sum(child.memory_full_info().uss for child in helpers_of(server))
    return (server.memory_info().rss + helpers) / 1e6


async def hold_class(
    server: Server, students: int, seconds: int, with_umap: bool, roams: bool
) -> Record:
    record, process = Record(), psutil.Process(server.pid)
    async with joined(server, 0) as lecturer:
        for lesson in LESSONS:
            await lecturer.open(lesson.slug)
        if with_umap:
            await lecturer.open("mnist_umap", "scene=run")
            await lecturer.press(_UMAP_BUTTON)
        until, spent = time.monotonic() + seconds, sum(process.cpu_times()[:2])
        everyone = asyncio.gather(
            *(study(server, seed + 1, until, roams, record) for seed in range(students))
        )
        while time.monotonic() < until:
            record.memory.append(await asyncio.to_thread(megabytes, process))
            await asyncio.sleep(1)
        await everyone
    helped = sum(sum(child.cpu_times()[:2]) for child in helpers_of(process))
    record.processor_seconds = [sum(process.cpu_times()[:2]) - spent, helped]
    if with_umap and process.children() == helpers_of(process):
        record.errors.append("the UMAP worker never started")
    return record


def summary(record: Record, students: int, with_umap: bool) -> Iterator[Result]:
    for slug, times in sorted(record.reruns.items()):
        yield Result(f"{slug}: median rerun", float(np.median(times)), "s")
    times = [took for lesson in record.reruns.values() for took in lesson]
    limit = 1 if students <= 30 and not with_umap else 2
    yield Result(f"{students} students: reruns", len(times), "")
    yield Result("Rerun, median", float(np.median(times)), "s")
    yield Result("Rerun, 95th percentile", float(np.percentile(times, 95)), "s", at_most=limit)
    for name, seconds in zip(("server", "helper"), record.processor_seconds, strict=True):
        yield Result(f"Processor time for a rerun, {name}", 1000 * seconds / len(times), "ms")
    yield Result("Errors", len(record.errors), "", at_most=0)
    yield Result("Server memory, peak", max(record.memory), "MB", at_most=690)
    for fifth, part in enumerate(np.array_split(record.memory, 5), start=1):
        yield Result(f"Server memory, mean of part {fifth} of 5", float(part.mean()), "MB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--umap", action="store_true", help="while UMAP compiles and runs")
    parser.add_argument("--scenes", action="store_true", help="also change scene in each lesson")
    options = parser.parse_args()
    if not (1 <= options.students <= _MOST_STUDENTS and 15 <= options.seconds <= _MOST_SECONDS):
        parser.error(f"use 1 to {_MOST_STUDENTS} students and 15 to {_MOST_SECONDS} seconds")
    # An empty numba cache makes this UMAP's first run.
    with (
        tempfile.TemporaryDirectory() as empty,
        serve(environment={"NUMBA_CACHE_DIR": empty}) as server,
    ):
        record = asyncio.run(
            hold_class(server, options.students, options.seconds, options.umap, options.scenes)
        )
    print(*record.errors[:10], sep="\n")
    sys.exit(not report(summary(record, options.students, options.umap)))


if __name__ == "__main__":
    main()
