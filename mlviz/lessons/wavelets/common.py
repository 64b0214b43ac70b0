"""The settings and the lines of code that the scenes have in common."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.form import Form
from mlviz.course.inputs.photo import ChosenPhoto, any_photo
from mlviz.course.items import Text
from mlviz.course.settings import choice, composite
from mlviz.course.text import join

FAMILIES = {"haar": "Haar", "daubechies": "Daubechies", "cdf97": "CDF 9/7 (JPEG 2000)"}


def noise() -> ChosenPhoto:
    pixels = np.random.default_rng(0).integers(0, 256, (256, 256), np.uint8)
    code = "photo = np.random.default_rng(0).integers(0, 256, (256, 256), np.uint8)"
    return ChosenPhoto("noise", "Noise", pixels, f"import numpy as np\n\n{code}")


def _photo(form: Form) -> ChosenPhoto:
    photo = form.ask(any_photo(extras={"noise": ("Noise", noise)}))
    form.add(Text("Each photo is made grey and reduced to at most 65,536 pixels."))
    return photo


@dataclass(frozen=True)
class Settings:
    wavelet: str = choice(
        "Wavelet",
        FAMILIES,
        style="radio",
        help="Haar's wavelets are square steps. The other two kinds are rounder wiggles.",
    )
    photo: ChosenPhoto = composite(_photo)


def snippet(s: Settings, *steps: str) -> str:
    return join(
        s.photo.code,
        """
        from mlviz.figures import wavelets as figures
        from mlviz.maths import codec, compression, scales, wavelets

        image = wavelets.working_copy(photo)
        """,
        *steps,
    )
