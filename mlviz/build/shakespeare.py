"""Packs Tiny Shakespeare, and learns byte-pair merges from its training text."""

import bz2
from pathlib import Path

from mlviz.build._store import Origin, save_bytes, save_json
from mlviz.data import shakespeare
from mlviz.maths import byte_pairs

MERGES = 2000
SOURCE = "Tiny Shakespeare: plays by William Shakespeare, selected by Andrej Karpathy"
LICENCE = "Public domain"


def build(inputs: Path) -> None:
    content = (inputs / "text" / "shakespeare.txt").read_bytes()
    origin = Origin("shakespeare", SOURCE, LICENCE)
    save_bytes("language/shakespeare.txt.bz2", bz2.compress(content), origin)
    training, _ = shakespeare.split(content.decode("ascii"))
    merges = byte_pairs.learn(training, MERGES)
    rows = [[merge.left.decode(), merge.right.decode(), merge.count] for merge in merges]
    save_json("language/merges.json", rows, origin)
