"""A table that a visitor has brought, or one that comes with mlviz."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from mlviz.course.cache import resident
from mlviz.course.items import Text
from mlviz.course.text import plain
from mlviz.data import samples, table_files, tables
from mlviz.data.tables import Format, Table
from mlviz.maths import column_kinds

EXAMPLES = {"iris": "Iris", "wine": "Wine", "cancer": "Breast cancer", "titanic": "Titanic"}
NOT_INCLUDED = "This link was made with someone's own table, and the data is not included in it."
LIMITS = (
    f"CSV, TSV, text or XLSX, up to {table_files.MOST_BYTES >> 20} MB, "
    f"{table_files.MOST_ROWS:,} rows, {table_files.MOST_COLUMNS:,} columns and "
    f"{column_kinds.MOST_CLASSES} classes; a workbook up to "
    f"{table_files.MOST_UNPACKED_BYTES >> 20} MB unpacked. It stays in the server's memory, for "
    "you alone, until a few minutes after you leave."
)
MOST_DOUBTS = 3


@dataclass(frozen=True, eq=False)
class Loaded:
    title: str
    table: Table
    columns: tuple[column_kinds.Column, ...]
    code: str
    """An expression for the same data frame, after `imports`."""
    imports: str
    digest: str

    def __reduce__(self) -> tuple[Any, ...]:
        """The cache pickles arguments to make its keys, and a digest is far quicker."""
        return str, (self.digest,)

    def summary(self) -> str:
        rows, columns = self.table.frame.shape
        text = f"{rows:,} rows and {columns:,} columns."
        if missing := sum(column.missing for column in self.columns):
            text += f" Missing values: {missing:,}."
        if skipped := self.table.skipped:
            reasons = "; ".join(f"{reason}: {len(lines):,}" for reason, lines in skipped.items())
            text += f" Lines skipped: {sum(map(len, skipped.values())):,} ({reasons})."
        return text

    def doubts(self) -> list[Text]:
        """One notice of what was uncertain in the file, or none."""
        found = self.table.doubts
        more = f" And {len(found) - MOST_DOUBTS} more." * (len(found) > MOST_DOUBTS)
        return [Text(plain(" ".join(found[:MOST_DOUBTS]) + more), "info")] if found else []


def load(name: str, content: bytes, format: Format | None = None) -> Loaded:
    """Raises InputError for a file that cannot be read."""
    format = format or Format()
    table = tables.load(content, name, format)
    given = ", ".join(f"{k}={value!r}" for k, value in asdict(format).items() if value is not None)
    source = f"Path({name!r}).read_bytes(), {name!r}"
    return Loaded(
        name,
        table,
        column_kinds.describe(table.frame),
        f"tables.load({source}, tables.Format({given})).frame",
        "from pathlib import Path\n\nfrom mlviz.data import tables",
        hashlib.sha256(content).hexdigest() + repr((name, format)),
    )


@resident
def example(name: str) -> Loaded:
    frame = samples.table(name)
    table = Table(frame, Format(), (), {}, ())
    code, imports = f'samples.table("{name}")', "from mlviz.data import samples"
    return Loaded(EXAMPLES[name], table, column_kinds.describe(frame), code, imports, name)
