"""From an uploaded table to its picture, or to its refusal; and what a table costs in memory."""

import io
import tempfile
import threading
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pyreadstat
from playwright.sync_api import FilePayload, Page

from benchmarks.harness import Bench, Result, median, serve_copy
from mlviz.data import table_files, tables
from mlviz.headless import Server, settle
from mlviz.maths import column_kinds, table_models, tabular

Maker = Callable[[], bytes]

CHURN_ROWS = 7043
MOST_MILLISECONDS, MOST_TO_REFUSE = 3000, 2000
MOST_GROWTH, MOST_MEGABYTES = 12, 690


def measure(bench: Bench) -> Iterator[Result]:
    # No table is used twice, so that no cache can answer.
    serial = count()

    def upload(rows: int) -> float:
        settle(page)
        content = churn(rows, next(serial))
        return bench.to_picture(page, lambda: _upload(page, content))

    with bench.page("your_data") as page:
        small, large = (median(lambda n=n: upload(n * CHURN_ROWS), 3) for n in (1, 10))  # type: ignore[misc]
        yield Result("your_data: 7,043-row table to picture", small, "ms", MOST_MILLISECONDS)
        yield Result("your_data: time for ten times the rows", large / small, "x", MOST_GROWTH)
        for name, make in _cases(bench, _REFUSED):
            yield Result(
                f"your_data: refusing {name}", _refusal(page, make()), "ms", MOST_TO_REFUSE
            )
    if bench.is_own:
        growth = _allocated(10 * CHURN_ROWS) / _allocated(CHURN_ROWS)
        yield Result("your_data: memory for ten times the rows", growth, "x", MOST_GROWTH)
    for name, make in _cases(bench, _AT_THE_LIMIT):
        yield Result(
            f"your_data: server's peak, {name}", _peak(bench, make()), "MB", MOST_MEGABYTES
        )


def _cases(bench: Bench, files: dict[str, Maker]) -> list[tuple[str, Maker]]:
    """A comparison keeps to the formats that every release reads."""
    newer = ("Stata", "SPSS", "ARFF") if bench.is_brief else ()
    return [(name, make) for name, make in files.items() if not any(n in name for n in newer)]


def _upload(page: Page, content: bytes, name: str = "table.csv") -> None:
    file: FilePayload = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def _refusal(page: Page, content: bytes) -> float:
    settle(page)
    name = f"refused{len(content)}"
    _upload(page, content, name)
    page.get_by_test_id("stAlert").filter(has_text=name).wait_for()
    return page.evaluate("performance.now() - watch.input")


def _allocated(rows: int) -> float:
    """The peak that Python and NumPy allocate from the file to the scores, in this process."""
    content = churn(rows, 0)
    tracemalloc.start()
    table = tables.read_table(content, "churn.csv")
    features = tuple(c.name for c in column_kinds.describe(table)[:-1] if not c.flaw)
    table_models.compare(tabular.sample(table, tabular.Task(features, "Churn")))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def _peak(bench: Bench, content: bytes) -> float:
    """On a fresh server, from the upload to the picture."""
    readings, done = [], threading.Event()

    def watch(server: Server) -> None:
        while not done.is_set():
            readings.append(bench.memory(server) + _unpacker(server))
            time.sleep(0.005)

    with serve_copy(bench.folder) as server, bench.page("your_data", server) as page:
        settle(page)
        watcher = threading.Thread(target=watch, args=(server,))
        watcher.start()
        try:
            bench.to_picture(page, lambda: _upload(page, content))
        finally:
            done.set()
            watcher.join()
    return max(readings)


def _unpacker(server: Server) -> float:
    """The megabytes of the process that reads a workbook, while there is one."""
    with suppress(psutil.Error):
        for child in psutil.Process(server.pid).children():
            if "mlviz.data._unpack" in child.cmdline():
                return child.memory_info().rss / 1e6
    return 0


def churn(rows: int, seed: int) -> bytes:
    """Made up, and shaped like IBM's churn table: an ID, 15 text columns, 4 numbers, a target."""
    rng = np.random.default_rng(seed)
    months, charge = rng.integers(0, 73, rows), rng.uniform(18, 119, rows).round(2)
    answers = ["Yes", "No", "No", "Yes", "No service"]
    table = pd.DataFrame(
        {"customerID": [f"{i:06}-ABCD" for i in range(rows)]}
        | {f"Service{i}": rng.choice(answers, rows) for i in range(15)}
        | {"Senior": rng.integers(0, 2, rows), "tenure": months, "MonthlyCharges": charge}
    )
    table["TotalCharges"] = np.where(months > 0, (months * charge).round(2), np.nan)
    table["Churn"] = np.where(rng.normal(charge / 60 - months / 25, 1) > 0.5, "Yes", "No")
    return table.to_csv(index=False, na_rep=" ").encode()


def _numbers(rows: int, columns: int, digits: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    values = rng.integers(10 ** (digits - 1), 10**digits, (rows, columns - 1))
    return pd.DataFrame(values).add_prefix("x").assign(y=rng.integers(0, 2, rows))


@cache
def csv_of_numbers(rows: int, columns: int, digits: int) -> bytes:
    return _numbers(rows, columns, digits).to_csv(index=False).encode()


@cache
def _workbook(rows: int, columns: int) -> bytes:
    file = io.BytesIO()
    _numbers(rows, columns, 6).to_excel(file, index=False)
    return file.getvalue()


def _stata(rows: int, columns: int, digits: int) -> bytes:
    file = io.BytesIO()
    _numbers(rows, columns, digits).astype(np.int8).to_stata(file, write_index=False)
    return file.getvalue()


def _spss(rows: int, columns: int, digits: int) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.zsav")
        pyreadstat.write_sav(_numbers(rows, columns, digits), path, compress=True)
        return path.read_bytes()


def _arff(rows: int, columns: int, digits: int) -> bytes:
    names, _, data = csv_of_numbers(rows, columns, digits).partition(b"\n")
    header = b"".join(b"@attribute %s numeric\n" % name for name in names.split(b","))
    return b"@relation table\n" + header + b"@data\n" + data


_AT_THE_LIMIT: dict[str, Maker] = {
    "200,000 rows of 49 digits": lambda: csv_of_numbers(table_files.MOST_ROWS, 49, 1),
    "200,000 rows of distinct numbers": lambda: csv_of_numbers(table_files.MOST_ROWS, 13, 7),
    "1,000 columns": lambda: csv_of_numbers(2800, table_files.MOST_COLUMNS, 6),
    "a 40 MB workbook": lambda: _workbook(50_000, 20),
    "Stata, 200,000 rows of 49 digits": lambda: _stata(table_files.MOST_ROWS, 49, 1),
    "compressed SPSS of distinct numbers": lambda: _spss(table_files.MOST_ROWS, 13, 7),
    "ARFF, 200,000 rows of 49 digits": lambda: _arff(table_files.MOST_ROWS, 49, 1),
}
_REFUSED: dict[str, Maker] = {
    "200,001 rows": lambda: csv_of_numbers(table_files.MOST_ROWS + 1, 13, 7),
    "1,001 columns": lambda: csv_of_numbers(2800, table_files.MOST_COLUMNS + 1, 6),
    "a workbook of 200,001 rows": lambda: _workbook(table_files.MOST_ROWS + 1, 2),
    "compressed SPSS of 200,001 rows": lambda: _spss(table_files.MOST_ROWS + 1, 13, 1),
    "ARFF of 200,001 rows": lambda: _arff(table_files.MOST_ROWS + 1, 13, 7),
    "19 MB of noise": lambda: np.random.default_rng(0).bytes(19 * 10**6),
}
