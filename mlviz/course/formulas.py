"""Turns LaTeX into MathML that can only be looked at: it has no link, style or script."""

import re
from html import unescape
from itertools import accumulate, zip_longest
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from mlviz.errors import InputError

LONGEST = 2000

_COMMAND = re.compile(r"\\[a-zA-Z]+")
_REACHES_OUT = re.compile(r"\\(href|url|style|class|cssId|html[A-Z]\w*|includegraphics|input)\b")
# A few macros that call each other can expand beyond any memory.
_DEFINES = re.compile(r"\\((re)?new(command|environment)|def|DeclareMathOperator)(?![a-zA-Z])")
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([^{}]*)\}")
_ENVIRONMENTS = re.compile(r"[pbBvV]?matrix\*?|smallmatrix|array|cases|split|align\*?")
_SYNONYMS = {"aligned": "split", "gathered": "matrix", "equation": "matrix", "equation*": "matrix"}
_PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3}
_BRACKETS = set("‖|{}⟨⟩⌊⌋⌈⌉")
_FUNCTION = re.compile(r"log|ln|lg|exp|(arc)?(sin|cos|tan)h?")
_THIN_SPACE = "0.167em"
_ATTRIBUTE = re.compile(
    r"display(style)?|math(variant|size|color|background)|scriptlevel|linethickness|notation"
    r"|stretchy|fence|form|separator|largeop|movablelimits|accent(under)?|(min|max)size|[lr]space"
    r"|width|height|depth|voffset|(column|row)(align|spacing|lines)|linebreak"
)
_HARMLESS_VALUE = re.compile(r"(#\w{3,8}|[a-zA-Z -]+|([-+]*\d{0,2}(\.\d+)? ?[a-z%]{0,2} ?))")


def is_text(latex: str) -> bool:
    """A formula that would link, style or load something is shown as it was typed."""
    return bool(_REACHES_OUT.search(latex))


def mathml(latex: str, is_block: bool) -> str:
    """Raises InputError, whose message goes on from “The formula …”."""
    if len(latex) > LONGEST:
        raise InputError(f"is over {LONGEST:,} characters long. Split it, or close it with $.")
    if found := _DEFINES.search(latex):
        raise InputError(f"defines a command with {found[0]}. Write the command out in full.")
    braces = re.findall(r"\\.|[{}]", latex)
    depths = [0, *accumulate((brace == "{") - (brace == "}") for brace in braces)]
    if depths[-1] or min(depths):
        raise InputError("has a brace without a partner. Give each { its }.")
    # In LaTeX a bare % would silently drop the rest of the line.
    latex = _ENVIRONMENT.sub(_environment, re.sub(r"(?<!\\)%", r"\\%", latex))
    try:
        tree = convert_to_element(latex, display="block" if is_block else "inline")
        for element in tree.iter():
            _clean(element)
        for element in tree.iter():
            _set_as_tex_does(element)
        return tostring(tree, encoding="unicode", short_empty_elements=False)
    except InputError:
        raise
    except Exception as error:  # the converter's errors have no common base
        remedy = r"Check each ^ and _, and that each \left or \begin has its \right or \end."
        raise InputError(f"cannot be read. {remedy}") from error


def _environment(found: re.Match[str]) -> str:
    name = _SYNONYMS.get(found[2], found[2])
    if not _ENVIRONMENTS.fullmatch(name):
        raise InputError("has an unknown environment. Use aligned, cases, array or a matrix.")
    return rf"\{found[1]}{{{name}}}"


def _clean(element: Element) -> None:
    if len(element) < _PARTS.get(element.tag, 0):
        raise InputError(r"lacks a part. Give each command all of its parts, as in \frac{a}{b}.")
    text = element.text or ""
    if element.tag != "mtext" and _COMMAND.fullmatch(text):
        raise InputError(f"has the unknown command {text[:30]}. Check its spelling.")
    element.text = re.sub(r"\\([%$&#_{}])", r"\1", unescape(text))
    element.attrib = {
        name: value
        for name, value in element.items()
        if _ATTRIBUTE.fullmatch(name) and _HARMLESS_VALUE.fullmatch(value)
    }


def _set_as_tex_does(row: Element) -> None:
    """A browser would stretch a plain bracket to the tallest thing in its row, and write “logp”."""
    for part, following in zip_longest(row, row[1:]):
        if part.tag == "mo" and part.text in _BRACKETS and "minsize" not in part.attrib:
            part.attrib.setdefault("stretchy", "false")
        elif part.tag == "mi" and _FUNCTION.fullmatch(part.text or ""):
            is_bracketed = following is not None and following.text == "("
            part.tag = "mo"
            part.attrib |= {"lspace": _THIN_SPACE, "rspace": "0" if is_bracketed else _THIN_SPACE}
