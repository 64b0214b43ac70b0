"""Visits with a table of the student's own."""

import contextlib
import io

from tests.own_tables import csv
from tests.visit import Visit


def with_table(table):
    return Visit("your_data").upload("table", "mine.csv", csv(table))


def assert_snippet_agrees(visit):
    """A snippet reads an uploaded file from the current folder."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(visit.view.snippet(), {})
    printed = dict(line.split(": ", 1) for line in output.getvalue().splitlines())
    assert printed and printed.items() <= visit.readouts().items()
