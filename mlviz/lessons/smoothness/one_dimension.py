"""Functions of one variable, copied with flat pieces: three curves, and labels along a line."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import flag, random_seed
from mlviz.figures import flat_pieces as figures
from mlviz.figures.animation import Animation
from mlviz.maths import flat_pieces


@dataclass(frozen=True)
class CurveSettings:
    jump: bool = flag("Give the wave a jump", help="A jump is like an edge in a photo.")
    seed: int = random_seed("Seed of the random curves", key="curves")


@dataclass(frozen=True)
class LabelSettings:
    seed: int = random_seed("Seed of the shuffle", key="shuffle")


@cached
def draw_curves(s: CurveSettings) -> Animation:
    curves = flat_pieces.curves(s.seed, s.jump)
    copies = {name: flat_pieces.approximate(values) for name, values in curves.items()}
    decays = {name: flat_pieces.smoothness(copy) for name, copy in copies.items()}
    return figures.curves_scene(copies, decays)


@cached
def draw_labels(s: LabelSettings) -> Animation:
    labels = flat_pieces.labels(s.seed)
    return figures.labels_scene({name: flat_pieces.approximate(y) for name, y in labels.items()})


def curves_snippet(now: Moment[CurveSettings]) -> str:
    s, pieces = now.settings, now.position["pieces"]
    return f"""
        from mlviz.maths import flat_pieces

        for name, values in flat_pieces.curves(seed={s.seed}, jump={s.jump}).items():
            copies = flat_pieces.approximate(values)
            print(f"error-{{name}}: {{copies.errors[{pieces - 1:.0f}]:.2f}}")  # {pieces:.0f} pieces
            print(f"alpha-{{name}}: {{flat_pieces.smoothness(copies).alpha:.2f}}")
    """


def labels_snippet(now: Moment[LabelSettings]) -> str:
    return f"""
        from mlviz.maths import flat_pieces

        for name, labels in flat_pieces.labels(seed={now.settings.seed}).items():
            copies = flat_pieces.approximate(labels, most={now.position["pieces"]:.0f})
            print(f"error-{{name}}: {{copies.errors[-1]:.2f}}")
    """


CURVES = Scene(
    "curves",
    "Three curves",
    "Press play to copy each curve with more flat pieces. Whose error falls fastest?",
    CurveSettings,
    draw_curves,
    curves_snippet,
)
LABELS = Scene(
    "labels",
    "Labels on a line",
    "Add pieces until they pass through every point. Which labels need more?",
    LabelSettings,
    draw_labels,
    labels_snippet,
)
