"""Takes a table by upload or paste, and keeps it in the visitor's session and nowhere else."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import streamlit as st

from mlviz.data import _cells, _columns, tables
from mlviz.data.tables import Format, Table
from mlviz.errors import InputError
from mlviz.maths import _column_kinds
from mlviz.ui import cache, connection, sessions
from mlviz.ui.text import plain

LIMITS = (
    f"CSV, TSV, text or XLSX, up to {_cells.MOST_BYTES >> 20} MB, {_cells.MOST_ROWS:,} rows, "
    f"{_cells.MOST_COLUMNS:,} columns and {_column_kinds.MOST_CLASSES} classes; a workbook up to "
    f"{_cells.MOST_UNPACKED_BYTES >> 20} MB unpacked. It stays in the server's memory, for you "
    "alone, until a few minutes after you leave."
)
_PASTED = "pasted.txt"
MOST_DOUBTS = 3


@dataclass(frozen=True, eq=False)
class Loaded:
    title: str
    table: Table
    columns: tuple[_column_kinds.Column, ...]
    code: str
    """An expression for the same data frame, after `imports`."""
    imports: str
    digest: str

    def __reduce__(self) -> tuple[Any, ...]:
        """The cache pickles arguments to make its keys, and a digest is far quicker."""
        return str, (self.digest,)

    def summary(self) -> str:
        rows, columns = self.table.frame.shape
        text = f"{rows:,} rows and {columns:,} columns."
        if missing := sum(column.missing for column in self.columns):
            text += f" Missing values: {missing:,}."
        if skipped := self.table.skipped:
            reasons = "; ".join(f"{reason}: {len(lines):,}" for reason, lines in skipped.items())
            text += f" Lines skipped: {sum(map(len, skipped.values())):,} ({reasons})."
        return text


@dataclass
class _Desk:
    """The latest file is kept even if it is refused, since a correction may yet read it."""

    loaded: Loaded | None = None
    name: str = ""
    content: bytes = b""
    format: Format = field(default_factory=Format)
    sheets: tuple[str, ...] = ()
    refusal: str = ""
    files: int = 0


@dataclass(frozen=True)
class Slot:
    """One place to bring a table to. `accept` sees each new one, and may raise InputError.

    `key` also names the table to the visitor, as in "your scores".
    """

    key: str
    label: str
    accept: Callable[[Loaded], None] = lambda loaded: None

    @property
    def loaded(self) -> Loaded | None:
        return self._desk.loaded

    @property
    def _desk(self) -> _Desk:
        return st.session_state.setdefault(f"mlviz_{self.key}", _Desk())

    def controls(self) -> None:
        desk = self._desk
        uploader = f"{self.key}_upload_{desk.files}"
        st.file_uploader(
            self.label, key=uploader, on_change=self._upload, args=(uploader,), help=LIMITS
        )
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            with st.popover("Paste", width="stretch"):
                self._paste_box()
            with st.popover("Read as", width="stretch", disabled=not desk.name):
                self._corrections()

    def messages(self, *, doubts: bool = True) -> None:
        """Why the latest file was refused, and what is uncertain about the one in use."""
        desk = self._desk
        if desk.refusal:
            st.warning(plain(f"{desk.refusal} The data from before is still in use."))
        if doubts and desk.loaded and (found := desk.loaded.table.doubts):
            more = f" And {len(found) - MOST_DOUBTS} more." * (len(found) > MOST_DOUBTS)
            st.info(plain(" ".join(found[:MOST_DOUBTS]) + more))

    def dismiss(self) -> None:
        self._desk.refusal = ""

    def _paste_box(self) -> None:
        def receive() -> None:
            self._offer(_PASTED, st.session_state[box].encode(errors="replace"), "utf-8")

        box = f"{self.key}_paste"
        with st.form(f"{box}_form", clear_on_submit=True, border=False, width=360):
            st.text_area("Cells from a spreadsheet, or lines of CSV", key=box, height=180)
            st.form_submit_button("Load", on_click=receive, key=f"{box}_load")

    def _corrections(self) -> None:
        desk = self._desk
        found = desk.loaded.table.format if desk.loaded and not desk.refusal else Format()

        def correct(name: str, widget: str) -> None:
            desk.format = replace(desk.format, **{name: st.session_state[widget]})
            self._read()

        def bind(name: str) -> dict[str, Any]:
            # A closed menu does not hear of new values, and the browser would send its old ones
            # back. So each file after the first gets widgets of its own.
            widget = f"{self.key}_{name}" + f"_{desk.files}" * (desk.files > 1)
            st.session_state[widget] = getattr(desk.format, name)
            return {"key": widget, "on_change": correct, "args": (name, widget)}

        def menu(name: str, label: str, labels: Mapping[str, str]) -> None:
            st.selectbox(
                label,
                list(labels),
                None,
                labels.__getitem__,
                placeholder=f"Found: {labels.get(getattr(found, name), 'none')}",
                **bind(name),
            )

        if desk.sheets:
            menu("sheet", "Sheet", {name: name for name in desk.sheets})
        else:
            menu("encoding", "Encoding", _cells.ENCODINGS)
            menu("separator", "Separator", _cells.SEPARATORS)
        menu("decimal", "Decimal mark", _columns.MARKS)
        st.number_input(
            "Header line (0 for none)",
            0,
            _cells.MOST_ROWS,
            None,
            placeholder=f"Found: {found.header or 'none'}",
            **bind("header"),
        )

    def _upload(self, uploader: str) -> None:
        if file := sessions.take_upload(uploader):
            self._offer(file.name, file.getvalue())

    def _offer(self, name: str, content: bytes, encoding: str | None = None) -> None:
        cache.keep_private()
        desk = self._desk
        desk.files += 1  # which gives a fresh uploader
        desk.name, desk.content, desk.format = name, content, Format(encoding)
        desk.sheets = ()
        self._read()

    def _read(self) -> None:
        desk = self._desk
        try:
            loaded = _load(desk.name, desk.content, desk.format)
            desk.sheets = loaded.table.sheets
            self.accept(loaded)
        except InputError as error:
            desk.refusal = str(error)
        else:
            desk.loaded, desk.refusal = loaded, ""
            connection.note_upload(self.key.replace("_", " "))


def _load(name: str, content: bytes, format: Format) -> Loaded:
    table = tables.load(content, name, format)
    given = ", ".join(f"{k}={value!r}" for k, value in asdict(format).items() if value is not None)
    source = f"Path({name!r}).read_bytes(), {name!r}"
    return Loaded(
        name,
        table,
        _column_kinds.describe(table.frame),
        f"tables.load({source}, tables.Format({given})).frame",
        "from pathlib import Path\n\nfrom mlviz.data import tables",
        hashlib.sha256(content).hexdigest() + repr((name, format)),
    )
