"""A forest's boundary assembled from its geometric wavelets, beside shuffled labels."""

import numpy as np

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Mark, Moving, Paths, Points
from mlviz.drawing.numerals import UNDEFINED, number, percents
from mlviz.drawing.palette import BLUE, GREEN, MUTED, ORANGE, PURPLE, class_color, faded
from mlviz.drawing.pieces import cloud_plane, decay
from mlviz.drawing.plotly_traces import curve
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.forest_wavelets import Study, sparsity

__all__ = ["assembly"]

_FRAMES, _CELLS = 56, 80
_TAUS = np.linspace(0.4, 2, 33)
_SHADES = (faded(BLUE, 0.4), faded(MUTED, 0), faded(ORANGE, 0.4))
_KEYS = (Key("real", PURPLE), Key("shuffled", MUTED))


def assembly(real: Study, shuffled: Study) -> Animation:
    """Both come from `forest_wavelets.study` of one cloud in the plane, with equal settings."""
    wavelets, (X, y) = real.wavelets, real.cloud.test
    terms = np.unique(np.geomspace(1, len(wavelets), _FRAMES).round().astype(int))
    stops = [("All terms", float(len(wavelets)))]
    accuracy = [UNDEFINED] * len(terms)
    test_errors = np.full(len(terms), np.nan)
    if len(y):
        answers = [wavelets.classes[m.argmax(axis=1)] for m in wavelets.partial_sums(X, terms)]
        accuracy = percents(np.mean(np.equal(answers, y), axis=1))
        test_errors = wavelets.errors(X, y, terms)
        stops.insert(0, ("Least test error", float(terms[test_errors.argmin()])))

    counts = [f"{count:,}" for count in wavelets.counts[terms - 1]]
    stats = [
        Readout("points", "In the newest box", Moving(counts), "points", PURPLE),
        Readout("accuracy", "Test accuracy", Moving(accuracy), color=GREEN),
        Readout("alpha", "Smoothness α", number(real.decay.alpha), color=PURPLE, lead=True),
        Readout("alpha-shuffled", "α if shuffled", number(shuffled.decay.alpha), color=MUTED),
    ]
    side = Column([_boundary("shuffled", shuffled, terms, []), Stats(stats, columns=2)])
    keys = [*cloud_plane.class_keys(real.cloud.class_names), Key("newest box", PURPLE, name="box")]
    main = _boundary("real", real, terms, keys)
    plots = [_errors(real, shuffled, terms, test_errors), _sparsity(real, shuffled)]
    law = Caption("fit", f"Real labels: {decay.law(real.decay)}", "formula")
    texts = [f"{count:,} of {len(wavelets):,}" for count in terms]
    return Animation(
        "A random forest's boundary, assembled from its largest pieces first, for real and for "
        "shuffled labels, with the fall of the error.",
        Column([Row([main, side, Column(plots, [1.4, 1])], [1.35, 1, 1]), law]),
        [
            Axis(
                "terms", "Terms", terms, texts, start=len(wavelets) ** 0.55, seconds=12, stops=stops
            )
        ],
    )


def _boundary(name: str, study: Study, terms: np.ndarray, legend: list[Key]) -> Panel:
    cloud, wavelets = study.cloud, study.wavelets
    box = cloud_plane.extent(cloud)
    sums = wavelets.partial_sums(cloud_plane.grid(box, _CELLS), terms)
    if len(cloud.class_names) == 2:
        leads = np.array([model[:, 1] - model[:, 0] for model in sums], np.float32)
        shading = Moving(leads.reshape(-1, _CELLS, _CELLS), bits=8)
        field = Field(shading, box, _SHADES, (-1, 1), smooth=False, level=0.0)
    else:
        winners = np.array([wavelets.classes[model.argmax(axis=1)] for model in sums], np.uint8)
        colors = [faded(class_color(c), 0.25) for c in range(len(cloud.class_names))]
        field = Field(Moving(winners.reshape(-1, _CELLS, _CELLS)), box, colors, None, smooth=False)

    newest = np.clip(wavelets.boxes()[np.minimum(terms, len(wavelets)) - 1], box[::2], box[1::2])
    corners = newest[:, [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]], [0, 1]]
    X, y = cloud.training
    marks: list[Mark] = [
        field,
        Points(X, y, size=0.8 * cloud_plane.point_size(len(y))),
        Paths(Moving(corners, jump=True), PURPLE, width=3.5, name="box"),
    ]
    title = f"{name.capitalize()} labels"
    return cloud_plane.plane(title, cloud, marks, aspect="free", legend=legend, name=name)


def _errors(real: Study, shuffled: Study, terms: np.ndarray, test_errors: np.ndarray) -> Panel:
    traces, heights = [curve(terms, decay.visible(test_errors), GREEN)], [test_errors]
    for study, color in ((shuffled, MUTED), (real, PURPLE)):
        counts = np.union1d(terms, study.decay.terms)
        heights.append(study.wavelets.errors(*study.cloud.training, counts))
        traces.append(curve(counts, decay.visible(heights[-1]), color))
        traces.append(decay.fitted(study.decay, color, study.decay.terms))
    x, y = decay.log_span(terms, real.decay.terms, shuffled.decay.terms), decay.log_span(*heights)
    return Panel(
        "Error (RMSE)",
        x,
        y,
        traces=traces,
        handles=[Scrub(terms, bold=False)],
        legend=[*_KEYS, Key("test", GREEN), Key("slope −α", MUTED, "dashes")],
        x_label="Terms M",
        log_x=True,
        log_y=True,
    )


def _sparsity(real: Study, shuffled: Study) -> Panel:
    ours, theirs = (sparsity(study.wavelets, _TAUS) for study in (real, shuffled))
    return Panel(
        "τ-sparsity",
        (_TAUS[0], _TAUS[-1]),
        decay.log_span(ours, theirs),
        traces=[curve(_TAUS, theirs, MUTED), curve(_TAUS, ours, PURPLE)],
        legend=_KEYS,
        x_label="Power τ (tau)",
        log_y=True,
    )
