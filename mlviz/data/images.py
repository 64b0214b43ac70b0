"""Reads the photos that people bring, and writes pictures for them to keep."""

import io
import struct
import threading
from collections.abc import Callable

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from mlviz.data import room
from mlviz.errors import InputError

__all__ = ["MAX_BYTES", "MAX_PIXELS", "WORKING_SIZE", "png_bytes", "read_image", "shrink"]

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 52_000_000  # A “50-megapixel” camera has a few more.
MAX_WEB_PIXELS = 25_000_000  # The decoders of AVIF and WebP hold several copies of the picture.
WORKING_SIZE = 512

# Pillow spends memory on every row, however short, so a thread of pixels has its own limit.
_MAX_SIDE = 100_000
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "AVIF")
_BAND_PIXELS = 1_000_000
# What the decoders were seen to take, rounded up.
_BAND_BYTES, _PIXEL_BYTES = 30_000_000, {"PNG": 4, "TIFF": 7, "HEIF": 5, "AVIF": 9, "WEBP": 16}
_END_OF_JPEG = b"\xff\xd9"
_DAMAGE = (OSError, EOFError, SyntaxError, RuntimeError, ValueError, TypeError, LookupError)
# The largest photos take hundreds of megabytes to decode, so visitors take turns.
_decoding = threading.Lock()


def read_image(content: bytes) -> np.ndarray:
    """A JPEG, HEIC, PNG, WebP, AVIF or TIFF as height x width x 3 uint8.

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
        room.take(_decoding_bytes(image) + len(content))
        with _decoding:
            if isinstance(image, JpegImageFile):
                return _read_jpeg(content)
            return _read_heic(content) if image.format == "HEIF" else _read(content)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"This photo has too many pixels. {_too_large(MAX_PIXELS)}") from error
    except UnidentifiedImageError as error:
        raise InputError(
            "This file is damaged, or is not a JPEG, HEIC, PNG, WebP, AVIF or TIFF picture. "
            "Save it as a JPEG or PNG and try again."
        ) from error
    except (*_DAMAGE, struct.error) as error:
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
    formats = [*_FORMATS]
    if content[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener(depth_images=False, aux_images=False)
        formats.append("HEIF")
    image = Image.open(io.BytesIO(content), formats=formats)
    most = MAX_WEB_PIXELS if image.format in ("AVIF", "WEBP") else MAX_PIXELS
    if image.width * image.height > most or max(image.size) > _MAX_SIDE:
        size = f"{image.width:,} × {image.height:,}"
        raise InputError(f"This photo is {size} pixels. {_too_large(most)}")
    if image.mode in ("I", "F"):
        raise InputError(
            "This TIFF holds signed or 32-bit numbers, which do not say what is black and what "
            "is white. Save it with 8 or 16 unsigned bits a channel."
        )
    return image


def _decoding_bytes(image: Image.Image) -> int:
    if not isinstance(image, JpegImageFile):
        each = _PIXEL_BYTES[image.format or ""]
    else:  # A progressive one is held whole, with two bytes for each channel.
        each = 2 * len(image.mode) if image.info.get("progressive") else 0
    return _BAND_BYTES + each * image.width * image.height


def _too_large(most: int) -> str:
    return (
        f"The limit for its format is {most // 10**6} megapixels, and {_MAX_SIDE:,} pixels a side. "
        "Save a smaller copy and try again."
    )


def _read(content: bytes) -> np.ndarray:
    with _open(content) as image:
        return _decode(image)


def _read_jpeg(content: bytes) -> np.ndarray:
    """Some cameras leave out the end marker. The picture is whole if no further bytes change it."""
    try:
        return _read(content)
    except OSError:
        photo = _read(content + _END_OF_JPEG)
        if np.array_equal(photo, _read(content + bytes(range(255)) * 64 + _END_OF_JPEG)):
            return photo
        raise


def _read_heic(content: bytes) -> np.ndarray:
    """Straight from the decoder, which turns it upright. Pillow's copy would add 200 MB."""
    import pillow_heif

    pixels = np.asarray(pillow_heif.open_heif(io.BytesIO(content), convert_hdr_to_8bit=True))

    def band(top: int, bottom: int) -> Image.Image:
        rows = Image.fromarray(pixels[top:bottom])
        return _over_white(rows, (0, 0, *rows.size))

    return np.array(_reduced((pixels.shape[1], len(pixels)), band))


def _fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _decode(image: Image.Image) -> np.ndarray:
    image.draft(None, _fitted(image.size, 2 * WORKING_SIZE))  # A JPEG can skip its finest detail.
    image.load()
    small = _reduced(image.size, lambda top, end: _over_white(image, (0, top, image.width, end)))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return np.array(ImageOps.exif_transpose(small))


def _reduced(size: tuple[int, int], band: Callable[[int, int], Image.Image]) -> Image.Image:
    """Band by band, so that no second copy of a large photo is ever held."""
    width, height = _fitted(size, WORKING_SIZE)
    narrow, step = Image.new("RGB", (width, size[1])), max(1, _BAND_PIXELS // size[0])
    for top in range(0, size[1], step):
        rows = band(top, min(top + step, size[1]))
        narrow.paste(rows.resize((width, rows.height), Image.Resampling.LANCZOS), (0, top))
    return narrow.resize((width, height), Image.Resampling.LANCZOS)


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
