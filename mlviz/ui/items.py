"""Draws the items of a view, in the current container."""

import mimetypes
from collections.abc import Iterable
from functools import partial

import streamlit as st

from mlviz.course import cache, catalogue, items
from mlviz.course.visitor import Visitor
from mlviz.ui import photo_upload, player, state, table_upload, umap_run, widgets


def draw(all_items: Iterable[items.Item]) -> None:
    for item in all_items:
        _draw(item)


def _draw(item: items.Item) -> None:
    match item:
        case items.Control():
            widgets.draw(item)
        case items.Text():
            _text(item)
        case items.Button():
            _button(item)
        case items.Link():
            _link(item)
        case items.Download():
            _download(item)
        case items.Sheet():
            st.dataframe(item.frame, height=item.height, hide_index=True, placeholder=item.missing)
        case items.TableUpload():
            table_upload.draw(item)
        case items.PhotoUpload():
            photo_upload.draw(item)
        case items.RunUmap():
            umap_run.draw(item)
        case items.Picture():
            player.draw()
        case items.Folded(fold):
            with st.expander(fold.label, icon=_icon(fold.icon), key=fold.key):
                draw(item.items)
        case items.Row():
            with st.container(
                horizontal=True,
                gap="xsmall" if item.is_tight else "small",
                wrap=not item.is_single,
                vertical_alignment="center",
            ):
                draw(item.items)
        case items.Columns():
            for column, inside in zip(st.columns(list(item.widths)), item.columns, strict=True):
                with column:
                    draw(inside)


def _icon(name: str | None) -> str | None:
    return name and f":material/{name}:"


def _text(text: items.Text) -> None:
    if text.style in ("info", "warning"):
        (st.info if text.style == "info" else st.warning)(text.markdown, icon=_icon(text.icon))
    else:
        (st.caption if text.style == "caption" else st.markdown)(text.markdown)


def _button(button: items.Button) -> None:
    st.button(
        button.label,
        help=button.help,
        on_click=_press,
        args=(button.label,),
        type="primary" if button.is_primary else "secondary",
        icon=_icon(button.icon),
        disabled=button.disabled,
        width="stretch" if button.is_wide else "content",
    )


@state.callback
def _press(label: str) -> None:
    if button := state.visitor().find(items.Button, label=label):
        state.visitor().apply(button.change)


def _link(link: items.Link) -> None:
    path, icon = catalogue.PAGES[link.slug].path, _icon(link.icon)
    if not link.is_button:
        st.page_link(path, label=link.label, icon=icon, query_params=dict(link.query))
    elif st.button(link.label, icon=icon):
        st.switch_page(path, query_params=dict(link.query))


def _download(download: items.Download) -> None:
    st.download_button(
        download.label,
        partial(_file, state.visitor(), download.label),
        download.file_name,
        mimetypes.guess_type(download.file_name)[0],
        on_click="ignore",
        icon=_icon(download.icon),
        disabled=download.disabled,
    )


def _file(visitor: Visitor, label: str) -> bytes | str:
    """Runs outside the script, after the player may have moved."""
    with cache.hosted(state.host(visitor)):
        download = visitor.find(items.Download, label=label)
        if download is None:
            raise LookupError("The page has changed since this download was offered.")
        return download.make()
