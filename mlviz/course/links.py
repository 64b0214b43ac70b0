"""Values as the text that stands in a link, and changes to them."""

import base64
import json
import keyword
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

CLOUD_KEYS = frozenset(
    {"data", "shape", "gap", "size", "spread", "correlation", "balance", "noise", "seed"}
    | {"drawn", "edits"}
)
"""The keys of the current data set, which follows the student between the lessons that use it."""

MEMORY = "~"
"""Begins a key that is remembered for the whole visit, and never stands in a link."""
SUGGESTED_CLOUD = f"{MEMORY}suggested"

OWN = "own"
"""Begins the text of a setting that names an upload."""

_UPLOAD_KEYS = frozenset({"data", "table", "scores", "photo"})
_MOST_PACKED_BYTES = 50_000
_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?[0-9]+\.[0-9]+")
_LONGEST_LINE = 74


@dataclass(frozen=True)
class Change:
    """What a control, a button or a gesture asks for. None returns a key to its default."""

    values: Mapping[str, object] = field(default_factory=dict)
    rewinds: bool = False
    """Whether the player stops and goes to the stored position, rather than keep its own."""
    plays: bool = False
    experiment: str | None = None
    """The title of an experiment to start."""

    def and_play(self) -> "Change":
        return replace(self, plays=True)


def change(**values: object) -> Change:
    return Change(values)


def jump(**values: object) -> Change:
    """`change`, and the player stops and goes to the stored position."""
    return Change(values, rewinds=True)


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return str(value)


def names_upload(key: str, text: str) -> bool:
    return (key in _UPLOAD_KEYS or key.startswith(MEMORY)) and text.partition("-")[0] == OWN


def without_uploads(query: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in query.items() if not names_upload(key, text)}


def as_call(slug: str, query: Mapping[str, str]) -> str:
    """A link as Python for a notebook."""
    arguments = [_literal(slug)]
    for key, text in query.items():
        is_name = key.isidentifier() and not keyword.iskeyword(key)
        value = text if _NUMBER.fullmatch(text) and as_text(float(text)) == text else _literal(text)
        arguments.append(f"{key}={value}" if is_name else f"**{{{_literal(key)}: {value}}}")
    line = ", ".join(arguments)
    if len(line) > _LONGEST_LINE:
        line = "".join(f"\n    {argument}," for argument in arguments) + "\n"
    return f"import mlviz\n\nmlviz.lesson({line})"


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def cloud_of(query: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in query.items() if key in CLOUD_KEYS}


def has_chosen_cloud(query: Mapping[str, str]) -> bool:
    """False while the data set is the usual one, or one that a lesson has suggested."""
    cloud = cloud_of(query)
    return bool(cloud) and signature(cloud) != query.get(SUGGESTED_CLOUD)


def signature(query: Mapping[str, str]) -> str:
    return repr(sorted(query.items()))


def pack(content: bytes) -> str:
    """Bytes, such as a drawing, as short text for a link."""
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def unpack(text: str) -> bytes:
    """Undoes `pack`, and raises ValueError for anything else."""
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), _MOST_PACKED_BYTES)
    except zlib.error as error:
        raise ValueError("not packed bytes") from error
    if not inflater.eof:
        raise ValueError("cut short or too long")
    return content
