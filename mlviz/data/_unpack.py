"""The process behind `_binary_file`: a file comes in, and a line of JSON and the rows go out."""

import csv
import io
import json
import sys
from collections.abc import Iterable

from mlviz.data import _statistics, _workbook, table_files
from mlviz.data.table_files import Row
from mlviz.errors import InputError


def main(kind: str, sheet: str | None, memory: int) -> None:
    if sys.platform == "linux":  # Servers run Linux, and the other systems keep no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would hold the table.
    content, table = sys.stdin.buffer.read(), io.BytesIO()
    found: dict[str, object] = {}
    try:
        is_workbook = kind == table_files.WORKBOOK
        source = _workbook.read(content, sheet) if is_workbook else _statistics.read(content, kind)
        found = {key: value for key, value in vars(source).items() if key != "rows"}
        _write(source.rows, table)
    except InputError as error:
        found |= {"refusal": str(error), **vars(error)}
        table.truncate(0)
    sys.stdout.buffer.write(f"{json.dumps(found)}\n".encode())
    sys.stdout.buffer.write(table.getbuffer())


def _write(rows: Iterable[Row], table: io.BytesIO) -> None:
    text = io.TextIOWrapper(table, "utf-8", "replace", newline="", write_through=True)
    writer = csv.writer(text)
    try:
        for _, row in rows:
            writer.writerow(row)
            if table.tell() > table_files.MOST_BYTES:  # So it costs no more than a CSV file can.
                raise InputError(
                    f"Written out as CSV, the table would be over {table_files.MOST_BYTES >> 20} "
                    "MB. Save fewer rows or columns."
                )
    finally:
        text.detach()


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
