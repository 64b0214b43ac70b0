"""Checks a scene on the two kinds of data that a student can bring."""

import contextlib
import io

import numpy as np

from mlviz.course.inputs import drawn_points
from mlviz.maths.cloud_edits import Edits

_LINE = np.column_stack([np.linspace(-3, 3, 12), np.ones(12)])
OWN_DATA = {
    "table": {"data": "titanic"},
    "drawn": {"size": 0, "drawn": drawn_points.as_text(Edits().add(_LINE, 0).add(-_LINE, 1))},
}


def assert_snippet_reproduces(visit):
    assert not visit.warnings
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(visit.view.snippet(), {})
    printed = dict(line.split(": ") for line in output.getvalue().splitlines())
    assert printed and printed.items() <= visit.readouts().items()
