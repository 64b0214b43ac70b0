"""Why columns are scaled, shown on two columns of the wine table."""

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, NoSettings, Scene
from mlviz.course.text import join
from mlviz.data import samples
from mlviz.figures.animation import Animation
from mlviz.figures.table_steps import scaling_scene
from mlviz.maths import scaling
from mlviz.maths.clouds import Cloud

COLUMNS = ["proline", "flavanoids"]
_LISTED = (0, 1, 70, 71, 140, 141)
_FRAMES = 41
_ABOUT = Text(
    "This picture always shows two columns of the wine table. Proline has far larger numbers than "
    "flavanoids, so at first it alone decides which wines are close. Scaling gives both columns "
    "the same spread."
)


def wines() -> Cloud:
    table = samples.table("wine")
    grapes, y = np.unique(table["cultivar"].to_numpy(dtype=str), return_inverse=True)
    names, everyone = tuple(map(str.capitalize, COLUMNS)), np.ones(len(y), dtype=bool)
    return Cloud(table[COLUMNS].to_numpy(), y, everyone, names, tuple(map(str, grapes)))


@cached
def draw(s: NoSettings) -> Animation:
    cloud = wines()
    stretches = scaling.stretches(cloud.X, _FRAMES)
    unlike = [scaling.has_unlike_neighbour(cloud.X * [1, by], cloud.y) for by in stretches]
    return scaling_scene(cloud, _LISTED, stretches, np.array(unlike))


def snippet(now: Moment[NoSettings]) -> str:
    return join(
        f"""
        from mlviz.data import samples
        from mlviz.maths import scaling

        table = samples.table("wine")
        X = table[{COLUMNS}].to_numpy() * [1, {now.position["stretch"]}]
        unlike = scaling.has_unlike_neighbour(X, table["cultivar"].to_numpy())
        print(f"unlike: {{unlike.sum()}} of {{len(X)}}")
        """
    )


SCENE = Scene(
    "scaling",
    "Scaling",
    "Press play to scale two columns.",
    NoSettings,
    draw,
    snippet,
    sidebar=lambda now: [_ABOUT],
)
