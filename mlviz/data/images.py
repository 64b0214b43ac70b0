"""Reads the photos that people bring, and writes pictures for them to keep."""

import io
import struct
import threading

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from mlviz.errors import InputError

__all__ = ["MAX_BYTES", "MAX_PIXELS", "WORKING_SIZE", "png_bytes", "read_image", "shrink"]

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 50_000_000
WORKING_SIZE = 512

# Pillow spends memory on every row, however short, so a thread of pixels has its own limit.
_MAX_SIDE = 100_000
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF")
_BAND_PIXELS = 1_000_000
_TOO_LARGE = (
    f"The limit is {MAX_PIXELS // 10**6} megapixels, and {_MAX_SIDE:,} pixels a side. "
    "Save a smaller copy and try again."
)
# The largest photos take hundreds of megabytes to decode, so visitors take turns.
_decoding = threading.Lock()


def read_image(content: bytes) -> np.ndarray:
    """A JPEG, PNG, WebP or TIFF as height x width x 3 uint8.

    The result is upright, laid over white, and at most WORKING_SIZE pixels a side.
    """
    if len(content) > MAX_BYTES:
        raise InputError(
            f"This file is over the limit of {MAX_BYTES // 2**20} MB. "
            "Save a smaller copy and try again."
        )
    try:
        with _open(content) as image:
            image.verify()
        with _decoding, _open(content) as image:
            return _decode(image)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"This photo has too many pixels. {_TOO_LARGE}") from error
    except UnidentifiedImageError as error:
        raise InputError(
            "This file is damaged, or is not a JPEG, PNG, WebP or TIFF picture. "
            "Save it as a JPEG or PNG and try again."
        ) from error
    except (OSError, SyntaxError, ValueError, TypeError, LookupError, struct.error) as error:
        raise InputError(
            "This photo is damaged or incomplete. Save or download it again."
        ) from error


def shrink(photo: np.ndarray, side: int) -> np.ndarray:
    """The photo with its proportions kept and at most `side` pixels each way."""
    image = Image.fromarray(photo)
    return np.array(image.resize(_fitted(image.size, side), Image.Resampling.LANCZOS))


def png_bytes(pixels: np.ndarray) -> bytes:
    """A PNG file of grey, RGB or RGBA uint8 pixels."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _open(content: bytes) -> Image.Image:
    """Reads the header only."""
    image = Image.open(io.BytesIO(content), formats=_FORMATS)
    if image.width * image.height > MAX_PIXELS or max(image.size) > _MAX_SIDE:
        raise InputError(f"This photo is {image.width:,} × {image.height:,} pixels. {_TOO_LARGE}")
    if image.mode in ("I", "F"):
        raise InputError(
            "This TIFF holds signed or 32-bit numbers, which do not say what is black and what "
            "is white. Save it with 8 or 16 unsigned bits a channel."
        )
    return image


def _fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _decode(image: Image.Image) -> np.ndarray:
    image.draft(None, _fitted(image.size, 2 * WORKING_SIZE))  # A JPEG can skip its finest detail.
    image.load()
    width, height = _fitted(image.size, WORKING_SIZE)
    # Band by band, so that no second copy of a large photo is ever held.
    narrow = Image.new("RGB", (width, image.height))
    rows = max(1, _BAND_PIXELS // image.width)
    for top in range(0, image.height, rows):
        band = _over_white(image, (0, top, image.width, min(top + rows, image.height)))
        narrow.paste(band.resize((width, band.height), Image.Resampling.LANCZOS), (0, top))
    small = narrow.resize((width, height), Image.Resampling.LANCZOS)
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return np.array(ImageOps.exif_transpose(small))


def _over_white(image: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    band = image.crop(box)
    if image.mode.startswith("I;16"):  # Pillow would clip these at 255 instead of scaling them.
        tags, levels = getattr(image, "tag_v2", {}), np.asarray(band)
        grey = levels / (2 ** tags.get(ExifTags.Base.BitsPerSample, (16,))[0] - 1)
        if tags.get(ExifTags.Base.PhotometricInterpretation) == 0:  # White is zero.
            grey = 1 - grey
        grey[levels == image.info.get("transparency", -1)] = 1
        band = Image.fromarray(np.rint(255 * grey).astype(np.uint8))
    if band.has_transparency_data:
        band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
    return band.convert("RGB")
