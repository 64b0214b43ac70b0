"""The settings that the scenes share: the data, its split into three parts, and the model."""

from dataclasses import dataclass
from functools import cached_property

from mlviz.course.cache import cached
from mlviz.course.inputs import dataset, table_choice
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.inputs.table_choice import TableChoice
from mlviz.course.settings import Fold, composite, number, random_seed
from mlviz.course.text import join
from mlviz.errors import InputError
from mlviz.maths import generalization
from mlviz.maths.clouds import Cloud
from mlviz.maths.generalization import Split
from mlviz.maths.model_kinds import KINDS

MODELS = {model: KINDS[model].name for model in ("rbf_svm", "polynomial", "tree", "neighbours")}
MODELS_HELP = (
    "These are four ways to draw a curved boundary, and the next lesson explains them. Each has "
    "one setting that makes it stiff or flexible: γ (gamma), the degree, the depth or k."
)
PERCENTS = tuple(range(5, 41, 5))
MOST_CELLS = 200_000  # keeps ten rounds of any model to about five seconds
DATA = current_data(suggest={"shape": "moons", "spread": 1.6}, all_features=True)

_FOLD = Fold("Split", "call_split")


def seed_of_split(fold: Fold | None = None) -> int:
    return random_seed("Seed of the split", key="deal", fold=fold)


def _share(label: str, usual: int, fold: Fold | None = None) -> int:
    return number(label, PERCENTS[0], PERCENTS[-1], usual, 5, "%d%%", fold=fold)


@dataclass(frozen=True)
class Splitting:
    validation: int = _share("Validation share", 10, _FOLD)
    test: int = _share("Test share", 20, _FOLD)
    seed: int = seed_of_split(_FOLD)
    data: Dataset = DATA
    table: TableChoice | None = composite(lambda form: table_choice.ask(form, dataset.KEY))

    @cached_property
    def split(self) -> Split:
        return _split(self.data.cloud, self.validation, self.test, self.seed, self.table)

    @property
    def code(self) -> str:
        return split_code(self.data, self.validation, self.test, self.seed)


@dataclass(frozen=True)
class Validating(Splitting):
    """A scene that chooses on the validation set keeps its share in view."""

    validation: int = _share("Validation share", 10)


def split_code(data: Dataset, validation: float, test: float, seed: int) -> str:
    """Python that makes the same `split`, to begin a snippet with."""
    table = "" if data.recipe else ", table=rows"
    return join(
        data.code,
        f"""
        from mlviz.maths import generalization

        split = generalization.split(cloud, {validation / 100}, {test / 100}, seed={seed}{table})
        """,
    )


@cached
def _split(cloud: Cloud, validation: int, test: int, seed: int, table: TableChoice | None) -> Split:
    rows, columns = cloud.X.shape
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"The features make {columns:,} columns of numbers. With {rows:,} rows this lesson "
            f"can take {MOST_CELLS // rows:,}. Choose fewer features on the page “Your data”."
        )
    sample = table.sample() if table else None
    return generalization.split(cloud, validation / 100, test / 100, seed, sample)
