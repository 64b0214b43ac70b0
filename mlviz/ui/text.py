"""Keeps people's own words from being read as markup."""

import re

# Streamlit finds links, emoji and arrows after it has undone escapes; a word joiner breaks them.
_TRIGGERS = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>~])(?=[->=])")


def plain(text: object) -> str:
    """Markdown that shows `text` exactly, on one line."""
    joined = _TRIGGERS.sub("\u2060", " ".join(str(text).split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", joined)
