"""How does a network bend space? A small network trains live, with every unit in view."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from mlviz.course.cache import heavy
from mlviz.course.inputs.dataset import Dataset
from mlviz.course.inputs.many_classes import many_classes
from mlviz.course.items import Button, Download, Folded, Item
from mlviz.course.lesson import Lesson, Moment, Scene
from mlviz.course.links import Change
from mlviz.course.settings import (
    Fold,
    choice,
    composite,
    depending,
    flag,
    ladder,
    number,
    random_seed,
)
from mlviz.course.text import join
from mlviz.data import network_export
from mlviz.figures.animation import Animation
from mlviz.figures.network import network_scene
from mlviz.figures.optimizers import METHODS
from mlviz.lessons.neural_network import by_hand
from mlviz.maths import network, optimizers
from mlviz.maths.clouds import Cloud

ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "linear": "None (linear)"}
OPTIMIZERS = {name: METHODS[name][0] for name in optimizers.BY_GRADIENT}
RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
STEPS = (1, 30, 100, 200, 500, 1000, 2000)
SPIRALS = Button("Solve the spirals", Change(experiment="The spirals"), is_wide=True)
TRAINING = Fold("Training", "tune")
STOPPING = "We hold back a fifth of the training points, and stop where their loss is lowest."


@dataclass(frozen=True)
class Settings:
    preset: None = composite(lambda form: form.add(SPIRALS))
    layers: int = number("Hidden layers", 0, 4, 2, 1)
    width: int = depending(lambda s: number("Units in each", 1, 8, 4, 1, disabled=s.layers == 0))
    activation: str = choice(
        "Activation", ACTIVATIONS, help="The curve that bends each unit's sum."
    )
    optimizer: str = choice(
        "Optimizer", OPTIMIZERS, "adam", help="The rule for each step downhill."
    )
    rate: float = ladder("Learning rate", RATES, 0.03, fold=TRAINING)
    steps: int = ladder("Steps", STEPS, 200, fold=TRAINING)
    stop: bool = flag("Stop automatically", help=STOPPING, fold=TRAINING)
    weights_seed: int = random_seed("Seed of the weights", fold=TRAINING)
    data: Dataset = many_classes(
        ("current", "blobs", "pinwheel"), classes=3, suggest={"shape": "circles"}
    )

    @property
    def training_options(self) -> dict[str, Any]:
        return {
            "hidden": (self.width,) * self.layers,
            "activation": self.activation,
            "optimizer": self.optimizer,
            "rate": self.rate,
            "steps": self.steps,
            "stop_early": self.stop,
            "seed": self.weights_seed,
        }


@heavy
def _trained(cloud: Cloud, options: dict[str, Any]) -> tuple[Animation, network.Layers]:
    training = network.train(cloud, **options)
    return network_scene(cloud, training), training.networks[-1]


def draw(s: Settings) -> Animation:
    return _trained(s.data.cloud, s.training_options)[0]


def export(write: Callable[..., str], s: Settings) -> str:
    cloud = s.data.cloud
    _, layers = _trained(cloud, s.training_options)
    return write(layers, s.activation, cloud.feature_names, cloud.class_names)


def sidebar(now: Moment[Settings]) -> list[Item]:
    as_json = partial(export, network_export.to_json, now.settings)
    as_python = partial(export, network_export.to_python, now.settings)
    downloads = [
        Download("Weights, as JSON", "network.json", as_json, icon=None),
        Download("Code, in NumPy", "network.py", as_python, icon=None),
    ]
    return [*now.controls(), Folded(Fold("Export the trained network", "download"), downloads)]


def snippet(now: Moment[Settings]) -> str:
    frame = now.animation.axes[0].frame(now.position["step"])
    return join(
        now.settings.data.code,
        f"""
        from mlviz.figures.network import network_scene
        from mlviz.maths import network

        settings = {now.settings.training_options}
        training = network.train(cloud, **settings)
        X, y = cloud.X[training.fitted], cloud.y[training.fitted]
        print(f"loss: {{network.loss(training.networks[{frame}], training.activation, X, y):.3f}}")
        network_scene(cloud, training)
        """,
    )


LESSON = Lesson(
    __file__,
    scenes=[
        Scene(
            "training",
            "Training",
            "Press play to train the network, and watch its boundary bend.",
            Settings,
            draw,
            snippet,
            sidebar=sidebar,
        ),
        by_hand.UNITS,
        by_hand.BENDING,
    ],
    code=[network.forward, network.backward, network.times],
    facts={"last_step": lambda now: now.animation.axes[0].value(-1)},
    own_call="`mlviz.boundary(model, X, y)` on any fitted scikit-learn classifier",
)
