from typing import Any

import streamlit as st
from mlviz.ui.cache import heavy

from mlviz.data import network_export
from mlviz.figures.animation import Animation
from mlviz.figures.network import network_scene
from mlviz.figures.optimizers import METHODS
from mlviz.maths import network, optimizers
from mlviz.maths.clouds import Cloud
from mlviz.ui import many_classes, notes, player, settings, shell

ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "linear": "None (linear)"}
RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
STEPS = (1, 30, 100, 200, 500, 1000, 2000)
CIRCLES = {"shape": "circles"}
SPIRALS = notes.Experiment(
    "The spirals",
    "Can three layers of eight units unwind two spirals?",
    {"shape": "spirals", "layers": 3, "width": 8, "rate": 0.03, "steps": 1000},
    lambda: (
        f"Yes, the test accuracy reaches {final('accuracy')}. The first layer's tiles show "
        "straight edges, and later layers combine them into curves. In the last hidden space, "
        "one line parts the classes."
    ),
    play=True,
)


@heavy
def scene(cloud: Cloud, recipe: dict[str, Any]) -> tuple[Animation, network.Layers]:
    training = network.train(cloud, **recipe)
    return network_scene(cloud, training), training.networks[-1]


def final(name: str) -> str:
    return animation.readouts({"step": recipe["steps"]})[name]


shell.begin()
shell.instruct("Press play: the network tries to bend space until a line separates the points.")
with st.sidebar:
    notes.preset_button("Solve the spirals", SPIRALS)
    layers = settings.number("layers", "Hidden layers", 0, 4, 2, 1)
    width = settings.number("width", "Units in each", 1, 8, 4, 1, disabled=layers == 0)
    recipe: dict[str, Any] = {
        "hidden": (width,) * layers,
        "activation": settings.choice("activation", "Activation", ACTIVATIONS),
    }
    labels = {name: METHODS[name][0] for name in optimizers.BY_GRADIENT}
    recipe["optimizer"] = settings.choice("optimizer", "Optimizer", labels, "adam")
    with st.expander("Training", icon=":material/tune:"):
        recipe |= {
            "rate": settings.ladder("rate", "Learning rate", RATES, 0.03),
            "steps": settings.ladder("steps", "Steps", STEPS, 200),
            "stop_early": settings.flag(
                "stop", "Stop automatically", help="Where a held-out fifth has its lowest loss."
            ),
            "seed": settings.seed("weights_seed", "Seed of the weights"),
        }
data = many_classes.choose(("current", "blobs", "pinwheel"), classes=3, suggest=CIRCLES)
cloud = data.cloud
animation, trained = scene(cloud, recipe)
frame = animation.axes[0].frame(player.show(animation)["step"])

with st.sidebar.expander("Export the trained network", icon=":material/download:"):
    parts = (trained, recipe["activation"], cloud.feature_names, cloud.class_names)
    st.download_button(
        "Weights, as JSON",
        lambda: network_export.to_json(*parts),
        "network.json",
        on_click="ignore",
    )
    st.download_button(
        "Code, in NumPy", lambda: network_export.to_python(*parts), "network.py", on_click="ignore"
    )

notes.show(
    experiments=[
        notes.Experiment(
            "No bend",
            "The activation is the bend in each unit. Without it, can the layers still draw a "
            "boundary round the inner ring?",
            CIRCLES | {"activation": "linear"},
            lambda: (
                f"No, the boundary stays a straight line, and gets {final('accuracy')} of the "
                "test points right. Linear layers in a row do no more than one linear layer."
            ),
            play=True,
        ),
        SPIRALS,
        notes.Experiment(
            "Knowing when to stop",
            "A large network learns two moons, in which one label in 20 is wrong. We hold back "
            "some points, the validation points, to check on it. Does their loss keep falling?",
            {"shape": "moons", "size": 300, "noise": 0.05, "layers": 3, "width": 8}
            | {"steps": 2000, "stop": True},
            lambda: (
                "No. The green validation loss is lowest at step "
                f"{animation.axes[0].value(-1):.0f}, and then climbs while the training loss "
                "still falls. So we keep the network of that step, which follows the moons and "
                f"gets {final('accuracy')} of the test points right."
            ),
            play=True,
        ),
    ],
    maths=r"""
        Each layer takes the values $a$ of the one before, and gives $g(aW + b)$: weighted sums,
        bent by an activation $g$. The last layer has no bend, and its scores go through soft-max.
        So the network is a linear model on features that it makes for itself, and with no hidden
        layer it is logistic regression.

        **Back-propagation** is the chain rule, from the end. At the scores, the error $\delta$ is
        the probabilities minus the one-hot labels, over the number of points. Then at each layer

        $$\nabla_W L = a^\top \delta, \qquad \nabla_b L = \sum_i \delta_i, \qquad
        \delta \leftarrow (\delta\, W^\top) \odot g'.$$

        One pass back gives the whole gradient, and any optimizer can take the step.

        Each tile shows one unit's value over the plane, and a line's thickness is the size of its
        weight. The last hidden space is seen from the side on which the output layer's boundaries
        look flat, so with two or three classes each point is drawn on its true side. Up to 400
        points are shown there, scaled to fit. [Inside the ConvNet](convnet) is the same story
        with 784 inputs.

        Everything is computed live. Up to 49 steps are kept, and the frames between them are
        interpolation.
    """,
    code=[network.forward, network.backward, network.times],
    snippet=notes.join(
        data.code,
        f"""
        from mlviz.figures.network import network_scene
        from mlviz.maths import network

        settings = {recipe}
        training = network.train(cloud, **settings)
        X, y = cloud.X[training.fitted], cloud.y[training.fitted]
        print(f"loss: {{network.loss(training.networks[{frame}], training.activation, X, y):.3f}}")
        network_scene(cloud, training)
        """,
    ),
    question=notes.Question(
        "The boundary in the plane is a ring. What is it in the last hidden space?",
        {
            "A ring too": "The layers have moved the points. The ring is only how it looks back "
            "in the plane.",
            "A hyperplane": "The output layer is linear. The hidden layers' work is to make that "
            "enough.",
            "It depends on the activation": "The activation shapes the hidden space, but the last "
            "layer is always linear.",
        },
        right=1,
    ),
)
