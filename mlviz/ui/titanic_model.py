"""The Titanic's model, for its own lesson and for the thresholds page."""

from functools import partial

from mlviz.data.titanic import passengers
from mlviz.maths import titanic
from mlviz.maths.scored import Scored
from mlviz.ui import settings
from mlviz.ui.cache import cached
from mlviz.ui.score_sources import Source

Choices = tuple[bool, tuple[str, ...]]


def controls() -> Choices:
    repaired = settings.flag("repaired", "Repair the recipe's flaws")
    labels = {group: group.capitalize() for group in titanic.GROUPS}
    return repaired, settings.choices("features", "Features", labels, list(labels))


@cached
def study(repaired: bool, groups: tuple[str, ...]) -> titanic.Study:
    return titanic.study(passengers(), repaired, groups)


def code(repaired: bool, groups: tuple[str, ...]) -> str:
    return (
        "from mlviz.data.titanic import passengers\nfrom mlviz.maths import titanic\n\n"
        f"groups = {list(groups)}\nstudy = titanic.study(passengers(), {repaired}, groups)"
    )


def source() -> Source:
    choices = controls()
    return Source(partial(_scores, *choices), f"{code(*choices)}\nscores = study.scores()")


def _scores(repaired: bool, groups: tuple[str, ...]) -> Scored:
    return study(repaired, groups).scores()
