"""The app on a server that is full while the file `full` is in MLVIZ_WATCH.

Each query that it renders gets a line in the file `rendered` there.
"""

import os
from pathlib import Path

from mlviz.course import render, visitor
from mlviz.ui import shell, turns

folder = Path(os.environ["MLVIZ_WATCH"])


class FullTurns(turns.Turns):
    def _fill_seats(self):
        if not (folder / "full").exists():
            super()._fill_seats()


def noted(lesson, query, uploads):
    with (folder / "rendered").open("a") as lines:
        print(query.get("seed"), file=lines)
    return render.render(lesson, query, uploads)


if type(turns.shared) is turns.Turns:
    turns.shared, visitor.render = FullTurns(seats=4), noted
shell.run()
