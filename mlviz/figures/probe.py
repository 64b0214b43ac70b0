"""The Sparsity-Probe through a network's layers, and SVSL beside plain training."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from mlviz.drawing.handles import Scrub
from mlviz.drawing.marks import Labels, Mark, Moving, Numbers, Paths, Points
from mlviz.drawing.numerals import number, percent
from mlviz.drawing.palette import GREEN, INK, MUTED, PURPLE
from mlviz.drawing.pieces.image_map import cluster_names, image_map
from mlviz.drawing.plotly_traces import curve
from mlviz.drawing.views import Caption, Column, Key, Panel, Row, Table, span
from mlviz.figures.animation import Animation, Axis
from mlviz.maths.probe import Probe

__all__ = ["through_layers", "with_and_without"]

_LAYERS = ("pixels", "block 1", "block 2", "block 3", "hidden", "logits")
_MEASURES = ("Smoothness α", "Mismatch", "Test accuracy")
_NAMES = ("alpha", "mismatch", "accuracy")
_INTERPOLATED = (
    "An image is a mismatch if its nearest class centre is not the network's answer. "
    "All this was computed beforehand, and the dots only glide from one map to the next."
)


def through_layers(
    probe: Probe, class_names: Sequence[str], images_seen: Sequence[int]
) -> Animation:
    """One network, along its layers and along the checkpoints of its training."""
    both = (1, 0)
    layouts = _map("Test images", probe, probe.layouts, probe.mismatched, both, class_names)

    def measure(values: np.ndarray) -> list[Mark]:
        untrained = Paths(_line(values[0].mean(axis=0)), MUTED, width=2, name="untrained")
        return [untrained, *_band(values, PURPLE, along=(1,))]

    keys = [Key("this network", PURPLE), Key("untrained", MUTED, name="untrained")]
    plots = _plots(probe, measure(probe.alpha), measure(100 * probe.mismatch), keys)
    summary = _summary(probe.alpha, probe.mismatch, probe.accuracy)
    table = Table(
        "",
        ["mean", "range"],
        _MEASURES,
        Moving(summary, both),
        names=[_NAMES, [f"{name}-range" for name in _NAMES]],
    )
    seen = [f"{count:,} images" for count in images_seen]
    training = Axis("checkpoint", "Training", range(len(seen)), seen, start=len(seen) - 1)
    return Animation(
        "A map of test images at each layer of a network, with that layer's smoothness and "
        "nearest-class-centre mismatch.",
        Column(
            [
                Row([layouts, Column([*plots, table], [1, 1, 0])], [1, 1.2]),
                Caption("method", f"{_INTERPOLATED} Bands show the range of 3 samples."),
            ]
        ),
        [_layer_axis(probe), training],
    )


def with_and_without(
    probe: Probe, class_names: Sequence[str], published: Sequence[float]
) -> Animation:
    """A network trained plainly and with SVSL, beside their `published` accuracies in per cent."""
    runs = (("plain", "Plain", PURPLE), ("svsl", "SVSL", GREEN))
    maps = []
    alpha: list[Mark] = []
    mismatch: list[Mark] = []
    for index, (_, name, color) in enumerate(runs):
        layouts, mismatched = probe.layouts[index], probe.mismatched[index]
        maps.append(_map(name, probe, layouts, mismatched, (0,), class_names))
        alpha += _band(probe.alpha[index], color)
        mismatch += _band(100 * probe.mismatch[index], color)
    plots = _plots(probe, alpha, mismatch, [Key(name, color) for _, name, color in runs])
    summary = _summary(probe.alpha, probe.mismatch, probe.accuracy).swapaxes(0, 1)
    ours = summary[..., 0, :] + " (" + summary[..., 1, :] + ")"
    quoted = np.broadcast_to([[f"{value:.2f}%"] for value in published], (*ours.shape[:2], 1))
    table = Table(
        "",
        [name for _, name, _ in runs],
        [*_MEASURES, "Quoted accuracy, larger net"],
        Moving(np.concatenate([ours, quoted], axis=-1)),
        names=[[f"{name}-{key}" for name in (*_NAMES, "quoted")] for key, _, _ in runs],
    )
    return Animation(
        "Maps of each layer of one network trained with and without SVSL, with their accuracy, "
        "smoothness and mismatch.",
        Column(
            [
                Row([*maps, Column(plots)]),
                table,
                Caption("method", f"{_INTERPOLATED} Bands show the range of 3 trainings."),
            ]
        ),
        [_layer_axis(probe, start=-1)],
    )


def _names(probe: Probe) -> tuple[str, ...]:
    return _LAYERS[: probe.alpha.shape[-1]]


def _layer_axis(probe: Probe, start: int = 0) -> Axis:
    layers = range(len(_names(probe)))
    return Axis("layer", "Layer", layers, _names(probe), layers[start])


def _map(
    prefix: str,
    probe: Probe,
    layouts: np.ndarray,
    mismatched: np.ndarray,
    along: tuple[int, ...],
    class_names: Sequence[str],
) -> Panel:
    places = Moving(layouts, along, bits=16)
    points = Points(places, probe.labels, symbols=["circle"], size=2.3)
    # A negative class hides a point, so only the mismatched ones get a mark.
    marked = Moving(mismatched.astype(np.int8) - 1, along)
    crosses = Points(places, marked, [INK], ["cross"], size=2.6, opacity=0.8, name="crosses")
    names = cluster_names(layouts, probe.labels, class_names)
    spots = np.reshape(cast(Moving, names.xy).values, (*layouts.shape[:-2], -1, 2))
    marks: list[Mark] = [points, crosses, replace(names, xy=Moving(spots, along))]
    title = Moving([f"{prefix}: {layer}" for layer in _names(probe)])
    legend = [Key("mismatch", INK, "cross", name="crosses")]
    return image_map(title, marks, legend=legend, zoom=False, name="map")


def _line(values: np.ndarray) -> np.ndarray:
    """Values (..., layers) as vertices (..., layers, 2)."""
    return np.stack(np.broadcast_arrays(np.arange(values.shape[-1]), values), axis=-1)


def _band(values: np.ndarray, color: str, along: tuple[int, ...] = ()) -> list[Mark]:
    """The mean and the range over seeds of values (..., seeds, layers)."""

    def live(vertices: np.ndarray) -> Numbers:
        return Moving(vertices, along) if along else vertices

    mean, low, high = (_line(f(values, axis=-2)) for f in (np.mean, np.min, np.max))
    outline = np.concatenate([low, high[..., ::-1, :]], axis=-2)
    return [
        Paths(live(outline), color, width=0, fill=0.25, name="band"),
        Paths(live(mean), color, width=2.5),
        Points(live(mean), colors=[color], opacity=1),
    ]


def _plots(probe: Probe, alpha: list[Mark], mismatch: list[Mark], keys: list[Key]) -> list[Panel]:
    names = _names(probe)
    layers, x = np.arange(len(names)), (-0.4, len(names) - 0.6)
    shared: dict[str, Any] = {
        "handles": [Scrub(layers, bold=False, color=INK)],
        "x_ticks": list(enumerate(names)),
        "legend": keys,
    }
    floor = probe.shuffled.mean()
    label = Labels([(0, floor)], ["shuffled labels"], MUTED, align="left", shift=(8, 10))
    shuffled = curve(x, [floor, floor], MUTED, width=2, dashed=True)
    y = span(0, probe.alpha)
    return [
        Panel("Smoothness α", x, y, [label, *alpha], [shuffled], name="alphas", **shared),
        Panel("Mismatch, %", x, span(0, 100 * probe.mismatch), mismatch, **shared),
    ]


def _summary(alpha: np.ndarray, mismatch: np.ndarray, accuracy: np.ndarray) -> np.ndarray:
    """Text (networks, layers, the mean or the range over seeds, _MEASURES)."""
    columns = []
    accuracy = np.broadcast_to(accuracy[..., None], alpha.shape)
    for values, form, decimals in (
        (alpha, number, 3),
        (mismatch, percent, 1),
        (accuracy, percent, 2),
    ):
        write = np.vectorize(form)
        mean, low, high = (write(f(values, axis=1), decimals) for f in (np.mean, np.min, np.max))
        columns.append(np.stack([mean, np.where(low == high, low, low + " to " + high)], axis=-1))
    return np.stack(columns, axis=-1)
