"""A class uploads its tables all at once, on loopback: `python -m benchmarks.uploads`.

The class first studies as in `benchmarks.classroom`, so the server is as large as in a lecture.
Then each uploader brings a 7,043-row table within 10 seconds, a few more bring one at the limits,
and all keep theirs until the last has an answer. The others study throughout, and are timed.
"""

import argparse
import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import numpy as np
import psutil
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks import classroom
from benchmarks.harness import Result, report
from benchmarks.student import Student
from benchmarks.tables import CHURN_ROWS, MOST_MEGABYTES, churn, csv_of_numbers
from mlviz.course.catalogue import LESSONS
from mlviz.data.table_files import MOST_COLUMNS, MOST_ROWS
from mlviz.headless import Server, serve

_WITHIN_SECONDS, _ANSWER_SECONDS, _GONE_SECONDS = 10, 300, 12
_AT_THE_LIMITS = ((MOST_ROWS, 13, 7), (2800, MOST_COLUMNS, 6), (MOST_ROWS, 49, 1))
_NO_ROOM, _QUEUE = "not have enough free memory", "in the queue"


@dataclass
class Answer:
    seconds: float = 0.0
    is_shown: bool = False
    is_refused: bool = False
    saw_queue: bool = False


@dataclass
class Record:
    small: list[Answer] = field(default_factory=list)
    large: list[Answer] = field(default_factory=list)
    others: classroom.Record = field(default_factory=classroom.Record)
    memory: dict[str, float] = field(default_factory=dict)


async def upload(server: Server, student: Student, name: str, content: bytes) -> Answer:
    """Does what a browser does: asks for an address, sends the file there, and reruns."""
    began, request = time.perf_counter(), BackMsg()
    request.file_urls_request.request_id = name
    request.file_urls_request.file_names.append(name)
    await student.socket.send(request.SerializeToString())
    while not (message := await _next(student)).HasField("file_urls_response"):
        pass
    urls = message.file_urls_response.file_urls[0]
    await asyncio.to_thread(_put, server, urls.upload_url, name, content)

    uploader = next(e.file_uploader for e in student._elements if e.HasField("file_uploader"))
    state, request = WidgetState(id=uploader.id), BackMsg()
    state.file_uploader_state_value.uploaded_file_info.add(
        name=name, size=len(content), file_id=urls.file_id, file_urls=urls
    )
    request.rerun_script.page_name = student.page
    request.rerun_script.widget_states.widgets.append(state)
    await student.socket.send(request.SerializeToString())
    answer = Answer()
    with suppress(TimeoutError):
        # While a file waits in the browser, the server runs the page to show its place.
        while not (answer.is_shown or answer.is_refused):
            await _hear_run(student, name, answer)
    answer.seconds = time.perf_counter() - began
    return answer


async def _hear_run(student: Student, name: str, answer: Answer) -> None:
    while not (message := await _next(student)).HasField("script_finished"):
        element = message.delta.new_element
        if element.HasField("exception"):
            student.errors.append(f"{name}: {element.exception.message}")
        answer.is_shown |= element.markdown.body.startswith(name)
        answer.is_refused |= _NO_ROOM in element.alert.body
        notes = [note.spinner.text for note in message.delta.new_transient.elements]
        answer.saw_queue |= any(_QUEUE in note for note in [*notes, element.alert.body])


async def _next(student: Student) -> ForwardMsg:
    async with asyncio.timeout(_ANSWER_SECONDS):
        return ForwardMsg.FromString(await student.socket.recv(decode=False))


def _put(server: Server, path: str, name: str, content: bytes) -> None:
    with requests.Session() as browser:
        browser.trust_env = False
        browser.get(f"{server.url}/_stcore/health")
        token = {"X-Xsrftoken": browser.cookies["_streamlit_xsrf"] or ""}
        files = {"file": (name, content, "text/csv")}
        browser.put(server.url + path, files=files, headers=token).raise_for_status()


def megabytes(server: psutil.Process) -> float:
    """A process that ends while it is being measured counts as nothing."""
    with suppress(psutil.Error):
        return classroom.megabytes(server)
    return server.memory_info().rss / 1e6


@asynccontextmanager
async def watched(server: psutil.Process, record: Record) -> AsyncIterator[None]:
    async def watch() -> None:
        while True:
            now = await asyncio.to_thread(megabytes, server)
            record.memory["peak"] = max(now, record.memory.get("peak", 0))
            await asyncio.sleep(0.05)

    watcher = asyncio.create_task(watch())
    yield
    watcher.cancel()


