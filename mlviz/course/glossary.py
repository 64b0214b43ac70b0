"""The course's words and notation, and links to them from the lessons."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

LINK = "glossary?term="
# Formulas, code and links, which must be left as they are.
_VERBATIM = r"\$\$.*?\$\$|\$.*?\$|`.*?`|\[.*?\]\(.*?\)"


@cache
def entries(section: str) -> dict[str, str]:
    """The "terms" or the "notation"."""
    with Path(__file__).with_suffix(".toml").open("rb") as file:
        return tomllib.load(file)[section]


def slug(term: str) -> str:
    return re.sub(r"\W+", "-", term.lower())


def meaning(wanted: str) -> str | None:
    """Of the term that has this slug."""
    return _meanings().get(wanted)


@cache
def _meanings() -> dict[str, str]:
    return {slug(term): text for term, text in entries("terms").items()}


@lru_cache(maxsize=200)
def link_terms(markdown: str) -> str:
    """Links the first use of each term to the glossary."""
    linked = set()

    def link(match: re.Match[str]) -> str:
        if match["term"] is None or slug(match["term"]) in linked:
            return match[0]
        linked.add(slug(match["term"]))
        return f"[{match[0]}]({LINK}{slug(match['term'])})"

    return _finder(f"{_VERBATIM}|").sub(link, markdown)


def cut_at_terms(text: str, linked: set[str]) -> Iterator[tuple[str, str | None]]:
    """Plain text in pieces. A term that is not yet in `linked` joins it, and has its meaning."""
    start = 0
    for match in _finder("").finditer(text):
        if (term := slug(match["term"])) not in linked:
            linked.add(term)
            yield text[start : match.start()], None
            yield match[0], meaning(term)
            start = match.end()
    yield text[start:], None


@cache
def _finder(skipped: str) -> re.Pattern[str]:
    terms = "|".join(map(re.escape, sorted(entries("terms"), key=len, reverse=True)))
    return re.compile(rf"{skipped}(?<![\w-])(?P<term>{terms})s?(?![\w-])", re.I | re.S)
