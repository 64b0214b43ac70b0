"""Turns a step's Markdown into HTML, for a page that has no Markdown and no network of its own.

HTML and images in the source stay text, and formulas become MathML.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from mlviz.course import formulas, glossary, prose
from mlviz.course.faults import quoted
from mlviz.course.prose import Place
from mlviz.drawing import palette
from mlviz.errors import InputError

_TINTS = {
    "blue": palette.BLUE,
    "orange": palette.ORANGE,
    "purple": palette.PURPLE,
    "green": palette.GREEN,
    "red": palette.RED,
    "grey": palette.MUTED,
}
_MOST_WEIGHT, _PLACE_WEIGHT = 20_000, 20
_MARK = re.compile(r"[\n!#$%&*+\-:<=>@\[\\\]^_`{|}~]")
_BRACED = re.compile(r"\{ *([^\W\d][^{}]{0,200}?) *\}")
_OPENED = re.compile(r"\{ *([\w-]{1,60})")
_NOW = re.compile(r"\\now\{ *([^{}]{1,200}?) *\}")
_PRICE = re.compile(r"\d ?\$|\$ ?\d")
# A place passes through LaTeX as one character of Unicode's private area.
_FIRST_STAND_IN, _STAND_IN = 0xE000, re.compile("[\ue000-\ue3ff]")
# Around a place's number in the HTML. Markdown lets no such character through.
_GAP = "\0"


@dataclass(frozen=True)
class Live:
    """A readout that follows the player."""

    name: str


@dataclass
class Template:
    """HTML with gaps for the numbers that it quotes."""

    page: str = ""
    places: list[tuple[str, Place]] = field(default_factory=list)
    """Each as it is written, and what it names."""
    complaints: list[tuple[str, str]] = field(default_factory=list)
    """What was left as text though it was hardly meant so, with the cause and the remedy."""
    braced: list[str] = field(default_factory=list)
    """The first word after each brace that was left as text."""
    weight: int = 0
    """A measure of the work that it takes: its marks, its formulas' characters and its places."""

    def fill(self, look_up: Callable[[Place], Any]) -> str:
        def shown(place: Place) -> str:
            value = look_up(place)
            if isinstance(value, Live):
                return f'<span data-live="{escape(value.name)}"></span>'
            return escape(format(value, place.format))

        parts = self.page.split(_GAP)
        parts[1::2] = [shown(self.places[int(number)][1]) for number in parts[1::2]]
        return "".join(parts)

    def gap(self, written: str, place: Place) -> str:
        self.weigh(_PLACE_WEIGHT)
        self.places.append((written, place))
        return f"{_GAP}{len(self.places) - 1}{_GAP}"

    def weigh(self, more: int) -> None:
        self.weight += more
        if self.weight > _MOST_WEIGHT:
            raise InputError(
                "This step has more marks and formulas than a page can show. Split it."
            )


def template(markdown: str, links_terms: bool = True, has_places: bool = True) -> Template:
    made = Template()
    made.weigh(len(_MARK.findall(markdown)))
    context = {"template": made, "has_places": has_places, "linked": set() if links_terms else None}
    made.page = _parser().render(markdown, context).strip()
    return made


def html(markdown: str, look_up: Callable[[Place], Any], links_terms: bool = True) -> str:
    return template(markdown, links_terms).fill(look_up)


