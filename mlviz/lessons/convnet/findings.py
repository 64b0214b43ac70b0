"""What the experiments find, measured from the bundled network and maps."""

from mlviz.course.cache import resident
from mlviz.course.inputs.image_sets import image_set
from mlviz.drawing.numerals import percent
from mlviz.figures.convnet.depth import LAYER_NAMES
from mlviz.lessons.convnet import bundled, draw


def untrained() -> dict[str, str]:
    """A linear model's accuracy on the layers of the random network, and after training."""
    first, *_, last = (maps.linear for maps in bundled.history("mnist"))
    return {
        "pixels": percent(first[0]),
        "best": percent(first.max()),
        "best_layer": LAYER_NAMES[first.argmax()],
        "last": percent(first[-1]),
        "trained": percent(last[-1]),
    }


@resident
def rescue() -> dict[str, object]:
    """The first test image that lies among another class until Block 2, and ends among its own."""
    layouts = bundled.history("mnist")[-1].layouts
    for row, label in enumerate(image_set("mnist").labels):
        company = draw.company(layouts[:, row], row, -1)
        at_home = company == label
        if not at_home[:2].any() and at_home[-3:].all():
            layer = LAYER_NAMES[at_home.argmax()]
            return {"row": row, "label": label, "company": company[0], "layer": layer}
    raise LookupError("no such image")
