"""Copies the Titanic table, byte for byte, and records its credit."""

from pathlib import Path

from mlviz.build._store import Origin, save_bytes

_SOURCE = (
    "Kaggle's subset of titanic3 by Thomas Cason and Frank Harrell; "
    "Vanderbilt University Department of Biostatistics (hbiostat.org/data)"
)


def build(inputs: Path) -> None:
    content = (inputs / "titanic" / "train.csv").read_bytes()
    save_bytes("titanic/train.csv", content, Origin("titanic", _SOURCE, "CC0"))
