"""A table that a visitor has brought, or one that comes with mlviz."""

import hashlib
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from mlviz.course.cache import resident
from mlviz.course.items import Text
from mlviz.course.text import plain
from mlviz.data import samples, table_files, tables
from mlviz.data.room import NoRoomError
from mlviz.data.tables import Format, Table
from mlviz.errors import InputError
from mlviz.maths import column_kinds, tabular

EXAMPLES = {"iris": "Iris", "wine": "Wine", "cancer": "Breast cancer", "titanic": "Titanic"}
NOT_INCLUDED = "This link was made with someone's own table, and the data is not included in it."
LIMITS = (
    f"CSV or other text, Excel, ODS, ARFF, Stata or SPSS, up to {table_files.MOST_BYTES >> 20} MB "
    f"({table_files.MOST_UNPACKED_BYTES >> 20} MB unpacked), {table_files.MOST_ROWS:,} rows, "
    f"{table_files.MOST_COLUMNS:,} columns and {column_kinds.MOST_CLASSES} classes. It stays in "
    "the server's memory, for you alone, until a few minutes after you leave."
)
MOST_DOUBTS, _MOST_MARKS = 3, 4
_LINE_BYTES = 40  # a Python number in a list


@dataclass(frozen=True, eq=False)
class Loaded:
    title: str
    table: Table
    columns: tuple[column_kinds.Column, ...]
    code: str
    """An expression for the same data frame, after `imports`."""
    imports: str
    digest: str
    content: bytes = b""
    given: Format = field(default_factory=Format)
    """The visitor's corrections."""

    def __reduce__(self) -> tuple[Any, ...]:
        """The cache pickles arguments to make its keys, and a digest is far quicker."""
        return str, (self.digest,)

    @property
    def size(self) -> int:
        """The bytes that it holds."""
        skipped = _LINE_BYTES * sum(map(len, self.table.skipped.values()))
        return len(self.content) + int(self.table.frame.memory_usage(deep=True).sum()) + skipped

    def summary(self) -> str:
        rows, columns = self.table.frame.shape
        text = f"{rows:,} rows and {columns:,} columns"
        text += f", from the sheet “{self.table.format.sheet}”." if self.table.sheets[1:] else "."
        if missing := sum(column.missing for column in self.columns):
            marks = ", ".join(
                f"“{mark}”" for mark in (self.table.format.missing or ())[:_MOST_MARKS]
            )
            text += f" Missing values: {missing:,}{f' (marked {marks})' * bool(marks)}."
        if skipped := self.table.skipped:
            reasons = "; ".join(f"{reason}: {len(lines):,}" for reason, lines in skipped.items())
            text += f" Lines skipped: {sum(map(len, skipped.values())):,} ({reasons})."
        return text

    def doubts(self) -> list[Text]:
        """One notice of what was uncertain in the file, or none."""
        found = self.table.doubts
        more = f" And {len(found) - MOST_DOUBTS} more." * (len(found) > MOST_DOUBTS)
        return [Text(plain(" ".join(found[:MOST_DOUBTS]) + more), "info")] if found else []


def load(
    name: str, content: bytes, format: Format | None = None, like: Loaded | None = None
) -> Loaded:
    """Raises InputError for a file that cannot be read. The code calls `like`'s frame `table`."""
    format = format or Format()
    table = tables.load(content, name, format, like.table.frame if like else None)
    given = ", ".join(f"{k}={value!r}" for k, value in asdict(format).items() if value is not None)
    source = f"Path({name!r}).read_bytes(), {name!r}"
    return Loaded(
        name,
        table,
        _columns(table),
        f"tables.load({source}, tables.Format({given}){', like=table' * bool(like)}).frame",
        "from pathlib import Path\n\nfrom mlviz.data import tables",
        hashlib.sha256(content).hexdigest() + repr((name, format, like and like.digest)),
        content,
        format,
    )


def load_like(new: Loaded, known: Loaded) -> Loaded:
    """New rows again, read in the way of the table that a model learns from."""
    format, theirs = new.given, known.table.format
    if format.missing is None:
        format = replace(format, missing=known.given.missing)
    if format.decimal is None and theirs.separator == new.table.format.separator:
        try:
            return load(new.title, new.content, replace(format, decimal=theirs.decimal), known)
        except NoRoomError:
            raise
        except InputError:
            pass  # the new rows prove to have the other mark
    return load(new.title, new.content, format, known)


def fitting_bytes(loaded: Loaded, task: tabular.Task) -> int:
    """The most that a map or a model of the table was seen to take, rounded up."""
    features = set(task.features)
    used = [column for column in loaded.columns if column.name in features]
    words = sum(min(c.distinct + 1, tabular.MOST_CATEGORIES) for c in used if not c.is_numeric)
    width = sum(column.is_numeric for column in used) + min(words, 2 * tabular.MOST_ONE_HOT)
    return 10_000_000 + 60 * width * min(len(loaded.table.frame), tabular.MOST_ROWS)


def _columns(table: Table) -> tuple[column_kinds.Column, ...]:
    return tuple(
        replace(column, flaw="set aside by the file") if column.name in table.aside else column
        for column in column_kinds.describe(table.frame)
    )


@resident
def example(name: str) -> Loaded:
    frame = samples.table(name)
    table = Table(frame, Format(), (), {}, ())
    code, imports = f'samples.table("{name}")', "from mlviz.data import samples"
    return Loaded(EXAMPLES[name], table, column_kinds.describe(frame), code, imports, name)
