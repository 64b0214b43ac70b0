"""The app on a server that is full while the file `full` is in MLVIZ_WATCH.

The file `queue` holds up just the uploads, and `memory` leaves no memory for them.
Each query that it renders gets a line in the file `rendered` there.
"""

import os
from pathlib import Path

from mlviz.course import render, visitor
from mlviz.ui import heavy_work, memory, shell, turns

folder = Path(os.environ["MLVIZ_WATCH"])


class FullTurns(turns.Turns):
    def _fill_seats(self):
        if not (folder / ("full" if self is turns.shared else "queue")).exists():
            super()._fill_seats()


def noted(lesson, query, uploads):
    with (folder / "rendered").open("a") as lines:
        print(query.get("seed"), file=lines)
    return render.render(lesson, query, uploads)


if type(turns.shared) is turns.Turns:
    turns.shared, visitor.render = FullTurns(seats=4), noted
    heavy_work.uploads = FullTurns(seats=1)
    memory.ceiling = lambda: 0 if (folder / "memory").exists() else 10**10
shell.run()
