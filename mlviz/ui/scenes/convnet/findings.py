"""What the experiments find, measured from the bundled network and maps."""

import streamlit as st

from mlviz.drawing.numerals import percent
from mlviz.figures.convnet.depth import LAYER_NAMES
from mlviz.ui.image_sets import resident as images
from mlviz.ui.scenes.convnet import draw, resident, shuffle


def untrained() -> str:
    first, *_, last = (maps.linear for maps in resident.history("mnist"))
    best = int(first.argmax())
    return (
        "No, the digits end up mixed. Random filters help a linear model at first, from "
        f"{percent(first[0])} on the pixels to {percent(first[best])} at {LAYER_NAMES[best]}. But "
        f"at the last layer it gets only {percent(first[-1])}, where training gives "
        f"{percent(last[-1])}."
    )


@st.cache_resource(show_spinner=False)
def rescued_digit() -> int:
    """The first test image that lies among another class until Block 2, and ends among its own."""
    labels = images("mnist").labels
    for row, label in enumerate(labels):
        at_home = draw.company(resident.history("mnist")[-1].layouts[:, row], row, -1) == label
        if not at_home[:2].any() and at_home[-3:].all():
            return row
    raise LookupError("no such image")


def rescue() -> str:
    row, data = rescued_digit(), images("mnist")
    company = draw.company(resident.history("mnist")[-1].layouts[:, row], row, -1)
    label = data.labels[row]
    return (
        f"Yes. On the map of the pixels this {label} lies among the {company[0]}s, and it joins "
        f"the {label}s at {LAYER_NAMES[list(company).index(label)]}. Press **Pixels** to see "
        "where it began."
    )


def shuffled() -> str:
    before, after = (shuffle.scene("mnist").readouts({"shuffled": share}) for share in (0, 100))
    return (
        f"The ConvNet falls from {before['accuracy']} to {after['accuracy']}, because it relies "
        "on which pixels touch. The nearest images stay the same, so their vote scores "
        f"{before['knn']} before and {after['knn']} after."
    )
