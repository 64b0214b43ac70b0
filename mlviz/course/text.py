"""Prepares text for Markdown, so that words show as words and formulas as formulas."""

import re
from textwrap import dedent

# Streamlit finds links, emoji and arrows after it has undone escapes; a word joiner breaks them.
_TRIGGERS = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>~])(?=[->=])")


def plain(text: object) -> str:
    """Markdown that shows `text` exactly, on one line."""
    joined = _TRIGGERS.sub("\u2060", " ".join(str(text).split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", joined)


def with_formula_blocks(markdown: str) -> str:
    """Puts each `$$` on a line of its own, where alone Markdown lets a formula span lines."""
    return re.sub(r"\s*\$\$\s*(.*?)\s*\$\$\s*", r"\n\n$$\n\1\n$$\n\n", markdown, flags=re.S)


def join(*blocks: str) -> str:
    """One snippet from blocks of code, each indented as it stands in the lesson's source."""
    return "\n\n".join(dedent(block).strip("\n ") for block in blocks)
