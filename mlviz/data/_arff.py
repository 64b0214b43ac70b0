"""Turns Weka's ARFF into numbered rows of cells."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from mlviz.data import _text_file, table_files
from mlviz.data.table_files import Row, Source
from mlviz.errors import InputError

_OPENING = re.compile(r"(?i)(?:\s++|%[^\r\n]*+)*+@(?:relation|attribute)\s")
_ATTRIBUTE = re.compile(r"""(?i)@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(\{.*\})?""")


def is_arff(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str) -> Source:
    # This is liac-arff, which has no wheel of its own. SciPy's reader takes no strings or accents.
    from sklearn.externals import _arff

    lines = ((number, line.strip()) for number, line in enumerate(_text_file.lines(text), 1))
    filled = ((number, line) for number, line in lines if line and not line.startswith("%"))
    attributes = []
    for _, line in filled:
        if line.lower().startswith("@data"):
            break
        attributes += _ATTRIBUTE.findall(line)[:1]
    data = list(islice(filled, table_files.MOST_LINES))
    table_files.check_size(len(data), len(attributes))

    # Cells stay as typed. Only a sparse row needs the classes: it leaves out the first one.
    is_sparse = any(line.startswith("{") for _, line in data)
    header = [
        f"@attribute a{place} {classes if is_sparse and classes else 'string'}"
        for place, (_, classes) in enumerate(attributes)
    ]
    body = (line.removesuffix(",") for _, line in data)
    try:
        parts = chain(["@relation table"], header, ["@data"], body)
        values = _arff.load(parts, return_type=_arff.DENSE_GEN)["data"]
    except _arff.ArffException as error:
        raise InputError(
            "This ARFF file does not describe its columns under @attribute."
        ) from error

    def rows() -> Iterator[Row]:
        for number, _ in data:
            try:
                yield number, [cell or "" for cell in next(values)]
            except (_arff.ArffException, ValueError) as error:
                raise InputError(
                    f"Line {number:,} does not fit the {len(attributes):,} columns that this ARFF "
                    "file describes. Check its commas and quotation marks."
                ) from error

    return Source(rows(), [name.strip("'\"") for name, _ in attributes])
