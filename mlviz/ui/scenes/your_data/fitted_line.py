"""The point clouds lesson on a table: its line, and what more room between the classes would do."""

import numpy as np

from mlviz.figures.animation import Animation
from mlviz.figures.tables import apart_scene
from mlviz.maths import checks, gap_sweep, tabular
from mlviz.maths.clouds import Cloud
from mlviz.ui import dataset, notes, player
from mlviz.ui.cache import heavy
from mlviz.ui.table_choice import Choice

_EXTRA_GAPS = np.arange(61) / 10


@heavy
def _scene(cloud: Cloud) -> Animation:
    checks.both_classes(cloud.training[1])
    opened = tabular.moved_apart(cloud, _EXTRA_GAPS[-1])
    return apart_scene(gap_sweep.sweep(_EXTRA_GAPS, cloud, opened))


def show(choice: Choice) -> str:
    """Gives Python that makes the `cloud` in view."""
    data = dataset.of_table(choice)
    extra = player.show(_scene(data.cloud))["extra_gap"]
    return notes.join(data.code, f"cloud = tabular.moved_apart(cloud, {extra})" * bool(extra))
