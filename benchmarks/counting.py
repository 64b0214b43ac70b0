"""`streamlit`, counting the views that it is asked for and those that the cache held whole.

The two counts go to the file that MLVIZ_COUNTS names.
"""

import os
import threading
from typing import Any

import numpy as np
from streamlit.web.cli import main

from mlviz.course import cache, visitor

counts = np.memmap(os.environ["MLVIZ_COUNTS"], np.int64, "w+", shape=2)
this_thread = threading.local()
fill, look = cache._fill, visitor.Visitor.look


def counted_fill(*arguments: Any) -> bool:
    has_computed = fill(*arguments)
    this_thread.has_computed = has_computed or getattr(this_thread, "has_computed", False)
    return has_computed


def counted_look(self: visitor.Visitor, *arguments: Any) -> Any:
    this_thread.has_computed, before = False, self.view
    view = look(self, *arguments)
    # A part of the page may find that the whole must run, which asks for the same view again.
    if before is None or before.link != view.link or this_thread.has_computed:
        counts[:] += (1, not this_thread.has_computed)
    return view


if __name__ == "__main__":
    cache._fill, visitor.Visitor.look = counted_fill, counted_look  # type: ignore[assignment]
    main()
