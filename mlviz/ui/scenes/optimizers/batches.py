"""Three batch sizes on the current cloud."""

import streamlit as st

from mlviz.figures.animation import Animation
from mlviz.figures.batches import batch_scene
from mlviz.maths import logistic, surfaces
from mlviz.maths.clouds import Cloud
from mlviz.ui import dataset, notes, player, settings
from mlviz.ui.cache import heavy

STEPS = 300


@heavy
def scene(cloud: Cloud, rate: float, sizes: dict[str, int], seed: int) -> Animation:
    surface = surfaces.log_loss(cloud)
    shared = (*cloud.training, rate, STEPS, surfaces.LOG_LOSS_L2)
    runs = {
        name: (
            size,
            logistic.descend(*shared, batch_size=size, start=[*surface.start, 0], seed=seed),
        )
        for name, size in sizes.items()
    }
    return batch_scene(surface, runs)


def show() -> str:
    with st.sidebar:
        rate = settings.ladder(
            "batch_rate", "Learning rate η", (0.01, 0.03, 0.1, 0.3, 1.0, 3.0), 0.3
        )
        size = settings.ladder("batch", "Points in a mini-batch", (2, 4, 8, 16, 32, 64, 128), 16)
        seed = settings.seed("order", "Shuffling seed")
    data = dataset.current()
    rows = int(data.cloud.train.sum())
    sizes = {"batch": rows, "mini": min(size, rows), "stochastic": 1}
    step = int(player.show(scene(data.cloud, rate, sizes, seed))["step"])
    return notes.join(
        data.code,
        f"""
        from mlviz.figures.batches import batch_scene
        from mlviz.maths import logistic, surfaces

        surface, runs = surfaces.log_loss(cloud), {{}}
        for name, size in {sizes}.items():
            descent = logistic.descend(
                *cloud.training, rate={rate}, steps={STEPS}, l2={surfaces.LOG_LOSS_L2},
                batch_size=size, start=[*surface.start, 0], seed={seed},
            )
            print(f"{{name}}: {{descent.losses[:{step + 1}][-1]:.3f}}")
            runs[name] = size, descent
        batch_scene(surface, runs)
        """,
    )
