"""Exactly this view: as a link, a QR code, a step of a lecture, an <iframe> and a file."""

from functools import partial
from urllib.parse import urlencode, urljoin, urlsplit

import segno
import streamlit as st

from mlviz.course import cache, catalogue, collecting
from mlviz.course.visitor import Visitor
from mlviz.ui import frame, player, state, web

_LONGEST_SCANNABLE_LINK = 1200
# Community Cloud shows the app in a frame under this path. A link should name the page around it.
_CLOUD_FRAME = "/~/+/"

_catch_up = web.component("catch_up")
_copyable = web.component("share", isolate_styles=False, css=web.source("share_menu.css"))


def button() -> None:
    _catch_up(key="mlviz_catch_up")
    menu = st.popover("Share", icon=":material/share:", key="mlviz_share", on_change="rerun")
    if not menu.open:
        return
    run = player.this_run()
    run.is_quoted = True
    link = _link()
    with menu, st.container(key="mlviz_sharing", horizontal=True, horizontal_alignment="center"):
        if len(link) <= _LONGEST_SCANNABLE_LINK:
            code = segno.make_qr(link).png_data_uri(scale=8, border=3)
            place = st.container(key="mlviz_qr", width="content")
            place.image(code, alt="QR code of the link to this view")
        with st.container(width=290):
            stamps = [run.stamp] if run.stamp else []
            _copyable(data={"link": link, "stamps": stamps, **_uses(link)}, key="mlviz_link")
            _save_button()
            _warnings(link)


def _link() -> str:
    """Never in presenter mode, which would hide the settings from whoever opens it."""
    visitor = state.visitor()
    link, address = visitor.link(), str(st.context.url).replace(_CLOUD_FRAME, "/", 1)
    if visitor.lecture and visitor.view:
        # The room does not have the lecture, so it gets the step's view in its own lesson.
        asked = visitor.view.form.asked
        link = {key: text for key, text in visitor.query().items() if key in asked}
        address = urljoin(address, f"./{visitor.slug}")
    query = urlencode({key: text for key, text in link.items() if key != "present"}, safe=",")
    return f"{address}?{query}" if query else address


def _uses(link: str) -> dict[str, object]:
    """What a lesson's view needs to join a lecture, or a course page."""
    visitor = state.visitor()
    if visitor.page not in catalogue.LESSONS or visitor.view is None:
        return {}
    with cache.hosted(state.host(visitor)):
        step = collecting.as_step(visitor.view)
    return {
        "step": step,
        # With no query at all, `mlviz lecture` would open its own file there.
        "editor": urljoin(link, "lecture?plan="),
        "iframe": frame.tag(link, visitor.page.question),
    }


def _warnings(link: str) -> None:
    if state.visitor().results:
        st.caption(
            "Your own data and photos are not included in the link or the `<iframe>`. A saved HTML "
            "file does hold all that its picture shows."
        )
    if len(link) > _LONGEST_SCANNABLE_LINK:
        st.caption("With this drawing the link is too long for a QR code that a room could scan.")
    if urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"):
        st.caption("This address works on this computer only. Open the app by its network address.")


def _save_button() -> None:
    visitor = state.visitor()
    if visitor.view and visitor.view.animation:
        st.download_button(
            "Save as HTML",
            partial(_as_html, visitor),
            file_name=f"{visitor.slug}.html",
            mime="text/html",
            icon=":material/download:",
            on_click="ignore",
            help="One file that plays and drags with no server and no network.",
        )


def _as_html(visitor: Visitor) -> str:
    assert visitor.view and visitor.view.now
    return visitor.view.now.animation.to_html(visitor.view.now.position)
