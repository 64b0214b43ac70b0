"""Writes the site's HTML, and the code and styles that all of its pages share."""

import gzip
import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template
from urllib.parse import quote

from mlviz.course import catalogue, glossary, markup, tour
from mlviz.course.catalogue import Page
from mlviz.course.lecture import Lecture
from mlviz.data import assets, cards
from mlviz.drawing import bundle, lectern, standalone
from mlviz.drawing.wire import Parcel
from mlviz.site.blobs import Blobs, as_json
from mlviz.site.contents import Contents

_WEB = Path(__file__).with_name("web")
_PLAYER_STYLES = ("player.css", "tour.css")
_STYLES = ("site.css", "lesson.css", "items.css")
_FONTS = ("latin", "greek", "maths")


def lecture_path(name: str) -> str:
    return f"lecture/{name}"


class Pages:
    """`lessons` are those that the site has. With none, a page has no menu."""

    def __init__(self, site: Path, app: str, lessons: Sequence[Page]) -> None:
        self._site, self._app, self._lessons = site, app, lessons
        self._write(".nojekyll", b"")
        self._write("code/LICENSE.txt", _licences())

    def home(self, lectures: Mapping[str, Lecture]) -> None:
        for page in self._lessons:
            self._write(f"cards/{page.slug}.jpg", cards.picture(page.slug))
        shelves = (
            f"<h2>{escape(part)}</h2><div class=shelf>{''.join(map(self._card, members))}</div>"
            for part, members in self._parts()
        )
        offers = (
            f'<li><a href="{lecture_path(name)}/index.html">{escape(lecture.title)}</a>'
            for name, lecture in lectures.items()
        )
        body = _template("home.html").substitute(
            idea=escape(catalogue.IDEA),
            shelves="".join(shelves),
            lectures=f"<h2>For a lecturer</h2><ul>{''.join(offers)}</ul>" if lectures else "",
            app=f'<a href="{escape(self._app)}">the app</a>' if self._app else "the app",
        )
        code = f'<script defer src="{self._script("home.js")}"></script>'
        self._page("", catalogue.HOME.title, catalogue.HOME.question, body, code)

    def glossary(self) -> None:
        terms = sorted(glossary.entries("terms").items(), key=lambda entry: entry[0].lower())
        body = _template("glossary.html").substitute(
            notation="".join(
                f"<tr><td>{markup.finished(f'${symbol}$')}<td>{markup.finished(meaning)}"
                for symbol, meaning in glossary.entries("notation").items()
            ),
            terms="".join(
                f'<tr id="{glossary.slug(term)}"><th scope=row>{escape(term)}<td>{escape(meaning)}'
                for term, meaning in terms
            ),
        )
        page, code = catalogue.GLOSSARY, self._script("glossary.js")
        code = f'<script defer src="../{code}"></script>'
        self._page(page.slug, page.title, page.question, body, code)

    def lesson(self, page: Page, contents: Contents) -> None:
        course = (catalogue.HOME, *self._lessons)
        place = course.index(page)
        before, after = course[place - 1], course[(place + 1) % len(course)]
        around = {"lesson": page.slug, "before": _named(before), "after": _named(after)}
        self._with_picture(page.slug, page.title, page.question, contents, around)

    def lecture(self, path: str, title: str, contents: Contents) -> None:
        self._with_picture(path, title, title, contents, {"lesson": None})

    def _with_picture(
        self, path: str, title: str, heading: str, contents: Contents, more: Mapping[str, object]
    ) -> None:
        root = _root(path)
        extra = "" if more["lesson"] else f'<script type="module">{lectern.script()}</script>'
        titles = {page.slug: page.title for page in self._lessons}
        shared = {"root": root, "app": self._app, "titles": titles, "libraries": self._libraries}
        shared["emptyPage"] = self._empty_page
        code = _template("preload.html").substitute(
            root=root,
            script=self._script("main.js"),
            first=as_json(contents.first_files),
            data=as_json(contents.data | shared | dict(more)),
        )
        self._page(path, title, heading, "", code + extra)

    def _page(self, path: str, title: str, heading: str, body: str, code: str) -> None:
        root = _root(path)
        fonts = {name: root + self._asset(f"site/{name}.woff2") for name in _FONTS}
        page = _template("page.html").substitute(
            title=escape(title),
            icon=quote(standalone.source("icon.svg").strip()),
            styles=_template("fonts.css").substitute(fonts) + self._styles,
            code=code,
            menu=self._menu(root, path),
            heading=escape(heading),
            body=body,
        )
        self._write(f"{path or '.'}/index.html", page.encode())

    def _menu(self, root: str, here: str) -> str:
        def link(page: Page) -> str:
            path = "" if page == catalogue.HOME else page.slug
            address = root + _start(page) if page in self._lessons else f"{root}{_index(path)}"
            current = " aria-current=page" if path == here else ""
            return f'<a href="{address}"{current}>{escape(page.title)}</a>'

        parts = (
            f"<details name=menu><summary>{escape(part)}</summary>"
            f"<div>{''.join(map(link, members))}</div></details>"
            for part, members in self._parts()
        )
        links = "".join([link(catalogue.HOME), link(catalogue.GLOSSARY), *parts])
        return _template("menu.html").substitute(links=links) if self._lessons else ""

    def _card(self, page: Page) -> str:
        return _template("card.html").substitute(
            slug=page.slug,
            address=_start(page),
            number=self._lessons.index(page) + 1,
            title=escape(page.title),
            question=escape(page.question),
        )

    def _parts(self) -> list[tuple[str, list[Page]]]:
        return [(part, list(pages)) for part, pages in groupby(self._lessons, lambda p: p.part)]

    @cached_property
    def _styles(self) -> str:
        own = (_template(name).template for name in _STYLES)
        return bundle.stripped("".join([*map(standalone.source, _PLAYER_STYLES), *own]))

    @cached_property
    def _libraries(self) -> dict[str, str]:
        plotly = self._shared("plotly.js", gzip.decompress(standalone.plotly_js()))
        return {"plotly": plotly, "qr": self._asset("site/qr.js")}

    @cached_property
    def _empty_page(self) -> str:
        """For web/saving.js."""
        page = standalone.page("A view from mlviz", [Parcel("", b"")], [], with_plotly=True)
        return Blobs(self._site).json(page)

    def _script(self, entry: str) -> str:
        return self._shared(entry, f"{bundle.linked(_WEB / entry)};".encode())

    def _asset(self, name: str) -> str:
        return self._shared(Path(name).name, assets.read_bytes(name))

    def _shared(self, name: str, content: bytes) -> str:
        """Its name changes with its content, so that no browser's cache mixes two builds."""
        path = f"code/{hashlib.sha256(content).hexdigest()[:10]}-{name}"
        self._write(path, content)
        return path

    def _write(self, path: str, content: bytes) -> None:
        (self._site / path).parent.mkdir(parents=True, exist_ok=True)
        (self._site / path).write_bytes(content)


def _template(name: str) -> Template:
    return Template((_WEB / name).read_text(encoding="utf-8"))


def _licences() -> bytes:
    return b"\n".join(assets.read_bytes(f"{name}/LICENSE.txt") for name in ("plotly", "site"))


def _root(path: str) -> str:
    return "../" * len(Path(path).parts)


def _index(path: str) -> str:
    """With the file's name, which a folder on a disk needs."""
    return f"{path}/index.html" if path else "index.html"


def _start(page: Page) -> str:
    return _index("") if page == catalogue.HOME else f"{_index(page.slug)}?{tour.KEY}=1"


def _named(page: Page) -> dict[str, str]:
    lab = _index("" if page == catalogue.HOME else page.slug)
    return {"title": page.title, "tour": _start(page), "lab": lab}
