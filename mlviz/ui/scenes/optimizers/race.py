"""The race: its settings, and the click that chooses a start."""

import numpy as np
import streamlit as st

from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.optimizers import METHODS, race_scene
from mlviz.maths import optimizers, surfaces
from mlviz.maths.clouds import Cloud
from mlviz.ui import dataset, notes, player, settings, state
from mlviz.ui.cache import cached

SURFACES = {
    "valley": "A narrow valley",
    "bowl": "A bowl",
    "saddle": "A saddle",
    "rosenbrock": "Rosenbrock's banana",
    "minima": "Several minima",
    "loss": "Log loss of your data",
}
RATES = (0.0003, 0.001, 0.003, 0.01, 0.03, 0.05, 0.08, 0.099, 0.105, 0.2, 0.5, 1.0, 2.0, 10.0)
ADAPTIVE_RATES = (0.01, 0.03, 0.1, 0.2, 0.5, 1.0, 3.0)
STEPS = (1, 10, 30, 100, 200, 500)


def _surface(source: str | Cloud) -> surfaces.Surface:
    return surfaces.named(source) if isinstance(source, str) else surfaces.log_loss(source)


@cached
def _landmarks(source: str | Cloud) -> list[surfaces.Stationary]:
    # The log loss is convex, so a single search finds its one minimum.
    return surfaces.stationary_points(_surface(source), 5 if isinstance(source, str) else 1)


@cached
def scene(
    source: str | Cloud, start: tuple[float, ...], steps: int, rates: dict[str, float], solid: bool
) -> Animation:
    surface = _surface(source)
    runs = {name: optimizers.run(name, surface, start, steps, rate) for name, rate in rates.items()}
    return race_scene(surface, runs, _landmarks(source), solid)


def _move_start(gesture: player.Gesture) -> None:
    state.jump(start=gesture.points[0].round(2).tolist(), step=None)
    state.play()


def show(solid: bool) -> str:
    source: str | Cloud
    with st.sidebar:
        source = settings.choice("surface", "Surface", SURFACES)
        controls = st.container()
    making = f"surface = surfaces.named({source!r})"
    if source == "loss":
        data = dataset.current()
        source, making = data.cloud, f"{data.code}\nsurface = surfaces.log_loss(cloud)"
    surface = _surface(source)
    with controls:
        labels = {name: label for name, (label, _, _) in METHODS.items()}
        methods = settings.choices("methods", "Optimizers", labels, list(labels))
        rate = settings.ladder("rate", "Learning rate η", RATES, surface.rate)
        adaptive = settings.ladder(
            "adaptive_rate", "Rate α", ADAPTIVE_RATES, 0.1, help="For AdaGrad, RMSProp and Adam."
        )
        steps = settings.ladder("steps", "Steps", STEPS, 100)
    if not methods:
        raise InputError("No optimizer is in the race. Choose at least one.")

    start = settings.coordinates("start", 2, reach=1e3) or surface.start
    low, high = np.reshape(surface.box, (2, 2)).T
    if not np.all((low <= start) & (start <= high)):  # chosen on another surface
        start = surface.start
    rates = {name: adaptive if name in optimizers.ADAPTIVE else rate for name in methods}
    animation = scene(source, start, steps, rates, solid)
    step = int(player.show(animation, on={"start": _move_start})["step"])
    return notes.join(
        "from mlviz.figures.optimizers import race_scene\n"
        "from mlviz.maths import optimizers, surfaces",
        making,
        f"""
        rates = {rates}
        runs = {{
            name: optimizers.run(name, surface, start={start}, steps={steps}, rate=rate)
            for name, rate in rates.items()
        }}
        print(f"{methods[0]}: {{runs['{methods[0]}'].losses[:{step + 1}][-1]:.3f}}")
        race_scene(surface, runs, surfaces.stationary_points(surface), solid={solid})
        """,
    )
