"""Three views of one photo: its scales, its largest terms, and the bit planes of its file."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mlviz.course.cache import heavy
from mlviz.course.lesson import Moment, Scene
from mlviz.figures import wavelets as figures
from mlviz.figures.animation import Animation
from mlviz.lessons.wavelets.common import Settings, snippet
from mlviz.maths import compression, wavelets

DECODING = """
    decoded = codec.decode(file).picture
    error = wavelets.rmse(image, decoded)
    print(f"rmse: {error:.2f}")
    print(f"psnr: {wavelets.psnr(error):.1f} dB")
"""


@heavy
def _scales(photo: np.ndarray, wavelet: str) -> Animation:
    return figures.scales(wavelets.working_copy(photo), wavelet)


@heavy
def _terms(photo: np.ndarray, wavelet: str) -> Animation:
    return figures.largest_terms(compression.by_terms(wavelets.working_copy(photo), wavelet))


@heavy
def _planes(photo: np.ndarray, wavelet: str) -> Animation:
    return figures.bit_planes(compression.by_planes(wavelets.working_copy(photo), wavelet))


def draw(figure: Callable[[np.ndarray, str], Animation], s: Settings) -> Animation:
    return figure(s.photo.pixels, s.wavelet)


def readouts_with_haar(now: Moment[Settings]) -> dict[str, str]:
    return _terms(now.settings.photo.pixels, "haar").readouts(now.position)


def scales_snippet(now: Moment[Settings]) -> str:
    s, splits = now.settings, max(1, round(now.position["splits"]))
    return snippet(
        s,
        f"""
        scale = scales.pyramid(image, "{s.wavelet}").scales[{splits - 1}]  # split {splits}
        print(f"small: {{scale.small:.0%}}")
        print(f"edges: {{scale.on_edges:.0%}}")
        figures.scales(image, "{s.wavelet}")
        """,
    )


def terms_snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return snippet(
        s,
        f"""
        transformed = wavelets.transform(image, "{s.wavelet}")
        file = compression.file_of(transformed, terms={now.position["terms"]:.0f})
        """,
        DECODING,
        f'figures.largest_terms(compression.by_terms(image, "{s.wavelet}"))',
    )


def planes_snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return snippet(
        s,
        f"""
        stream = codec.encode(wavelets.transform(image, "{s.wavelet}"))
        file = stream.content[: stream.ends[{now.position["planes"] - 1:.0f}]]
        """,
        DECODING,
        f'figures.bit_planes(compression.by_planes(image, "{s.wavelet}"))',
    )


SCENES = [
    Scene(
        "scales",
        "Scales",
        "Drag Splits to split the photo into averages and details. Where are the details large?",
        Settings,
        partial(draw, _scales),
        scales_snippet,
    ),
    Scene(
        "terms",
        "Largest terms",
        "Drag Terms to keep more or fewer wavelets. How few still give a good photo?",
        Settings,
        partial(draw, _terms),
        terms_snippet,
    ),
    Scene(
        "planes",
        "Bit planes",
        "Press play to receive the file in rounds, called bit planes. Each sharpens the photo.",
        Settings,
        partial(draw, _planes),
        planes_snippet,
    ),
]
