"""How fast the error of every photo falls as terms are added."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached
from mlviz.course.inputs.photo import SLOT, ChosenPhoto, bundled
from mlviz.course.items import Item, Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import composite
from mlviz.course.text import plain
from mlviz.data.photos import PHOTOS
from mlviz.errors import InputError
from mlviz.figures import wavelets as figures
from mlviz.figures.animation import Animation
from mlviz.lessons.wavelets import common
from mlviz.maths import wavelets


@dataclass(frozen=True)
class Settings(common.Settings):
    own: ChosenPhoto | None = composite(lambda form: form.uploads.get(SLOT))
    """An upload joins the comparison, whichever photo is chosen."""


@cached
def _measure(photo: np.ndarray, wavelet: str) -> wavelets.Smoothness:
    return wavelets.smoothness(wavelets.working_copy(photo), wavelet)


@cached
def _comparison(wavelet: str, chosen: str, own: ChosenPhoto | None) -> Animation:
    photos = [*map(bundled, PHOTOS), common.noise(), *filter(None, [own])]
    return figures.smoothness({p.title: _measure(p.pixels, wavelet) for p in photos}, chosen)


def _why_left_out(s: Settings) -> str | None:
    """An upload that is too small to measure must not hide the other photos."""
    if s.own and s.own is not s.photo:
        try:
            _measure(s.own.pixels, s.wavelet)
        except InputError as error:
            return plain(error)
    return None


def draw(s: Settings) -> Animation:
    return _comparison(s.wavelet, s.photo.title, None if _why_left_out(s) else s.own)


def sidebar(now: Moment[Settings]) -> list[Item]:
    reason = _why_left_out(now.settings)
    return [*now.controls(), *([Text(reason, "warning")] if reason else [])]


def textures(now: Moment[Settings]) -> dict[str, float]:
    wavelet = now.settings.wavelet
    return {name: _measure(bundled(name).pixels, wavelet).alpha for name in ("grass", "brick")}


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return common.snippet(
        s,
        f"""
        result = wavelets.smoothness(image, "{s.wavelet}")
        print(f"alpha: {{result.alpha:.2f}}")
        figures.smoothness({{"{s.photo.title}": result}})
        """,
    )


SCENE = Scene(
    "smoothness",
    "Smoothness",
    "Press play to add terms. The faster a picture's error falls, the higher its smoothness α.",
    Settings,
    draw,
    snippet,
    sidebar=sidebar,
)
