"""Takes a table by upload or paste, and keeps it in the visitor's session and nowhere else."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from mlviz.course.inputs import table
from mlviz.course.items import TableUpload
from mlviz.course.render import View
from mlviz.course.text import plain
from mlviz.course.visitor import Visitor
from mlviz.data import table_columns, table_files
from mlviz.data.room import NoRoomError
from mlviz.data.tables import Format
from mlviz.errors import InputError
from mlviz.ui import arrivals, heavy_work, sessions, state

_PASTED = "pasted.txt"
_USUAL_MARKS = ("NA", "?", "-", "None", "unknown", "-999")


@dataclass
class _File:
    """A slot's latest file. It is kept even if it is refused, since a correction may read it."""

    name: str = ""
    content: bytes = b""
    format: Format = field(default_factory=Format)
    kind: str = table_files.TEXT
    sheets: tuple[str, ...] = ()
    refusal: str = ""
    number: int = 0
    """Counts the slot's files, each of which gets a fresh uploader."""


@dataclass(frozen=True)
class _Waiting:
    file: _File
    item: TableUpload
    slug: str
    since: float


def draw(item: TableUpload) -> None:
    arrivals.guard()
    file = _file(item.slot)
    uploader = f"{item.slot}_upload_{file.number}"
    st.file_uploader(
        item.label, key=uploader, on_change=_upload, args=(item.slot, uploader), help=table.LIMITS
    )
    arrivals.say_place()
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        with st.popover("Paste", width="stretch"):
            _paste_box(item.slot)
        with st.popover("Read as", width="stretch", disabled=not file.name):
            if file.name:
                _corrections(item.slot)


def read_waiting() -> None:
    """Call before the lesson is rendered. A file whose run is cut short keeps its place."""
    # A run that has been replaced ends at its next look at the session, so look only now.
    visitor, files, waiting = state.visitor(), _files(), _waiting()
    for slot, offer in list(waiting.items()):
        if offer.slug != visitor.slug:
            continue
        with heavy_work.for_upload(shown=True, brought=offer.since):
            if waiting.get(slot) is not offer:  # the run before has read it
                continue
            try:
                _read(visitor, offer.file, offer.item)
                offer.file.number, files[slot] = files[slot].number, offer.file
            except NoRoomError as error:
                files[slot].refusal = f"{offer.file.name}: {error}"
            finally:
                if waiting.get(slot) is offer:
                    del waiting[slot]


def refusals(view: View) -> None:
    """Says why the latest file was refused, where a closed sidebar cannot hide it."""
    for item in view.items(TableUpload):
        if refusal := _file(item.slot).refusal:
            st.warning(plain(f"{refusal} The data from before is still in use."))


def dismiss_refusals() -> None:
    for file in _files().values():
        file.refusal = ""


def _files() -> dict[str, _File]:
    return st.session_state.setdefault("mlviz_files", {})


def _waiting() -> dict[str, _Waiting]:
    return st.session_state.setdefault("mlviz_waiting_files", {})


def _file(slot: str) -> _File:
    return _files().setdefault(slot, _File())


def _paste_box(slot: str) -> None:
    box = f"{slot}_paste"
    with st.form(f"{box}_form", clear_on_submit=True, border=False, width=360):
        st.text_area("Cells from a spreadsheet, or lines of CSV", key=box, height=180)
        st.form_submit_button("Load", on_click=_paste, args=(slot, box), key=f"{box}_load")


def _corrections(slot: str) -> None:
    file, loaded = _file(slot), state.visitor().uploads.get(slot)
    is_read = loaded and loaded.content is file.content and loaded.given == file.format
    found = loaded.table.format if loaded and is_read else Format()

    def bind(name: str, shown: object = None) -> dict[str, Any]:
        # A closed menu does not hear of new values, and the browser would send its old ones
        # back. So each file after the first gets widgets of its own.
        widget = f"{slot}_{name}" + f"_{file.number}" * (file.number > 1)
        st.session_state[widget] = getattr(file.format, name) if shown is None else shown
        return {"key": widget, "on_change": _correct, "args": (slot, name, widget)}

    def menu(name: str, label: str, labels: Mapping[str, str]) -> None:
        placeholder = f"Found: {labels.get(getattr(found, name), 'none')}"
        st.selectbox(
            label, list(labels), None, labels.__getitem__, placeholder=placeholder, **bind(name)
        )

    if file.sheets:
        menu("sheet", "Sheet", {name: name for name in file.sheets})
    marks = list((found if file.format.missing is None else file.format).missing or ())
    st.multiselect(
        "Texts that mean “missing”",
        list(dict.fromkeys([*_USUAL_MARKS, *marks])),
        accept_new_options=True,
        placeholder="Found: only blanks",
        help="Pick a text from the list, or type your own and press Enter.",
        **bind("missing", marks),
    )
    if file.kind in (table_files.TEXT, table_files.ARFF):
        menu("encoding", "Encoding", table_files.ENCODINGS)
    if file.kind == table_files.TEXT:
        menu("separator", "Separator", table_files.SEPARATORS)
    menu("decimal", "Decimal mark", table_columns.MARKS)
    if file.kind in (table_files.TEXT, table_files.WORKBOOK):
        st.number_input(
            "Header line (0 for none)",
            0,
            table_files.MOST_ROWS,
            None,
            placeholder=f"Found: {found.header or 'none'}",
            **bind("header"),
        )


def _upload(slot: str, uploader: str) -> None:
    if upload := sessions.take_upload(uploader):
        try:
            _offer(slot, upload.name, arrivals.content(upload))
        except NoRoomError as error:
            _file(slot).number += 1
            _file(slot).refusal = f"{upload.name}: {error}"


def _paste(slot: str, box: str) -> None:
    _offer(slot, _PASTED, st.session_state[box].encode(errors="replace"), "utf-8")


def _correct(slot: str, name: str, widget: str) -> None:
    file = _waiting()[slot].file if slot in _waiting() else _file(slot)
    if not file.name:
        return
    value = st.session_state[widget]
    change: dict[str, Any] = {name: tuple(value) if name == "missing" else value}
    _queue(slot, replace(file, format=replace(file.format, **change)))


def _offer(slot: str, name: str, content: bytes, encoding: str | None = None) -> None:
    sessions.mark_private()
    _file(slot).number += 1
    _queue(slot, _File(name, content, Format(encoding)))


@state.callback
def _queue(slot: str, file: _File) -> None:
    visitor = state.visitor()
    if item := visitor.find(TableUpload, slot=slot):
        visitor.keep_private()  # only now, or `find` would work the old view out again
        _waiting()[slot] = _Waiting(file, item, visitor.slug, time.monotonic())


def _read(visitor: Visitor, file: _File, item: TableUpload) -> None:
    try:
        loaded = table.load(file.name, file.content, file.format)
        change = item.accept(loaded)
    except NoRoomError:
        raise
    except InputError as error:
        state.keep(visitor, f"refused {item.slot}", len(file.content))
        file.refusal = str(error)
        if isinstance(error, table_files.SheetError):
            file.kind, file.sheets = table_files.WORKBOOK, error.sheets
    else:
        state.keep(visitor, item.slot, loaded.size)
        state.keep(visitor, f"refused {item.slot}", 0)
        file.kind, file.sheets, file.refusal = loaded.table.kind, loaded.table.sheets, ""
        visitor.bring(item.slot, loaded, change)
