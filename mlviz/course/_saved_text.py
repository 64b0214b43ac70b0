"""Turns a lecture's bytes into text, whichever editor saved them."""

import re

from mlviz.course.faults import Fault
from mlviz.data.table_files import ENCODINGS
from mlviz.errors import InputError

_SAVE_AGAIN = "Save the lecture from a text editor, as plain text in UTF-8."
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "an Office file or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rtf": "rich text",
}
_ENCODINGS = ["utf-8-sig", *ENCODINGS]
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f]")


def decode(content: bytes) -> str:
    for signature, kind in _OTHER_FILES.items():
        if content.startswith(signature):
            raise InputError(f"This file is {kind}. {_SAVE_AGAIN}")
    import chardet  # only now, since it takes 2 MB and most visitors bring no file

    found_as = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    try:
        text = content.decode(found_as["encoding"] or "utf-8")
    except UnicodeError as error:
        raise InputError(f"This file is not text. {_SAVE_AGAIN}") from error
    text = re.sub("\r\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    # Text that was copied from a web page or a mail has spaces that Markdown does not take for any.
    text = text.replace("\xa0", " ")
    if found := _CONTROL.search(text):
        raise Fault(text.count("\n", 0, found.start()) + 1, f"This is not text. {_SAVE_AGAIN}")
    return text
