"""A bundled photo, or the visitor's own."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from mlviz.course import links
from mlviz.course.cache import resident
from mlviz.course.form import Form
from mlviz.course.items import PhotoUpload, Text
from mlviz.course.links import OWN
from mlviz.course.settings import Placing, choice, composite
from mlviz.data import images
from mlviz.data.photos import PHOTOS, load_photo

KEY = SLOT = "photo"
LIMITS = (
    f"Up to {images.MAX_PIXELS // 10**6} megapixels, or {images.MAX_WEB_PIXELS // 10**6} for AVIF "
    f"and WebP. A copy of at most {images.WORKING_SIZE} pixels a side stays in the server's "
    "memory, for you alone, until a few minutes after you leave."
)


@dataclass(frozen=True)
class ChosenPhoto:
    key: str
    """A key of PHOTOS, OWN, or one of the lesson's extras."""
    title: str
    pixels: np.ndarray
    code: str
    """Lines that load it as `photo` in a notebook."""

    @property
    def identity(self) -> str:
        """Like `key`, but different for each upload."""
        return hashlib.sha256(self.pixels.data).hexdigest()[:8] if self.key == OWN else self.key


def any_photo(
    names: Iterable[str] = PHOTOS,
    extras: Mapping[str, tuple[str, Callable[[], ChosenPhoto]]] | None = None,
    **placing: Unpack[Placing],
) -> ChosenPhoto:
    """Declares a menu of photos, and an uploader. `extras` is {key: (label, maker)}."""
    more = extras or {}
    labels = {name: PHOTOS[name].title for name in names}
    labels |= {key: label for key, (label, _) in more.items()}

    def read(form: Form) -> ChosenPhoto:
        own = form.uploads.get(SLOT)
        key = form.ask(choice("Photo", labels | ({OWN: own.title} if own else {})), KEY)
        if key in PHOTOS:
            form.add(Text(PHOTOS[key].credit))
        form.add(PhotoUpload(SLOT, "Your own photo", links.change(**{KEY: OWN})))
        if own and key == OWN:
            return own
        return bundled(key) if key in PHOTOS else more[key][1]()

    return composite(read, **placing)


@resident
def bundled(name: str) -> ChosenPhoto:
    pixels = load_photo(name)
    pixels.flags.writeable = False
    code = f'from mlviz.data.photos import load_photo\n\nphoto = load_photo("{name}")'
    return ChosenPhoto(name, PHOTOS[name].title, pixels, code)


def load(name: str, content: bytes) -> ChosenPhoto:
    """Raises InputError for a file that cannot be read."""
    code = (
        "from pathlib import Path\n\nfrom mlviz.data.images import read_image\n\n"
        f"photo = read_image(Path({name!r}).read_bytes())"
    )
    return ChosenPhoto(OWN, "Your photo", images.read_image(content), code)