async def hold_class(
    server: Server, files: list[bytes], small: int, others: int, warm: int
) -> Record:
    record, process, over = Record(), psutil.Process(server.pid), asyncio.Event()
    # A browser does not wait for another to finish sending.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(files) + 1))
    answers = [asyncio.Future[Answer]() for _ in files]

    async def bring(number: int) -> None:
        async with classroom.joined(server, number) as student:
            student.errors = record.others.errors
            await asyncio.sleep(random.Random(number).uniform(0, _WITHIN_SECONDS))
            await student.open("your_data")
            answers[number].set_result(
                await upload(server, student, f"table{number}", files[number])
            )
            await over.wait()

    async def study(seeds: range, seconds: float, into: classroom.Record) -> None:
        manner = argparse.Namespace(link=False, scenes=False, surge=0)
        room = classroom.Class(server, manner, [p.slug for p in LESSONS], into, time.monotonic())
        await asyncio.gather(*(classroom.study(room, s, room.began + seconds) for s in seeds))

    async with classroom.joined(server, 0) as lecturer:
        for lesson in LESSONS:
            await lecturer.open(lesson.slug)
        await study(range(100, 130), warm, classroom.Record(errors=record.others.errors))
        record.memory["before"] = megabytes(process)
        record.memory["server before"] = process.memory_info().rss / 1e6
        async with watched(process, record), asyncio.TaskGroup() as everyone:
            timed = everyone.create_task(study(range(1, others + 1), 3600, record.others))
            for number in range(len(files)):
                everyone.create_task(bring(number))
            done = await asyncio.gather(*answers)
            timed.cancel()
            await asyncio.sleep(3)
            record.memory["kept"] = megabytes(process)
            over.set()
    record.small, record.large = done[:small], done[small:]
    await asyncio.sleep(_GONE_SECONDS)
    record.memory["after"] = process.memory_info().rss / 1e6
    return record


def summary(record: Record) -> Iterator[Result]:
    for name, answers in (("7,043 rows", record.small), ("At the limits", record.large)):
        if not answers:
            continue
        refused = sum(a.is_refused for a in answers)
        yield Result(f"{name}: shown", sum(a.is_shown for a in answers), "")
        yield Result(f"{name}: told that there is no room", refused, "")
        neither = sum(not (a.is_shown or a.is_refused) for a in answers)
        yield Result(f"{name}: neither", neither, "", at_most=0)
        yield Result(f"{name}: saw their place in the queue", sum(a.saw_queue for a in answers), "")
        yield Result(f"{name}: median wait", float(np.median([a.seconds for a in answers])), "s")
        yield Result(f"{name}: longest wait", max(a.seconds for a in answers), "s")
    times = [took for lesson in record.others.reruns.values() for took in lesson]
    yield Result("The others: reruns", len(times), "")
    yield Result("The others: median", float(np.median(times)), "s")
    yield Result("The others: 95th percentile", float(np.percentile(times, 95)), "s", at_most=2)
    yield Result("Errors", len(record.others.errors), "", at_most=0)
    yield Result("Memory before the uploads", record.memory["before"], "MB")
    yield Result("Memory, peak", record.memory["peak"], "MB", at_most=MOST_MEGABYTES)
    yield Result("Memory with every table kept", record.memory["kept"], "MB")
    yield Result("The server alone, before the uploads", record.memory["server before"], "MB")
    yield Result("The server alone, after everybody has left", record.memory["after"], "MB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.uploads", description=__doc__)
    parser.add_argument("--students", type=int, default=30, help="who bring 7,043 rows")
    parser.add_argument("--large", type=int, default=5, help="who bring a table at the limits")
    parser.add_argument("--others", type=int, default=10, help="who only study")
    parser.add_argument("--warm", type=int, default=40, help="seconds that 30 study beforehand")
    options = parser.parse_args()
    files = [churn(CHURN_ROWS, seed) for seed in range(options.students)]
    files += [csv_of_numbers(*_AT_THE_LIMITS[n % 3]) for n in range(options.large)]
    # Uploads are freed this long after their tab closes, which is usually two minutes.
    with serve(environment={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "2"}) as server:
        record = asyncio.run(
            hold_class(server, files, options.students, options.others, options.warm)
        )
    print(*record.others.errors[:10], sep="\n")
    sys.exit(not report(summary(record)))


if __name__ == "__main__":
    main()
