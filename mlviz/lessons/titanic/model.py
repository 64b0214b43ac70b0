"""The Titanic's model, for its own lesson and for the lesson on thresholds."""

from dataclasses import dataclass

from mlviz.course.cache import cached
from mlviz.course.settings import choices, flag
from mlviz.data.titanic import passengers
from mlviz.figures.titanic import COLUMNS
from mlviz.maths import titanic

GROUPS = dict(zip(titanic.GROUPS, COLUMNS, strict=True))


@dataclass(frozen=True)
class Model:
    repaired: bool = flag(
        "Repair the recipe's flaws",
        help="The recipe turns rows into features. “The maths” lists its four flaws.",
    )
    features: tuple[str, ...] = choices("Features", GROUPS)

    def code(self) -> str:
        """Python that makes the same `study`."""
        return (
            "from mlviz.data.titanic import passengers\nfrom mlviz.maths import titanic\n\n"
            f"groups = {list(self.features)}\n"
            f"study = titanic.study(passengers(), {self.repaired}, groups)"
        )


USUAL = Model(False, tuple(GROUPS))


@cached
def study(model: Model) -> titanic.Study:
    return titanic.study(passengers(), model.repaired, model.features)
