"""Points added and erased with the pointer. They live in the link, under the key "drawn"."""

from collections.abc import Mapping

import numpy as np

from mlviz.course import links
from mlviz.course.form import Form
from mlviz.course.items import Button
from mlviz.course.links import Change
from mlviz.course.settings import flag, stored
from mlviz.maths import cloud_edits
from mlviz.maths.cloud_edits import Edits

_FORMAT = 1  # the first number of the packed form


def read(form: Form) -> Edits:
    """The edits in force. Presets and experiments switch them off rather than lose them."""
    drawing = stored("Added and erased points", "A packed drawing", parse, Edits(), is_work=True)
    edits = form.ask(drawing, "drawn")
    counts = f": {len(edits.added)} added, {len(edits.erased)} erased" if edits else ""
    is_in_force = form.ask(flag(f"My edits{counts}", True, when=lambda _: edits), "edits")
    if edits:
        remark = "This undoes all your adding and erasing. Your browser's Back button restores it."
        form.add(Button("Forget my edits", store(Edits()), help=remark))
    return edits if is_in_force else Edits()


def in_link(link: Mapping[str, str]) -> Edits:
    """All the edits of a view, whether or not they are in force."""
    return parse(link["drawn"]) if "drawn" in link else Edits()


def store(edits: Edits) -> Change:
    return links.change(drawn=as_text(edits) if edits else None, edits=None)


def as_text(edits: Edits) -> str:
    added = np.rint(np.reshape(edits.added, (-1, 4)) * [100, 100, 1, 1])
    erased = np.diff(sorted(edits.erased), prepend=0)
    numbers = np.concatenate([[_FORMAT, len(added)], added.T.ravel(), erased])
    return links.pack(numbers.astype("<i2").tobytes())


def parse(text: str) -> Edits:
    version, count, *numbers = np.frombuffer(links.unpack(text), "<i2").tolist()
    if version != _FORMAT or not 0 <= count <= cloud_edits.MOST_ADDED:
        raise ValueError("not a drawing")
    rows = np.reshape(numbers[: 4 * count], (4, count)).T.tolist()
    added = tuple(
        (x1 / 100, x2 / 100, int(label == 1), train == 1) for x1, x2, label, train in rows
    )
    return Edits(added, frozenset(np.cumsum(numbers[4 * count :]).tolist()))