def finished(markdown: str) -> str:
    """For words that quote nothing, so that their braces are text."""
    return template(markdown, links_terms=False, has_places=False).page


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["autolink", "reference"])
    # As in Pandoc, so that “$5 or $10” is not a formula.
    strict = dict.fromkeys(["allow_space", "allow_digits", "allow_blank_lines"], False)
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False, **strict)
    parser.inline.ruler.push("place", _read_place)
    parser.inline.ruler.push("lone_dollar", _read_lone_dollar)
    rules: dict[str, Callable[..., str]] = {"text": _text, "place": _place, "image": _image}
    rules |= {"link_open": _open_link, "link_close": _close_link}
    rules |= dict.fromkeys(["math_inline", "math_inline_double", "math_block"], _formula)
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def _read_place(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "{" or not state.env["has_places"]:
        return False
    found = _BRACED.match(state.src, state.pos, state.posMax)
    place = found and prose.place(found[1])
    if not (found and place):
        if not silent and (opened := _OPENED.match(state.src, state.pos)):
            state.env["template"].braced.append(opened[1])
        return False
    if not silent:
        state.push("place", "", 0).content = state.env["template"].gap(found[0], place)
    state.pos = found.end()
    return True


def _read_lone_dollar(state: StateInline, silent: bool) -> bool:
    """Only takes note of a dollar sign that is neither a formula's nor a price's."""
    at = state.pos
    if state.src[at] == "$" and not silent:
        rest = state.src[at : at + 40].partition("\n")[0]
        if not _PRICE.search(state.src, max(0, at - 2), at + 3) or re.search(r"\\[a-z]|\^", rest):
            remedy = (
                r"Write a formula as $x + 1$, with no space inside its ends, and a dollar as \$."
            )
            complaint = f"The dollar sign at {quoted(rest)} has no partner. {remedy}"
            state.env["template"].complaints.append((rest, complaint))
    return False


def _place(renderer: Any, tokens: Sequence[Token], index: int, *_: object) -> str:
    return tokens[index].content


def _image(renderer: Any, tokens: Sequence[Token], index: int, *_: object) -> str:
    """As it was typed but for its address, so that its author sees that it is not loaded."""
    return escape(f"![{tokens[index].content}](…)")


def _text(renderer: Any, tokens: Sequence[Token], index: int, options: object, context: Any) -> str:
    text, linked = tokens[index].content, context["linked"]
    if linked is None or context.get("is_in_link"):
        return escape(text, quote=False)
    return "".join(
        f"{_term(meaning)}{escape(part)}</span>" if meaning else escape(part, quote=False)
        for part, meaning in glossary.cut_at_terms(text, linked)
    )


def _term(meaning: str) -> str:
    return f'<span role="button" tabindex="0" data-meaning="{escape(meaning)}">'


def _formula(
    renderer: Any, tokens: Sequence[Token], index: int, options: object, context: Any
) -> str:
    kind, latex = tokens[index].type, _STAND_IN.sub("", tokens[index].content.strip())
    made: Template = context["template"]
    made.weigh(min(len(latex), formulas.LONGEST))
    gaps: dict[str, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        if not (place := prose.place(found[1])):
            return found[0]
        character = chr(_FIRST_STAND_IN + len(gaps))
        gaps[character] = made.gap(found[0], place)
        return character

    marked, page = _NOW.sub(stand_in, latex), f"<code>{escape(latex)}</code>"
    try:
        if not formulas.is_text(latex):
            page = formulas.mathml(marked, is_block=kind != "math_inline")
    except InputError as error:
        made.complaints.append((latex, f"The formula {quoted(latex)} {error}"))
    page = re.sub(f"<mi[^<>]*>({_STAND_IN.pattern})</mi>", r"<mtext>\1</mtext>", page)
    page = _STAND_IN.sub(lambda found: gaps.get(found[0], ""), page)
    if kind == "math_block":
        return f'<div class="math block">\n{page}\n</div>\n'
    return f'<span class="math {"inline" if kind == "math_inline" else "block"}">{page}</span>'


def _open_link(
    renderer: Any, tokens: Sequence[Token], index: int, options: object, context: Any
) -> str:
    """A link is a glossary term or a colour, and never leads anywhere."""
    context["is_in_link"] = True
    target = str(tokens[index].attrGet("href"))
    if meaning := glossary.meaning(target.removeprefix(glossary.LINK)):
        return _term(meaning)
    return f'<span data-tint="{_TINTS[target]}">' if target in _TINTS else "<span>"


def _close_link(renderer: Any, tokens: object, index: int, options: object, context: Any) -> str:
    context["is_in_link"] = False
    return "</span>"
