"""The link to exactly this view, its QR code, and the scene as a file."""

from functools import partial
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from mlviz.ui import cache, player, state

_LONGEST_SCANNABLE_LINK = 1200


def button() -> None:
    menu = st.popover("Share", icon=":material/share:", key="mlviz_share", on_change="rerun")
    if menu.open:
        with menu, st.container(width=340):
            _link()
            _files()


def _link() -> None:
    query = urlencode(state.link(), safe=",")
    link = f"{st.context.url}?{query}" if query else str(st.context.url)
    st.code(link, language=None, wrap_lines=len(link) < 200)
    if cache.is_private():
        st.caption(
            "Your own data and photos are not included in the link. A saved HTML file does hold "
            "all that its picture shows."
        )
    if len(link) > _LONGEST_SCANNABLE_LINK:
        st.caption("With this drawing the link is too long for a QR code that a room could scan.")
    else:
        code = segno.make_qr(link).png_data_uri(scale=8, border=3)
        st.image(code, width="stretch", alt="QR code of the link to this view")
    if urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"):
        st.caption("This address works on this computer only. Open the app by its network address.")


def _files() -> None:
    scenes = player.shown()
    for number, animation in enumerate(scenes.values(), start=1):
        st.download_button(
            "Save as HTML" if len(scenes) == 1 else f"Save picture {number} as HTML",
            partial(animation.to_html, player.position(animation)),
            file_name=f"{state.current().lesson.slug}.html",
            mime="text/html",
            icon=":material/download:",
            on_click="ignore",
            help="One file that plays and drags with no server and no network.",
        )
