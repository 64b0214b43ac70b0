"""Turns a step's Markdown into HTML, for a page that has no Markdown and no network of its own.

HTML and images in the source stay text, and formulas become MathML.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from mlviz.course import glossary, prose
from mlviz.drawing import palette

_TINTS = {
    "blue": palette.BLUE,
    "orange": palette.ORANGE,
    "purple": palette.PURPLE,
    "green": palette.GREEN,
    "red": palette.RED,
    "grey": palette.MUTED,
}
# Each number passes through Markdown and LaTeX as one character of Unicode's private area.
_FIRST_STAND_IN, _STAND_IN = 0xE000, re.compile("[\ue000-\ue0ff]")


@dataclass(frozen=True)
class Live:
    """A readout that follows the player."""

    name: str


def html(markdown: str, look_up: Callable[[prose.Place], Any], links_terms: bool = True) -> str:
    values: list[str] = []

    def stand_in(place: prose.Place) -> str:
        value = look_up(place)
        if isinstance(value, Live):
            values.append(f'<span data-live="{escape(value.name)}"></span>')
        else:
            values.append(escape(format(value, place.format)))
        return chr(_FIRST_STAND_IN + len(values) - 1)

    marked = prose.fill(_STAND_IN.sub("", markdown), stand_in)
    page = _render(glossary.link_terms(marked) if links_terms else marked)
    return _STAND_IN.sub(lambda found: values[ord(found[0]) - _FIRST_STAND_IN], page)


@lru_cache(maxsize=1000)
def _render(markdown: str) -> str:
    return _parser().render(markdown).strip()


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).disable(["image", "autolink"])
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_formula)
    parser.add_render_rule("link_open", _open_link)
    parser.add_render_rule("link_close", lambda *_: "</span>")
    return parser


def _formula(latex: str, options: dict[str, Any]) -> str:
    """The converter passes text on as it is, so it must not meet a tag's bracket."""
    inert = latex.replace("<", r"\lt ").replace(">", r"\gt ")
    display = "block" if options["display_mode"] else "inline"
    return convert(_STAND_IN.sub(r"\\text{\g<0>}", inert), display=display)


def _open_link(renderer: Any, tokens: Sequence[Any], index: int, *_: object) -> str:
    """A link is a glossary term or a colour, and never leads anywhere."""
    target = tokens[index].attrGet("href")
    if meaning := glossary.meaning(target.removeprefix(glossary.LINK)):
        return f'<span role="button" tabindex="0" data-meaning="{escape(meaning)}">'
    return f'<span data-tint="{_TINTS[target]}">' if target in _TINTS else "<span>"
