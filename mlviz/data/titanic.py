"""The Titanic's passenger list."""

import io

import pandas as pd

from mlviz.data import assets

__all__ = ["passengers"]


def passengers() -> pd.DataFrame:
    """The raw 891 rows, with their missing values."""
    return pd.read_csv(io.BytesIO(assets.read_bytes("titanic/train.csv")))
