"""The iris table, in centimetres, as two features and a label."""

import numpy as np

from mlviz.course.cache import resident
from mlviz.course.text import join
from mlviz.data import samples
from mlviz.maths.clouds import Cloud

# The table lists 50 flowers of each species in a row. Here the species take turns.
_ORDER = np.arange(150).reshape(3, 50).T.ravel()
LISTED = (1, 0, 2, 22, 15, 5)
"""Two flowers of each species, whose dots lie well apart."""


@resident
def flowers(part: str) -> Cloud:
    """`part` is "petal" or "sepal". Every other flower of each species is for training."""
    table = samples.table("iris").iloc[_ORDER]
    columns = [f"{part} length (cm)", f"{part} width (cm)"]
    species, y = np.unique(table["species"].to_numpy(dtype=str), return_inverse=True)
    names = tuple(column.capitalize() for column in columns)
    return Cloud(table[columns].to_numpy(), y, _ORDER % 2 == 0, names, tuple(map(str, species)))


def code(part: str) -> str:
    """Python that makes the `X`, `y` and `train` of `flowers`."""
    return join(
        f"""
        import numpy as np

        from mlviz.data import samples

        order = np.arange(150).reshape(3, 50).T.ravel()  # the three species take turns
        table = samples.table("iris").iloc[order]
        X = table[["{part} length (cm)", "{part} width (cm)"]].to_numpy()
        species, y = np.unique(table["species"], return_inverse=True)
        train = order % 2 == 0
        """
    )
