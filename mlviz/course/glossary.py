"""The course's words and notation, and links to them from the lessons."""

import re
import tomllib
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
    return next((text for term, text in entries("terms").items() if slug(term) == wanted), None)


@lru_cache(maxsize=200)
def link_terms(markdown: str) -> str:
    """Links the first use of each term to the glossary."""
    linked = set()

    def link(match: re.Match[str]) -> str:
        if match["term"] is None or slug(match["term"]) in linked:
            return match[0]
        linked.add(slug(match["term"]))
        return f"[{match[0]}]({LINK}{slug(match['term'])})"

    return _finder().sub(link, markdown)


@cache
def _finder() -> re.Pattern[str]:
    terms = "|".join(map(re.escape, sorted(entries("terms"), key=len, reverse=True)))
    return re.compile(rf"{_VERBATIM}|(?<![\w-])(?P<term>{terms})s?(?![\w-])", re.I | re.S)
