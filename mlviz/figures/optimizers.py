"""Optimizers racing down a surface, as contours or in 3-D."""

from collections.abc import Mapping, Sequence

import numpy as np

from mlviz.drawing import marks, numerals, plotly_traces
from mlviz.drawing.handles import Pen, Scrub
from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Points
from mlviz.drawing.numerals import number
from mlviz.drawing.palette import BLUE, CLASSES, GREEN, INK, MUTED, ORANGE, PURPLE, RED
from mlviz.drawing.views import Caption, Column, Key, Panel, Row, Space, Table, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.optimizers import Run
from mlviz.maths.surfaces import Stationary, Surface

__all__ = ["race_scene"]

# Each method's name, colour and idea. The lesson's maths has the formulas.
METHODS = {
    "descent": ("Descent", INK, "follows the slope"),
    "line_search": ("Line search", CLASSES[5], "tries several steps"),
    "momentum": ("Momentum", BLUE, "keeps its speed"),
    "adagrad": ("AdaGrad", CLASSES[3], "divides by all slopes"),
    "rmsprop": ("RMSProp", GREEN, "divides by recent slopes"),
    "adam": ("Adam", ORANGE, "momentum + RMSProp"),
    "newton": ("Newton", RED, "uses the bend too"),
}
_KINDS = {"minimum": "cross", "saddle": "diamond", "maximum": "triangle", "undecided": "square"}
_ENDINGS = {
    "diverged": "diverged",
    "unbounded": "ran off the map, where the ground falls without end",
    "singular": "met a singular Hessian, so it has no flat place to aim for",
}
_CLOSE = 1e-8


def race_scene(
    surface: Surface, runs: Mapping[str, Run], stationary: Sequence[Stationary], solid: bool = False
) -> Animation:
    """`runs` maps a method's name to its run; `solid` shows the surface in 3-D."""
    frames = max(len(run.path) for run in runs.values())
    # A run that has stopped stays where it ended.
    taken = [np.minimum(np.arange(frames), len(run.path) - 1) for run in runs.values()]
    paths = np.stack([run.path[at] for run, at in zip(runs.values(), taken, strict=True)])
    losses = np.stack([run.losses[at] for run, at in zip(runs.values(), taken, strict=True)])
    style = {
        "color": [METHODS[name][1] for name in runs],
        "classes": np.arange(len(runs)),
        "width": 2.5,
        "upto": Moving(np.transpose(taken).astype(float)),
    }
    least = min((s.value for s in stationary if s.kind == "minimum"), default=None)
    picture = (_solid if solid else _contours)(surface, paths, stationary, style)
    side = Column([_rules(runs, losses), _curves(losses, least, style)], sizes=(0, 1))
    return Animation(
        "Optimizers race downhill from one start, each with its path and its loss curve",
        Column([Row([picture, side], sizes=(6, 5)), *_remarks(runs, stationary)]),
        [Axis("step", "Step", np.arange(frames), seconds=12, ease=2.5 if frames > 20 else 1)],
    )


