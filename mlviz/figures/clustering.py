"""k-means step by step, the choice of k, and four methods on one cloud."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score

from mlviz.drawing import numerals
from mlviz.drawing.handles import Pen, Scrub
from mlviz.drawing.marks import Mark, Moving, Paths, Points
from mlviz.drawing.palette import CLASSES, GREEN, INK, MUTED, PAPER, PURPLE, class_symbol
from mlviz.drawing.pieces import cloud_plane
from mlviz.drawing.pieces.loss_curves import loss_curves
from mlviz.drawing.pieces.regions import polygons, regions, voronoi_scores
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.clouds import Cloud
from mlviz.maths.clustering import Choice, Comparison
from mlviz.maths.kmeans import Run

__all__ = ["choice_scene", "kmeans_scene", "shapes_scene"]

_METHODS = {
    "kmeans": "k-means",
    "mixture": "Gaussian mixture",
    "dbscan": "DBSCAN",
    "spectral": "Spectral",
}
_MOST_CELL_FRAMES = 200


def kmeans_scene(
    cloud: Cloud, run: Run, best: Run, reveal: bool = False, clickable: bool = False
) -> Animation:
    """Step 0 is the start; odd steps assign and even steps update."""
    steps = np.arange(2 * len(run.centres))
    centres, k = run.centres[steps // 2], run.centres.shape[1]
    labels = np.vstack([np.full(len(cloud.y), -1), run.labels[(steps[1:] - 1) // 2]])
    stray = (labels != run.labels[steps // 2]) & (labels >= 0)
    # The cells get frames between the steps, so that they glide with their centres.
    between = np.linspace(0, steps[-1], steps[-1] * max(1, _MOST_CELL_FRAMES // len(steps)) + 1)
    gliding = np.apply_along_axis(lambda path: np.interp(between, steps, path), 0, centres)
    marks = [
        replace(regions(voronoi_scores(gliding), cloud_plane.extent(cloud)), name="cells"),
        _members(cloud.X, labels, ringed=Moving(stray)),
        Paths(centres.swapaxes(0, 1), width=2, upto=Moving(steps.astype(float)), name="trails"),
        *_centres(Moving(centres), k),
    ]
    inertias = np.append(run.inertias[0], run.inertias)
    readouts = [
        Readout("inertia", "Inertia", Moving(["–", *numerals.numbers(run.inertias, 1)]), lead=True),
        Readout("best", "Best of 5 starts", numerals.number(best.inertia, 1), color=GREEN),
    ]
    if reveal:
        indices = _indices(cloud.y, run.labels)
        texts = ["–", *(indices[(step - 1) // 2] for step in steps[1:])]
        readouts.append(Readout("ari", "Adjusted Rand index", Moving(texts), color=PURPLE))
    side = Column([Stats(readouts), _inertia_chart(inertias, best), *_truth(cloud, reveal)])
    plane = cloud_plane.plane(
        "",
        cloud,
        marks,
        legend=[
            Key("centre", INK, "diamond", name="centres"),
            Key("about to change cluster", INK, "ring", name="rings"),
        ],
        handles=[Pen("centre")] * clickable,
    )
    story = Caption("story", Moving(_story(run, best, stray.sum(axis=1))), "formula")
    return Animation(
        "k-means gives each point to its nearest centre, then moves each centre to its points",
        Column([Row([plane, side], sizes=(3, 2)), story]),
        [Axis("step", "Step", steps, seconds=min(14, 0.8 * len(steps)), ease=1.4)],
    )


def choice_scene(cloud: Cloud, choice: Choice, reveal: bool = False) -> Animation:
    """The best clustering for each k, with its inertia and silhouette."""
    ks = np.arange(1, len(choice.runs) + 1)
    labels = np.array([run.labels[-1] for run in choice.runs])
    inertias = np.array([run.inertia for run in choice.runs])
    # Unused centres repeat the first, which wins the tie and leaves them no cell.
    centres = np.array(
        [r.centres[-1][np.where(ks <= k, ks - 1, 0)] for k, r in enumerate(choice.runs, 1)]
    )
    cells = Moving(polygons(voronoi_scores(centres), cloud_plane.extent(cloud)), jump=True)
    used = Moving(np.where(ks <= ks[:, None], ks - 1, -1))
    marks = [
        Paths(cells, CLASSES, used, width=1.5, opacity=0.8, fill=0.17),
        _members(cloud.X, labels),
        *_centres(Moving(centres, jump=True), len(ks), used),
    ]
    sample = f"of {choice.sampled} points" if choice.sampled < len(cloud.y) else None
    silhouettes = Moving(numerals.numbers(choice.silhouettes))
    readouts = [
        Readout("inertia", "Inertia", Moving(numerals.numbers(inertias, 1))),
        Readout("silhouette", "Silhouette", silhouettes, sample, color=GREEN),
    ]
    if reveal:
        indices = Moving(_indices(cloud.y, labels))
        readouts.append(Readout("ari", "Adjusted Rand index", indices, color=PURPLE))
    side = Column(
        [
            _by_k("elbow", "Inertia for each k", ks, inertias, INK),
            _by_k("peak", "Silhouette for each k", ks, choice.silhouettes, GREEN),
            *_truth(cloud, reveal),
        ]
    )
    left = Column([Stats(readouts), cloud_plane.plane("", cloud, marks, legend=())])
    return Animation(
        "The clusters, their inertia and their silhouette as the number of clusters grows",
        Row([left, side], sizes=(3, 2)),
        [Axis("clusters", "Clusters k", ks, start=2, smooth=False)],
    )


def shapes_scene(cloud: Cloud, found: Comparison, reveal: bool = False) -> Animation:
    """Two methods that look at centres, over two that follow links between neighbours."""
    X, y, k = cloud.X[found.rows], cloud.y[found.rows], len(found.centres)
    links = X[found.links]
    joined = np.linalg.norm(links[:, 0] - links[:, 1], axis=1) <= found.radii[:, None]
    turn = np.linspace(0, 2 * np.pi, 49)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    shapes = np.linalg.cholesky(found.mixture.covariances_)
    ellipses = found.mixture.means_[:, None] + 2 * circle @ shapes.mT
    labels = found.labels | {"dbscan": found.dbscan}
    under: dict[str, Sequence[Mark]] = {
        "kmeans": [regions(voronoi_scores(found.centres), cloud_plane.extent(cloud))],
        "mixture": [Paths(ellipses, CLASSES, np.arange(k), width=2, fill=0.14)],
        "dbscan": [
            Paths(links, [MUTED], Moving(joined - 1), width=1.2),
            Paths(Moving(X[0] + found.radii[:, None, None] * circle), PURPLE, width=2, fill=0.2),
        ],
        "spectral": [Paths(X[found.graph], MUTED, width=1, opacity=0.6)],
    }
    panels = [
        _bare(title, cloud, [*under[name], _members(X, labels[name], size=2.8)], name)
        for name, title in _METHODS.items()
    ]
    counts, noise = found.dbscan.max(axis=1) + 1, (found.dbscan < 0).sum(axis=1)
    readouts = [
        Readout("found", "DBSCAN's clusters", Moving(list(map(str, counts)))),
        Readout("unclaimed", "Points left as noise", Moving(list(map(str, noise))), color=MUTED),
    ]
    if reveal:
        for name, title in _METHODS.items():
            indices = _indices(y, np.atleast_2d(labels[name]))
            value = Moving(indices) if name == "dbscan" else indices[0]
            readouts.append(Readout(name, title, value, "ARI", color=PURPLE))
    grid: View = Column([Row(panels[:2]), Row(panels[2:])])
    note = f"We use {len(X):,} of the {len(cloud.y):,} points. " if len(X) < len(cloud.y) else ""
    note += "The purple disc has radius ε. DBSCAN's picture shows only the shortest links."
    note += " An ARI of 1 is a perfect match with the labels." * reveal
    # It opens on the widest radius that gives k clusters, or the nearest number to it.
    opening = found.radii[::-1][np.abs(counts[::-1] - k).argmin()]
    return Animation(
        "k-means and a Gaussian mixture beside DBSCAN and spectral clustering with their graphs",
        Column(
            [
                Stats(readouts),
                Row([grid, *_truth(cloud, reveal)], sizes=(3, 1)[: 1 + reveal]),
                Caption("note", note),
            ],
            sizes=(0, 1, 0),
        ),
        [Axis("radius", "DBSCAN's radius ε", found.radii, start=opening)],
    )


def _members(X: np.ndarray, labels: np.ndarray, **options: Any) -> Points:
    """Colour and shape give the cluster; a point in none is a grey dot."""
    classes = np.where(labels < 0, 0, 1 + labels % len(CLASSES))
    symbols = ["circle", *map(class_symbol, range(len(CLASSES)))]
    usual: dict[str, Any] = {"size": cloud_plane.point_size(len(X)), "opacity": 0.75}
    shown = Moving(classes) if labels.ndim > 1 else classes
    return Points(X, shown, [MUTED, *CLASSES], symbols, **(usual | options))


def _centres(xy: Moving, k: int, classes: Moving | None = None) -> list[Mark]:
    shown = np.arange(k) if classes is None else classes
    return [
        Points(xy, shown, colors, ["diamond"] * k, size, opacity=1, name="centres")
        for colors, size in (([PAPER] * k, 14), ([INK] * k, 11.5), (CLASSES, 7))
    ]


def _inertia_chart(inertias: np.ndarray, best: Run) -> Panel:
    curves = {"this run": (inertias, INK), "best": (np.full(len(inertias), best.inertia), GREEN)}
    chart = loss_curves(np.arange(len(inertias)), curves, "Inertia")
    level, curve = chart.marks
    return replace(
        chart,
        marks=[replace(level, name="best"), curve],
        legend=[replace(key, name="best") for key in chart.legend],
        x_label="Step",
        name="chart",
    )


def _story(run: Run, best: Run, strays: np.ndarray) -> list[str]:
    lines = ["Start: no point has a cluster yet.", "Assign: each point joins its nearest centre."]
    for count in strays[2::2]:
        moved = "1 point changes" if count == 1 else f"{count:,} points change"
        lines += [
            "Update: each centre moves to the mean of its points.",
            f"Assign: {moved} cluster.",
        ]
    if not run.settled:
        lines[-1] = f"Stopped after {len(run.centres)} rounds, with points still changing."
    elif run.inertia > 1.05 * best.inertia + 1e-9:
        lines[-1] = "No point changes. It is stuck in a local minimum: another start does better."
    else:
        lines[-1] = "No point changes, so k-means has finished."
    if empty := run.centres.shape[1] - len(np.unique(run.labels[-1])):
        lines[-1] += f" Centres without points: {empty}."
    return lines


def _indices(y: np.ndarray, groupings: np.ndarray) -> list[str]:
    return numerals.numbers(adjusted_rand_score(y, labels) for labels in groupings)


def _truth(cloud: Cloud, reveal: bool) -> list[Panel]:
    if not reveal:
        return []
    points = Points(cloud.X, cloud.y, size=2.4)
    return [
        _bare(
            "The true labels", cloud, [points], "truth", cloud_plane.class_keys(cloud.class_names)
        )
    ]


def _bare(
    title: str, cloud: Cloud, marks: Sequence[Mark], name: str, legend: Sequence[Key] = ()
) -> Panel:
    panel = cloud_plane.plane(title, cloud, marks, legend=legend, name=f"{name}_plane")
    return replace(panel, axes=False, x_label="", y_label="")


def _by_k(name: str, title: str, ks: np.ndarray, values: np.ndarray, color: str) -> Panel:
    xy = np.column_stack([ks, values])
    return Panel(
        title,
        (0.5, ks[-1] + 0.5),
        span(0, values, margin=0.12),
        [
            Paths(xy, color),
            Points(xy, 0, [color], opacity=1),
            Points(Moving(xy[:, None], jump=True), 0, [PURPLE], size=8, opacity=1),
        ],
        handles=[Scrub(ks, bold=False)],
        x_ticks=[(k, str(k)) for k in ks.tolist()],
        name=name,
    )
