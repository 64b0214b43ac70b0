"""Three batch sizes on the current cloud."""

from dataclasses import dataclass

from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset, current_data
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import ladder, random_seed
from mlviz.course.text import join
from mlviz.figures.animation import Animation
from mlviz.figures.batches import batch_scene
from mlviz.maths import logistic, surfaces

STEPS = 300
RATES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0)


@dataclass(frozen=True)
class Settings:
    rate: float = ladder("Learning rate η", RATES, 0.3, key="batch_rate")
    batch: int = ladder("Points in a mini-batch", (2, 4, 8, 16, 32, 64, 128), 16)
    seed: int = random_seed("Shuffling seed", key="order")
    data: Dataset = current_data()

    @property
    def sizes(self) -> dict[str, int]:
        rows = int(self.data.cloud.train.sum())
        return {"batch": rows, "mini": min(self.batch, rows), "stochastic": 1}


@heavy
def draw(s: Settings) -> Animation:
    surface = surfaces.log_loss(s.data.cloud)
    shared = (*s.data.cloud.training, s.rate, STEPS, surfaces.LOG_LOSS_L2)
    start = [*surface.start, 0]
    runs = {
        name: (size, logistic.descend(*shared, batch_size=size, start=start, seed=s.seed))
        for name, size in s.sizes.items()
    }
    return batch_scene(surface, runs)


def snippet(now: Moment[Settings]) -> str:
    s, step = now.settings, int(now.position["step"])
    return join(
        s.data.code,
        f"""
        from mlviz.figures.batches import batch_scene
        from mlviz.maths import logistic, surfaces

        surface, runs = surfaces.log_loss(cloud), {{}}
        for name, size in {s.sizes}.items():
            descent = logistic.descend(
                *cloud.training, rate={s.rate}, steps={STEPS}, l2={surfaces.LOG_LOSS_L2},
                batch_size=size, start=[*surface.start, 0], seed={s.seed},
            )
            print(f"{{name}}: {{descent.losses[:{step + 1}][-1]:.3f}}")
            runs[name] = size, descent
        batch_scene(surface, runs)
        """,
    )


SCENE = Scene(
    "batches",
    "Batches",
    "Press play. Which descent reaches a low loss after reading the fewest examples?",
    Settings,
    draw,
    snippet,
)
