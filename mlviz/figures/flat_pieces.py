"""Curves, and labels along a line, are copied with more and more flat pieces."""

from collections.abc import Mapping

import numpy as np

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Mark, Moving, Paths, Points
from mlviz.drawing.numerals import number, numbers
from mlviz.drawing.palette import BLUE, GREEN, INK, MUTED, PURPLE, RED
from mlviz.drawing.pieces import decay
from mlviz.drawing.pieces.cloud_plane import class_keys
from mlviz.drawing.views import Column, Key, Panel, Readout, Row, Stats, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.decay import Decay
from mlviz.maths.flat_pieces import Copies

_CURVES = {"wave": ("Wave", GREEN), "rough": ("Rough curve", BLUE), "noise": ("Noise", MUTED)}
_PIECES = Key("flat pieces", PURPLE)
_LABEL_ROOM = 2.8


def curves_scene(copies: Mapping[str, Copies], decays: Mapping[str, Decay]) -> Animation:
    """Both have the keys of `flat_pieces.curves`."""
    counts = np.arange(1, len(copies["wave"].errors) + 1)
    panels, errors, alphas = [], [], []
    for key, (title, color) in _CURVES.items():
        panels.append(_curve(key, copies[key]))
        errors.append(_error(key, title, copies[key], color))
        alphas.append(
            Readout(f"alpha-{key}", f"{title}: α", number(decays[key].alpha), color=color)
        )
    plots = Row([Column(panels), _errors(counts, copies, decays)], [1.2, 1])
    return Animation(
        "A wave, a rough curve and noise are copied with flat pieces. The wave's error falls "
        "fastest as pieces are added, and that of the noise hardly falls.",
        Column([Stats(errors, name="errors"), plots, Stats(alphas, name="alphas")]),
        [Axis("pieces", "Pieces", counts, start=8, ease=2, smooth=False)],
    )


def labels_scene(copies: Mapping[str, Copies]) -> Animation:
    """The axis ends where every copy is exact."""
    most = max(int(copy.errors.argmin()) for copy in copies.values()) + 1
    panels, errors = [], []
    for key, copy in copies.items():
        title = f"{key.capitalize()} labels"
        marks: list[Mark] = [
            Paths(Moving(_stairs(copy.heights[:most]), jump=True), PURPLE),
            Points(_graph(copy.values), copy.values.astype(int), size=6, opacity=1),
        ]
        panels.append(
            Panel(
                title,
                (0, 1),
                (-0.2, 1.2),
                marks,
                legend=[*class_keys(["class 0", "class 1"]), _PIECES],
                x_label="Feature x",
                y_label="Label",
                y_ticks=[(0, "0"), (1, "1")],
                name=key,
            )
        )
        errors.append(_error(key, title, copy, PURPLE, most))
    return Animation(
        "Labels that lie in groups along a line need few flat pieces, and shuffled ones need many.",
        Column([Stats(errors, name="errors"), *panels]),
        [Axis("pieces", "Pieces", range(1, most + 1), start=3, smooth=False)],
    )


def _error(key: str, title: str, copies: Copies, color: str, most: int | None = None) -> Readout:
    texts = Moving(numbers(copies.errors[:most]))
    return Readout(f"error-{key}", f"{title}: error", texts, color=color, lead=True)


def _curve(key: str, copies: Copies) -> Panel:
    title, color = _CURVES[key]
    graph, stairs = _graph(copies.values), _stairs(copies.heights)
    back = np.broadcast_to(graph[::-1], (len(stairs), *graph.shape))
    gap = Moving(np.concatenate([stairs, back], axis=1), bits=16, jump=True)
    marks = [
        Paths(gap, RED, width=0, fill=0.22),
        Paths(graph, color, width=3 if key == "wave" else 1.5),
        Paths(Moving(stairs, jump=True), PURPLE),
    ]
    legend = [_PIECES, Key("gap", RED, "square")]
    y = span(copies.values, -2, 2)
    return Panel(title, (0, 1), y, marks, legend=legend, y_label="Height", name=key)


def _errors(counts: np.ndarray, copies: Mapping[str, Copies], decays: Mapping[str, Decay]) -> Panel:
    marks: list[Mark] = []
    for key, (title, color) in _CURVES.items():
        track, fit = np.column_stack([counts, copies[key].errors]), decays[key]
        line = np.column_stack([fit.terms, fit.line])
        marks += [
            Paths(track, color),
            Paths(line, INK, width=1.5, dashed=True, name="fits"),
            Points(Moving(track[:, None]), colors=[color], size=7, opacity=1),
            Labels(track[-1:], title.split()[:1], color, align="left", shift=(12, 0)),
        ]
    low, high = decay.log_span(*(copy.errors for copy in copies.values()))
    doublings = [2**power for power in range(len(counts).bit_length())]
    return Panel(
        "How fast the error falls",
        decay.log_span(counts, _LABEL_ROOM * counts[-1]),
        (low / 1.2, high),
        marks,
        handles=[Scrub(counts, bold=False)],
        legend=[Key("straight line", INK, "dashes", name="fits")],
        x_label="Pieces",
        y_label="Error",
        log_x=True,
        log_y=True,
        x_ticks=[(count, str(count)) for count in doublings],
        y_ticks=[(1 / count, f"1/{count}" if count > 1 else "1") for count in doublings],
        name="falling",
    )


def _graph(values: np.ndarray) -> np.ndarray:
    return np.column_stack([(np.arange(len(values)) + 0.5) / len(values), values])


def _stairs(heights: np.ndarray) -> np.ndarray:
    """Two vertices for each piece. Copies with fewer pieces repeat their last vertex."""
    frames = []
    for row in heights:
        starts = np.append(0, np.flatnonzero(np.diff(row)) + 1)
        x = np.append(starts, len(row)).repeat(2)[1:-1] / len(row)
        vertices = np.column_stack([x, row[starts].repeat(2)])
        frames.append(np.pad(vertices, ((0, 2 * len(heights) - len(x)), (0, 0)), "edge"))
    return np.array(frames)
