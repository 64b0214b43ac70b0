"""Which Pythons mlviz installs on. Any Python 3 can run this file, with no package installed."""

import sys

OLDEST, NEWEST = (3, 11), (3, 14)


def complaint() -> str:
    """One sentence if this Python is not supported, and otherwise nothing."""
    major, minor = sys.version_info[:2]
    if OLDEST <= (major, minor) <= NEWEST:
        return ""
    wanted = " to ".join(".".join(map(str, version)) for version in (OLDEST, NEWEST))
    return f"mlviz needs Python {wanted}, and this is Python {major}.{minor}."


if __name__ == "__main__":
    sys.exit(complaint() or None)
