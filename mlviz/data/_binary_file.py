"""Turns a workbook, or a Stata or SPSS file, into numbered rows of cells.

Their readers are compiled, and build a whole sheet at once. One stray cell in a far corner can ask
for gigabytes, and a damaged file can crash them, so they run in a process of their own.
"""

import csv
import io
import json
import os
import subprocess
import sys
import threading

from mlviz.data import room, table_files
from mlviz.data.table_files import SheetError, Source
from mlviz.errors import InputError

_MOST_SECONDS = 120
_MOST_MEMORY = 320 * 2**20  # which leaves the server its share of 690 MB
_LEAST_MEMORY, _SWELLING, _USUAL_MEMORY = 70_000_000, 30, 250_000_000
_unpacking = threading.Lock()


def read(content: bytes, kind: str, sheet: str | None) -> Source:
    memory = room.take(min(_LEAST_MEMORY + _SWELLING * len(content), _USUAL_MEMORY), _MOST_MEMORY)
    task = json.dumps([kind, sheet, memory])
    command = [sys.executable, "-P", "-m", "mlviz.data._unpack", task]
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        with _unpacking:
            output = subprocess.run(
                command,
                input=content,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | settings,
                timeout=_MOST_SECONDS,
                check=True,
            ).stdout
    except subprocess.SubprocessError as error:
        if memory < _MOST_MEMORY:
            raise room.NoRoomError from error
        cause = "has a stray cell far from its table" if kind == table_files.WORKBOOK else "is huge"
        raise InputError(
            f"This {kind} file could not be unpacked. It is damaged, or it {cause}. "
            f"{table_files.SAVE_AGAIN}"
        ) from error
    room.take(table_files.reading_bytes(len(output)))
    lines = io.TextIOWrapper(io.BytesIO(output), "utf-8", newline="")
    found = json.loads(lines.readline())
    sheets = tuple(found.get("sheets", ()))
    if "refusal" in found:
        raise SheetError(found["refusal"], sheets)
    rows = enumerate(csv.reader(lines), start=1)
    return Source(rows, found["names"], found["sheet"], sheets, tuple(found["doubts"]))
