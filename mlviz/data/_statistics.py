"""Turns a Stata or SPSS file into rows of text."""

import io
from collections.abc import Iterator
from typing import Any

from mlviz.data import table_files
from mlviz.data.table_files import Source
from mlviz.errors import InputError


def read(content: bytes, kind: str) -> Source:
    import pyreadstat

    reader: Any = pyreadstat.read_dta if kind == table_files.STATA else pyreadstat.read_sav
    try:
        _, about = reader(io.BytesIO(content), metadataonly=True, output_format="dict")
        table_files.check_size(about.number_rows or 0, about.number_columns)
        # An SPSS file need not state its length.
        limit = 0 if about.number_rows else table_files.MOST_LINES
        columns, about = reader(io.BytesIO(content), row_limit=limit, output_format="dict")
        table_files.check_size(about.number_rows or 0, about.number_columns)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise InputError(f"This {kind} file is damaged. {table_files.SAVE_AGAIN}") from error
    cells = [
        _cells(
            values, about.variable_value_labels.get(name, {}), about.readstat_variable_types[name]
        )
        for name, values in columns.items()
    ]
    return Source(enumerate(map(list, zip(*cells, strict=True)), start=1), list(columns))


def _cells(values: Any, labels: dict[object, str], storage: str) -> Iterator[str]:
    """Labels stand for their codes, unless only some values have one, as with 99 for "refused"."""
    import numpy as np

    present = (value for value in values if value == value and value not in (None, ""))
    if labels and all(value in labels for value in present):
        values = map(labels.get, values)
    elif storage == "float":  # In 32 bits, 1.1 would come out as 1.100000023841858.
        values = (float(str(np.float32(v))) if isinstance(v, float) else v for v in values)
    return map(table_files.as_cell, values)
