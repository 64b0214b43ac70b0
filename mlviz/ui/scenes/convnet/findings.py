"""What the experiments find, measured from the bundled network and maps."""

import streamlit as st

from mlviz.figures._depth import LAYER_NAMES
from mlviz.figures._format import percent
from mlviz.ui.image_sets import resident as images
from mlviz.ui.scenes.convnet import draw, resident, shuffle


def untrained() -> str:
    first, *_, last = (maps.linear for maps in resident.history("mnist"))
    best = int(first.argmax())
    return (
        f"Even random filters help a linear model: {percent(first[0])} on pixels, and "
        f"{percent(first[best])} at {LAYER_NAMES[best]}. But the narrow hidden layer mixes the "
        f"classes up again: {percent(first[-2])}, where training gives {percent(last[-2])}."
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
        f"On the map of the pixels this {label} lies among the {company[0]}s. It joins the "
        f"{label}s at {LAYER_NAMES[list(company).index(label)]}: the layers learnt which "
        "differences matter."
    )


def shuffled() -> str:
    before, after = (shuffle.scene("mnist").readouts({"shuffled": share}) for share in (0, 100))
    return (
        f"Nearest neighbours score {before['knn']} before and {after['knn']} after. The ConvNet "
        f"falls from {before['accuracy']} to {after['accuracy']}: it relies on which pixels touch."
    )
