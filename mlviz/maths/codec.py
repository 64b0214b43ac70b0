"""A small bit-plane image codec. Cut its file anywhere and the start is still a picture.

The file is a header, then one record per plane. Each plane halves the threshold, and holds:
where coefficients first reach it (gaps between positions, deflated), their signs, and one more
binary digit of every coefficient that an earlier plane named.
"""

import math
import struct
import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlviz.errors import InputError
from mlviz.maths import wavelets
from mlviz.maths.wavelets import Transform

__all__ = ["Decoded", "Stream", "decode", "encode"]

# Signature, wavelet, height, width, the first plane's threshold.
_HEADER = struct.Struct("<2sBHHf")
_SIGNATURE = b"mw"
_MOST_PIXELS = 2048 * 2048
_MOST_PLANES = 40
_LONG_GAP = 255
_RAW_DEFLATE = -15


@dataclass(frozen=True)
class Stream:
    """`content[: ends[k]]` is a whole file that holds the first k + 1 planes."""

    content: bytes
    ends: tuple[int, ...]


@dataclass(frozen=True)
class Decoded:
    """Coefficients of `transform` are known to within `step`; smaller ones are zero."""

    picture: np.ndarray
    transform: Transform
    step: float


def encode(transformed: Transform, step: float = 1.0, terms: int | None = None) -> Stream:
    """Rounds the `terms` largest coefficients (or all) down to multiples of `step`."""
    values = transformed.coefficients.ravel()
    if values.size > _MOST_PIXELS or max(transformed.shape) >= 2**16:
        raise InputError(f"This codec takes images of up to {_MOST_PIXELS:,} pixels.")
    if terms is not None and terms < 0:
        raise InputError("The number of terms cannot be negative.")
    if not max(np.abs(values).max(), 1) / 2**_MOST_PLANES < step < 2**_MOST_PLANES:
        raise InputError("The step must be a positive number on the scale of the coefficients.")
    step = float(np.float32(step))
    kept = transformed.ranking[:terms]
    places = _scan_places(values.size, tuple(transformed.scales))[kept]
    in_order = np.argsort(places)
    places, values = places[in_order], values[kept[in_order]]
    sizes = (np.abs(values) / step).astype(np.int64)

    planes = max(1, int(sizes.max(initial=0)).bit_length())
    wavelet = list(wavelets.WAVELETS).index(transformed.wavelet)
    content = _HEADER.pack(_SIGNATURE, wavelet, *transformed.shape, step * 2 ** (planes - 1))
    ends = []
    for plane in reversed(range(planes)):
        digits = sizes >> plane
        new, known = digits == 1, digits > 1
        # Positions are counted among the coefficients that are still unknown.
        content += _pack_positions(places[new] - np.searchsorted(places[known], places[new]))
        content += np.packbits(np.concatenate([values[new] < 0, digits[known] % 2 == 1])).tobytes()
        ends.append(len(content))
    return Stream(content, tuple(ends))


def decode(content: bytes) -> Decoded:
    """The picture in the whole planes of `content`, from those bytes alone."""
    blank, threshold = _read_header(content)
    rest, step = content[_HEADER.size :], 2 * threshold
    places, values = np.empty(0, np.int64), np.empty(0)
    while record := _read_plane(rest, len(places), blank.coefficients.size):
        ranks, bits, rest = record
        step /= 2
        # Each value stands in the middle of the interval that its digits leave open.
        values += np.sign(values) * (bits[len(ranks) :] - 0.5) * step
        slots = np.searchsorted(places - np.arange(len(places)), ranks, side="right")
        places = np.insert(places, slots, ranks + slots)
        values = np.insert(values, slots, np.where(bits[: len(ranks)], -1.5, 1.5) * step)
    scanned = np.zeros(blank.coefficients.size)
    scanned[places] = values
    mosaic = scanned[_scan_places(scanned.size, tuple(blank.scales))]
    transformed = Transform(mosaic.reshape(blank.coefficients.shape), blank.wavelet, blank.shape)
    picture = np.clip(np.rint(wavelets.inverse(transformed)), 0, 255).astype(np.uint8)
    return Decoded(picture, transformed, step)


@lru_cache(maxsize=2)
def _scan_places(size: int, scales: tuple[tuple[int, int], ...]) -> np.ndarray:
    """Each coefficient's place in a coarse-to-fine Z-shaped scan, which keeps gaps short."""
    rows, columns = np.divmod(np.arange(size), scales[0][1])
    finer = sum((rows >= height // 2) | (columns >= width // 2) for height, width in scales)
    zigzag = sum((rows >> b & 1) << 2 * b + 1 | (columns >> b & 1) << 2 * b for b in range(16))
    return np.argsort(np.lexsort(np.broadcast_arrays(zigzag, finer))).astype(np.int32)


def _pack_positions(positions: np.ndarray) -> bytes:
    """One byte per gap, after as many _LONG_GAP bytes as it takes."""
    longs, remainders = np.divmod(np.diff(positions, prepend=-1) - 1, _LONG_GAP)
    gaps = np.full(longs.sum() + len(longs), _LONG_GAP, np.uint8)
    gaps[np.cumsum(longs + 1) - 1] = remainders
    packer = zlib.compressobj(wbits=_RAW_DEFLATE, strategy=zlib.Z_RLE)
    return packer.compress(gaps.tobytes()) + packer.flush()


def _read_header(content: bytes) -> tuple[Transform, float]:
    if len(content) < _HEADER.size or not content.startswith(_SIGNATURE):
        raise InputError("These bytes do not start with the header of a wavelet file.")
    _, wavelet, height, width, threshold = _HEADER.unpack_from(content)
    sound = wavelet < len(wavelets.WAVELETS) and 0 < height * width <= _MOST_PIXELS
    if not sound or not 0 < threshold < math.inf:
        raise InputError("The header of this wavelet file is damaged.")
    mosaic = np.zeros([side + -side % wavelets._BLOCK for side in (height, width)])
    return Transform(mosaic, list(wavelets.WAVELETS)[wavelet], (height, width)), threshold


def _read_plane(rest: bytes, known: int, size: int) -> tuple[np.ndarray, np.ndarray, bytes] | None:
    """The new positions, the sign and refinement bits, and what follows; None if cut short."""
    unpacker = zlib.decompressobj(_RAW_DEFLATE)
    try:
        gaps = np.frombuffer(unpacker.decompress(rest, size + 1), np.uint8)
    except zlib.error as error:
        raise InputError("This wavelet file is damaged.") from error
    stops = gaps != _LONG_GAP
    positions = np.cumsum(gaps.astype(np.int64) + stops)[stops] - 1
    if positions.max(initial=-1) >= size - known:
        raise InputError("This wavelet file is damaged.")
    count, rest = len(positions) + known, unpacker.unused_data
    length = math.ceil(count / 8)
    if not unpacker.eof or len(rest) < length:
        return None
    return (
        positions,
        np.unpackbits(np.frombuffer(rest, np.uint8, length), count=count),
        rest[length:],
    )
