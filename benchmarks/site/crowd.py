"""A thousand students take a tour at once. Each asks for the files that a browser asked for."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

import numpy as np

from benchmarks.harness import Result

STUDENTS = 1000
_ARRIVAL_SECONDS, _READING_SECONDS, _PATIENCE_SECONDS = 20, (1, 3), 30


def measure(address: str, tours: Sequence[Sequence[Sequence[str]]]) -> Iterator[Result]:
    """A tour is a list of steps, and a step is the paths that it loads."""
    first: list[float] = []
    later: list[float] = []
    errors = 0

    async def student(number: int) -> None:
        nonlocal errors
        chance = np.random.default_rng(number)
        await asyncio.sleep(chance.uniform(0, _ARRIVAL_SECONDS))
        for place, paths in enumerate(tours[number % len(tours)]):
            start = time.monotonic()
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    for path in paths:
                        await _fetch(address, path)
            except OSError:
                errors += 1
            if paths:
                (later if place else first).append(1000 * (time.monotonic() - start))
            await asyncio.sleep(chance.uniform(*_READING_SECONDS))

    async def everybody() -> None:
        await asyncio.gather(*map(student, range(STUDENTS)))

    asyncio.run(everybody())
    name = f"{STUDENTS:,} students"
    yield Result(f"{name}: errors", errors, "", at_most=0)
    yield Result(f"{name}: first page's files, 95th percentile", np.percentile(first, 95), "ms")
    yield Result(f"{name}: a step's files, 95th percentile", np.percentile(later, 95), "ms")


async def _fetch(address: str, path: str) -> None:
    server = urlsplit(address)
    reader, writer = await asyncio.open_connection(server.hostname, server.port)
    try:
        # Not gzipped: a real host keeps its packed files, where nginx would pack each anew.
        headers = f"Host: {server.netloc}\r\nConnection: close\r\n"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
        if not (await reader.read()).startswith(b"HTTP/1.1 200"):
            raise ConnectionError(path)
    finally:
        writer.close()