def relief(surface: Surface, cells: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A grid's x, y and values over the surface's box."""
    x, y = np.linspace(*surface.box[:2], cells), np.linspace(*surface.box[2:], cells)
    return x, y, surface.value(np.stack(np.meshgrid(x, y), axis=-1))


def contour_panel(surface: Surface, marks: Sequence[Mark], cells: int, **options: object) -> Panel:
    x, y, values = relief(surface, cells)
    above = values - values.min()
    # Logarithmic levels show the floor of a steep valley; a saddle has no floor.
    levels = above if values.min() < -1 else np.log(above + 0.03 * np.median(above))
    return Panel(
        "",
        surface.box[:2],
        surface.box[2:],
        marks,
        [plotly_traces.contours(x, y, levels, 14)],
        x_label=surface.names[0],
        y_label=surface.names[1],
        aspect="box",
        name="map",
        **options,  # type: ignore[arg-type]
    )


def _markers(stationary: Sequence[Stationary], places: np.ndarray) -> tuple[Points, list[Key]]:
    kinds = [list(_KINDS).index(point.kind) for point in stationary]
    present = [kind for kind in _KINDS if any(point.kind == kind for point in stationary)]
    symbols = list(_KINDS.values())
    points = Points(places, np.array(kinds, int), [PURPLE], symbols, 7, opacity=1, name="flat")
    return points, [Key(kind, PURPLE, _KINDS[kind], name="flat") for kind in present]


def _contours(
    surface: Surface, paths: np.ndarray, stationary: Sequence[Stationary], style: dict
) -> Panel:
    downhill = -np.array([[surface.gradient(point) for point in path] for path in paths])
    steepness = np.linalg.norm(downhill, axis=-1, keepdims=True)
    # The arrows' lengths level off, so that a cliff's does not cross the whole map.
    lengths = 0.16 * (surface.box[1] - surface.box[0]) / (steepness + 0.15 * steepness[0, 0] + 1e-9)
    arrows = np.stack([paths, paths + lengths * downhill], axis=2).swapaxes(0, 1)
    places = np.reshape([point.point for point in stationary], (-1, 2))
    markers, legend = _markers(stationary, places)
    eigenvalues = [f"bends {_eigenvalues(point)}" for point in stationary]
    marks: list[Mark] = [
        Paths(paths, opacity=0.9, name="paths", **style),
        Paths(
            Moving(arrows), style["color"], style["classes"], width=1.5, arrow=True, name="arrows"
        ),
        markers,
        Labels(places, eigenvalues, PURPLE, size=0.9, shift=(0, -18), name="bends"),
        Labels(paths[0, :1], ["start"], shift=(0, 18), name="paths"),
    ]
    legend.append(Key("arrows point downhill", MUTED, name="arrows"))
    cells = 61 if surface.names[0] == "θ₁" else 25
    return contour_panel(surface, marks, cells, handles=[Pen("start")], legend=legend)


def _solid(
    surface: Surface, paths: np.ndarray, stationary: Sequence[Stationary], style: dict
) -> Space:
    _, _, values = relief(surface, 29)
    steep = values.max() > 500
    # The offset rounds a ravine's floor, which the grid could not follow.
    height = (lambda f: np.log(f + 20)) if steep else np.positive

    def lifted(points: np.ndarray) -> np.ndarray:
        return np.concatenate([points, height(surface.value(points))[..., None]], axis=-1)

    low, high = np.reshape(surface.box, (2, 2)).T
    on_the_map = ((paths >= low) & (paths <= high)).all(axis=-1, keepdims=True)
    places = np.reshape([point.point for point in stationary], (-1, 2))
    markers, legend = _markers(stationary, lifted(places))
    z = span(height(values), margin=0)
    return Space(
        "",
        surface.box[:2],
        surface.box[2:],
        z,
        [
            marks.Surface(height(values), surface.box, (PURPLE, "#b9bfca", "#dfe3ea"), z, 0.5),
            markers,
            Paths(np.where(on_the_map, lifted(paths), np.nan), **style),
        ],
        (*surface.names, "log(20 + f)" if steep else "f"),
        legend,
        elevation=38,
        name="surface",
    )


def _rules(runs: Mapping[str, Run], losses: np.ndarray) -> Table:
    cells = np.empty((losses.shape[1], len(runs), 2), dtype=object)
    for row, (name, run) in enumerate(runs.items()):
        cells[:, row, 0] = METHODS[name][2]
        cells[:, row, 1] = [numerals.small(loss * (abs(loss) > 1e-20)) for loss in losses[row]]
        if run.ending is not None:
            cells[len(run.path) - 1 :, row, 1] = run.ending
    return Table(
        "",
        [METHODS[name][0] for name in runs],
        ["Its idea", "Height f"],
        Moving(cells),
        shade=np.tile([0.25, 0.8], (len(runs), 1)),
        colors=[[METHODS[name][1]] * 2 for name in runs],
        names=[[f"{name}_rule", name] for name in runs],
        compact=True,
        name="table",
    )


def _curves(losses: np.ndarray, least: float | None, style: dict) -> Panel:
    steps = np.arange(losses.shape[1])
    if least is None:
        heights, y = losses, span(np.clip(losses, -10, None))
    else:
        heights = np.maximum(losses - least, _CLOSE)
        y = (_CLOSE / 3, max(30 * heights[0, 0], 1e-4))
    return Panel(
        "Height f" if least is None else "Height above the minimum",
        (0, 1.03 * max(steps[-1], 1)),
        y,
        [Paths(np.stack(np.broadcast_arrays(steps, heights), axis=-1), **style)],
        handles=[Scrub(steps, color=MUTED, bold=False)],
        x_label="Step",
        log_y=least is not None,
        y_ticks=None if least is None else numerals.decades(*y, every=3),
        name="curves",
    )


def _eigenvalues(point: Stationary) -> str:
    return ", ".join(number(value, 0 if abs(value) > 9.9 else 2) for value in point.eigenvalues)


def _remarks(runs: Mapping[str, Run], stationary: Sequence[Stationary]) -> list[Caption]:
    said = []
    for name, run in runs.items():
        label, last = METHODS[name][0], run.path[-1]
        if run.ending is not None:
            said.append((label, _ENDINGS[run.ending]))
        for point in stationary:
            if point.kind != "minimum" and np.abs(last - point.point).max() < 1e-4:
                said.append((label, f"ended on a {point.kind}, where the ground is flat too"))
    fates = dict.fromkeys(fate for _, fate in said)
    text = " ".join(f"{', '.join(who for who, f in said if f == fate)} {fate}." for fate in fates)
    return [Caption("remark", text, "warning")] if said else []
