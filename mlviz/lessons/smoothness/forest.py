"""The current cloud's random forest, taken apart into wavelets."""

from dataclasses import dataclass

from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import composite, number, random_seed
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.forest_wavelets import assembly
from mlviz.maths.clouds import Cloud
from mlviz.maths.forest_wavelets import study

NOISY_MOONS = {"shape": "moons", "noise": 0.05}
_CAUTION = Text(
    "Compare two values of α only if the number of points and the forest's settings are the same. "
    "The plot of the τ-sparsity is a second measure: the lower curve needs fewer large terms."
)


@dataclass(frozen=True)
class Settings:
    trees: int = number(
        "Trees", 1, 10, 5, 1, help="The forest averages the answers of this many trees."
    )
    depth: int = number("Depth", 1, 20, 15, 1, help="A tree may cut a box this many times over.")
    seed: int = random_seed("Forest seed", key="forest")
    caution: None = composite(lambda form: form.add(_CAUTION))
    data: Dataset = current_data(suggest=NOISY_MOONS, multiclass=True)


@heavy
def in_pieces(cloud: Cloud, trees: int, depth: int, seed: int) -> Animation:
    return assembly(*(study(cloud, trees, depth, seed, shuffled) for shuffled in (False, True)))


def snippet(now: Moment[Settings]) -> str:
    s = now.settings
    return join(
        s.data.code,
        f"""
        from mlviz.figures.forest_wavelets import assembly
        from mlviz.maths.forest_wavelets import study

        real = study(cloud, trees={s.trees}, depth={s.depth}, seed={s.seed})
        shuffled = study(cloud, trees={s.trees}, depth={s.depth}, seed={s.seed}, shuffled=True)
        print(f"alpha: {{real.decay.alpha:.2f}}")
        print(f"alpha-shuffled: {{shuffled.decay.alpha:.2f}}")
        assembly(real, shuffled)
        """,
    )


def at_stop(index: int, now: Moment[Settings]) -> dict[str, object]:
    """The player's two stops are the least test error, and all the terms."""
    _, terms = now.animation.axes[0].stops[index]
    return {"terms": terms, "accuracy": now.readouts(terms=terms)["accuracy"]}


SCENE = Scene(
    "forest",
    "A forest in pieces",
    "Press play to add the forest's boxes, the most important first. Each box is one term.",
    Settings,
    lambda s: in_pieces(s.data.cloud, s.trees, s.depth, s.seed),
    snippet,
)
