"""An image in wavelets: its scales, its compression and its smoothness."""

from collections.abc import Mapping, Sequence

import numpy as np

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Field, Image, Labels, Mark, Moving, Paths, Points
from mlviz.drawing.numerals import number, numbers, percent, percents
from mlviz.drawing.palette import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    RED,
    SIGNED,
    class_color,
    faded,
)
from mlviz.drawing.pieces import decay
from mlviz.drawing.pieces.pictures import picture
from mlviz.drawing.plotly_traces import curve
from mlviz.drawing.views import Caption, Column, Key, Panel, Readout, Row, Stats, View, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.compression import Ladder
from mlviz.maths.scales import EDGE_SHARE, SMALL, SPLITS, profile, pyramid
from mlviz.maths.wavelets import Smoothness, psnr

__all__ = ["bit_planes", "largest_terms", "scales", "smoothness"]

# Grey levels at which colours are at their strongest.
_DETAIL_RANGE, _ERROR_RANGE = 24, 40
# Errors are coloured in steps of this many grey levels, which halves what is sent.
_ERROR_STEP = 4
_ROW_STEP = 4
_GLOW = "#ffe14d"
_SIGNS = (Key("−", BLUE, "square", name="details"), Key("+", ORANGE, "square", name="details"))


def scales(image: np.ndarray, wavelet: str = "haar") -> Animation:
    """A `working_copy` as a function, and its details peeled off one scale at a time."""
    split = pyramid(image, wavelet)
    height, width = image.shape
    whole = (0, width, 0, height)
    gains = 2 ** np.arange(len(split.scales) + 1)
    averages = _enlarged([image, *(scale.averages for scale in split.scales)], gains)
    strengths = _enlarged([0 * image, *(scale.strength for scale in split.scales)], gains)
    rows = np.arange(0, height, _ROW_STEP)
    cuts = np.array([[(0, row + 0.5), (width, row + 0.5)] for row in rows])

    photo = picture(
        "The photo",
        image.shape,
        [Image(image), Paths(Moving(cuts, along=(1,)), RED, width=2, name="line")],
        handles=[Scrub(cuts.mean(axis=1), axis=1, color=RED, name="line")],
        name="photo",
    )
    mosaic = picture(
        "Averages and details",
        image.shape,
        [
            _signed(split.details.round().astype(int), _DETAIL_RANGE, "details"),
            _quarters(image.shape),
            Image(Moving(averages), Moving(np.divide(whole, gains[:, None]))),
        ],
        legend=_SIGNS,
        name="mosaic",
    )
    glow = Field(Moving(strengths), colors=(faded(_GLOW, 0), _GLOW), domain=(0, _DETAIL_RANGE))
    edges = picture("Where the new details are large", image.shape, [Image(image // 2), glow])

    steps = np.repeat(np.arange(width + 1), 2)[1:-1]
    graphs = np.stack(np.broadcast_arrays(steps, averages[:, rows].repeat(2, axis=-1)), axis=-1)
    function = Panel(
        "The brightness along the red line",
        (0, width),
        (0, 260),
        [
            Paths(Moving(graphs[0], along=(1,)), RED, width=2),
            Paths(Moving(graphs, along=(0, 1)), INK, width=2.5, name="averages"),
        ],
        legend=[Key("pixels", RED), Key("averages", INK, name="averages")],
        y_ticks=[(0, "black"), (255, "white")],
        name="graph",
    )
    shape = profile(wavelet)
    graph = Paths(np.column_stack([np.linspace(0, 1, len(shape)), shape]), PURPLE)
    one = Panel("One wavelet", (0, 1), span(shape), [graph], axes=False)
    small = ["none yet", *percents((scale.small for scale in split.scales), 0)]
    on_edges = ["none yet", *percents((scale.on_edges for scale in split.scales), 0)]
    stats = [
        Readout("small", "New details near zero", Moving(small), f"under {SMALL} grey levels"),
        Readout(
            "edges",
            "Share of detail on edges",
            Moving(on_edges),
            f"in {EDGE_SHARE:.0%} of the area",
            lead=True,
        ),
    ]
    below = Row([function, one, Stats(stats, columns=1)], [3, 1, 1.3])
    return Animation(
        "A picture split again and again into averages and details, which are large on edges.",
        Column([Row([photo, mosaic, edges]), below], [1.8, 1]),
        [
            Axis("splits", "Splits", range(len(gains)), start=1, seconds=6),
            Axis("row", "Row", rows, start=height / 2),
        ],
    )


def largest_terms(ladder: Ladder) -> Animation:
    """The result of `compression.by_terms`, along the number of terms."""
    texts = [f"{count:,}" for count in ladder.terms]
    start = ladder.image.size / 50
    axis = Axis("terms", "Terms", ladder.terms, texts, start, seconds=10, smooth=False)
    return _compression(ladder, axis)


def bit_planes(ladder: Ladder) -> Animation:
    """The result of `compression.by_planes`, along the planes received."""
    planes = np.arange(1, len(ladder.files) + 1)
    texts = [f"{k}: steps of {step:,.0f}" for k, step in zip(planes, ladder.steps, strict=True)]
    start = planes[np.abs(ladder.terms - ladder.image.size / 50).argmin()]
    return _compression(ladder, Axis("planes", "Bit planes", planes, texts, start, smooth=False))


def smoothness(results: Mapping[str, Smoothness], chosen: str | None = None) -> Animation:
    """Named results of `wavelets.smoothness` on one plot, with the fit of one written out."""
    shares = 100 * Smoothness.SHARES
    colors = [class_color(index) for index in range(len(results))]
    thumbnails, traces = [], []
    for (name, result), color in zip(results.items(), colors, strict=True):
        thumbnails.append(_thumbnail(name, result, color))
        traces += decay.traces(result.decay, color, shares)

    errors = decay.visible([result.decay.errors for result in results.values()])
    now = np.stack(np.broadcast_arrays(shares, errors), axis=-1).swapaxes(0, 1)
    y = decay.log_span(errors)
    ends = np.column_stack([now[-1, :, 0], decay.spread(errors[:, -1], y)])
    plot = Panel(
        "How fast the error falls",
        (0.085, 60),
        y,
        [
            Points(Moving(now), np.arange(len(results)), colors, size=6, opacity=1),
            Labels(ends, list(results), colors, align="left", shift=(12, 0)),
        ],
        traces,
        [Scrub(shares, bold=False)],
        [Key("measured", MUTED), Key("line of slope −α", MUTED, "dashes")],
        x_label="Terms kept, as a share of the pixels",
        y_label="Typical error (RMSE)",
        log_x=True,
        log_y=True,
        x_ticks=[(share, f"{share:g}%") for share in (0.1, 0.3, 1, 3, 10)],
    )
    chosen = chosen or next(iter(results))
    cells: list[View] = [*thumbnails, *[Column([])] * (-len(thumbnails) % 3)]
    sheet = Column(
        [Row(cells[i : i + 3], [1, 1, 1], phone_columns=3) for i in range(0, len(cells), 3)]
    )
    fit = results[chosen].decay
    alpha = Stats([Readout("alpha", f"{chosen}: smoothness α", number(fit.alpha), lead=True)])
    caption = Row([alpha, Caption("fit", decay.law(fit), "formula")], [1, 3])
    texts = [f"{share:.2g}%" for share in shares]
    return Animation(
        "Pictures rebuilt from the same share of their wavelets, and how fast their errors fall.",
        Column([Row([sheet, plot], [5, 6]), caption]),
        [Axis("share", "Terms kept", shares.round(3), texts, start=1)],
    )


def _thumbnail(name: str, result: Smoothness, color: str) -> Panel:
    height, width = result.thumbnails.shape[1:]
    frame = Paths([(0, 0), (width, 0), (width, height), (0, height), (0, 0)], color, width=7)
    marks: list[Mark] = [Image(Moving(result.thumbnails), smooth=True), frame]
    return picture(f"{name} α\xa0=\xa0{number(result.alpha)}", (height, width), marks)


def _compression(ladder: Ladder, axis: Axis) -> Animation:
    image, sizes = ladder.image, ladder.sizes
    errors = np.clip(ladder.pictures.astype(np.int16) - image, -_ERROR_RANGE, _ERROR_RANGE)
    shades = np.rint(errors / np.float32(_ERROR_STEP)).astype(np.int8)
    pictures = [
        picture(
            "The rebuilt picture", image.shape, [Image(Moving(ladder.pictures))], name="rebuilt"
        ),
        picture(
            "The terms that are kept",
            ladder.signs.shape[1:],
            [_signed(Moving(ladder.signs), 1), _quarters(ladder.signs.shape[1:])],
            legend=_SIGNS,
        ),
        picture(
            "The error",
            image.shape,
            [_signed(Moving(shades), _ERROR_RANGE / _ERROR_STEP), _quarters(image.shape, 0)],
            legend=[Key("too dark", BLUE, "square"), Key("too light", ORANGE, "square")],
        ),
    ]
    track = np.column_stack([sizes, ladder.rmse])
    trade = Panel(
        "A larger file has a smaller error",
        decay.log_span(sizes),
        span(0, ladder.rmse),
        traces=[curve(sizes, ladder.rmse, PURPLE)],
        handles=[Scrub(track)],
        x_label="Size of the file, in bytes",
        y_label="RMSE",
        log_x=True,
    )
    shares = [f"{percent(count / image.size)} of all" for count in ladder.terms]
    ratios = [f"{ratio:,.{0 if ratio >= 100 else 1}f} : 1" for ratio in ladder.ratios]
    decibels = [number(psnr(error), 1) for error in ladder.rmse]
    stats = [
        Readout("terms", "Terms", Moving([f"{n:,}" for n in ladder.terms]), Moving(shares)),
        Readout(
            "ratio",
            "Compression",
            Moving(ratios),
            Moving([f"{size:,} bytes" for size in sizes]),
            GREEN,
            lead=True,
        ),
        Readout(
            "rmse", "Typical error (RMSE)", Moving(numbers(ladder.rmse)), "grey levels", PURPLE
        ),
        Readout("psnr", "Quality (PSNR)", Moving([f"{value} dB" for value in decibels])),
    ]
    formulas = [
        f"PSNR = 20 log₁₀(255 / {number(error)}) = {value} dB"
        for error, value in zip(ladder.rmse, decibels, strict=True)
    ]
    original = picture("Original", image.shape, [Image(image)], name="original")
    readouts = Column([Stats(stats, columns=2), Caption("formula", Moving(formulas), "formula")])
    return Animation(
        "A picture decoded from more and more bytes, with its wavelet coefficients and its error.",
        Column([Row(pictures), Row([original, trade, readouts], [1, 2.2, 3])], [1.8, 1]),
        [axis],
    )


def _signed(values: np.ndarray | Moving, limit: float, name: str = "") -> Field:
    return Field(values, colors=SIGNED, domain=(-limit, limit), smooth=False, name=name)


def _quarters(shape: Sequence[int], splits: int = SPLITS) -> Paths:
    """The mosaic's frame, and the crosses that divide its scales."""
    frame = [[(0, 0), (1, 0)], [(1, 0), (1, 1)], [(1, 1), (0, 1)], [(0, 1), (0, 0)]]
    cross = np.array([[(0.5, 0), (0.5, 1)], [(0, 0.5), (1, 0.5)]])
    lines = np.concatenate([frame, *(cross / 2**split for split in range(splits))])
    return Paths(lines * (shape[1], shape[0]), MUTED, width=1)


def _enlarged(grids: Sequence[np.ndarray], gains: np.ndarray) -> np.ndarray:
    """Grids of grey levels as frames of one size."""
    frames = [g.repeat(gain, 0).repeat(gain, 1) for g, gain in zip(grids, gains, strict=True)]
    return np.clip(np.rint(frames), 0, 255).astype(np.uint8)
