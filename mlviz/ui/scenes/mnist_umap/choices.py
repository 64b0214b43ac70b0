"""The data and the settings that the atlas's scenes have in common."""

import numpy as np
import streamlit as st

from mlviz.data import atlas, image_sets
from mlviz.figures.atlas.inspector import Collection
from mlviz.ui import settings
from mlviz.ui.image_sets import TITLES, resident


@st.cache_resource(max_entries=len(TITLES), show_spinner=False)
def spaces(name: str) -> atlas.Spaces:
    return atlas.spaces(name)


def collection(name: str) -> Collection:
    return Collection(**vars(resident(name)), predictions=spaces(name).predictions)


def starkest_image(name: str, shown: np.ndarray) -> int:
    """Of the images shown, the one whose neighbours the network improves most."""
    labels = resident(name).labels
    in_pixels, in_features = (labels[spaces(name).neighbours] == labels[:, None]).sum(axis=2)
    return int(np.argmax(np.where(shown, in_features - in_pixels, -np.inf)))


def image_set() -> str:
    return settings.choice("data", "Images", TITLES, style="buttons")


def classes(name: str) -> tuple[int, ...]:
    names = dict(enumerate(image_sets.CLASS_NAMES[name]))
    return settings.choices("classes", "Classes", names, list(names))
