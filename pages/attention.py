import numpy as np
import streamlit as st
from mlviz.ui.cache import cached

from mlviz.data import transformer
from mlviz.figures import attention as figures
from mlviz.figures.animation import Animation
from mlviz.maths import attention
from mlviz.ui import digit_pad, notes, player, settings, shell, state

SCENES = {
    "gaze": ("Where it looks", "Drag the green dot to any patch, then drag the temperature."),
    "steps": ("Step by step", "Press Play to follow one patch from its pixels to the class."),
    "mask": (
        "Causal mask",
        "Press Play: each token may look only at itself and at earlier tokens.",
    ),
}
TEMPERATURES = np.array([float(f"{t:.3g}") for t in np.geomspace(1 / 16, 16, 33)])
LAYERS, HEADS = range(1, 3), range(1, 5)


@cached
def trained() -> tuple[dict[str, np.ndarray], float, float]:
    """The parameters, and their test accuracy without and with the causal mask."""
    reference = transformer.load_reference()
    accuracies = float(reference["full_accuracy"]), float(reference["causal_accuracy"])
    return transformer.load_parameters(), *accuracies


@cached
def picture(scene: str, digit: digit_pad.Digit, layer: int, head: int, causal: bool) -> Animation:
    image, hint = digit.read()
    return digit.pad().beside(reading_of(scene, image, layer, head, causal), hint)


def reading_of(scene: str, image: np.ndarray, layer: int, head: int, causal: bool) -> Animation:
    if scene == "gaze":
        readings = attention.read(parameters, image, TEMPERATURES, causal)
        return figures.gaze_scene(image, readings, TEMPERATURES, layer - 1, head - 1)
    draw = figures.steps_scene if scene == "steps" else figures.mask_scene
    return draw(image, attention.read(parameters, image, causal=causal), layer - 1, head - 1)


def choose_head(gesture: player.Gesture) -> None:
    row, column = figures.head_at(gesture.points[0])
    if row + 1 in LAYERS and column + 1 in HEADS:
        state.change(layer=row + 1, head=column + 1)


def outcome(text: str, temperature: float) -> str:
    usual = {f"usual_{name}": shown for name, shown in animation.readouts().items()}
    return text.format_map(animation.readouts({"temperature": temperature}) | usual)


shell.begin()
scene = shell.scenes(SCENES)
parameters, accuracy, masked_accuracy = trained()
with st.sidebar:
    digit = digit_pad.controls()
    layer = settings.choice("layer", "Layer", {n: str(n) for n in LAYERS}, 2, style="buttons")
    head = settings.choice("head", "Head", {n: str(n) for n in HEADS}, style="buttons")
    causal = scene == "mask" or settings.flag("causal", "Causal mask")
    st.caption(
        f"Trained beforehand on MNIST, and run live. It reads {accuracy:.2%} of the test digits. "
        f"It never learnt to work under the mask, and with that reads {masked_accuracy:.2%}."
    )

animation = picture(scene, digit, layer, head, causal)
position = player.show(animation, on={"head": choose_head, **digit_pad.HANDLERS})

drawing = f"{scene}_scene(image, reading, layer, head)"
if scene == "gaze":
    drawing = f"""heat = [2 ** (n / 4) for n in range(-16, 17)]
        gaze_scene(image, attention.read(parameters, image, heat, {causal}), heat, layer, head)"""

notes.show(
    experiments=[
        notes.Experiment(
            "Ice cold",
            "Divide every score by a tiny temperature before the soft-max. Among how many patches "
            "is the attention shared?",
            {"temperature": TEMPERATURES[0]},
            lambda: outcome(
                "Patch {favourite} has the highest score, and takes {weight} of the attention. "
                "The number of patches that count falls from {usual_spread} to {spread}. At a "
                "low temperature, soft-max just picks the maximum.",
                TEMPERATURES[0],
            ),
        ),
        notes.Experiment(
            "Boiling hot",
            "Now divide every score by a large temperature, so that all of them are nearly "
            "equal. Does the network still read the digit as surely?",
            {"temperature": TEMPERATURES[-1]},
            lambda: outcome(
                "The attention is spread almost evenly over the 16 patches, so no patch can pick "
                "out what it needs. The network's reading goes from {usual_prediction} to "
                "{prediction}.",
                TEMPERATURES[-1],
            ),
        ),
        notes.Experiment(
            "The first token",
            "The causal mask hides every later patch from a patch. Where can the very first "
            "patch look?",
            {"scene": "mask", "patch": 1},
            "It can look only at itself, so it gives itself all the weight. Press Play, and each "
            "later patch sees one more.",
        ),
    ],
    maths=r"""
        A transformer reads a set of vectors. Here the digit is cut into 16 patches of 7 × 7 pixels.
        One matrix turns each into a token of 64 numbers, and a learnt vector for its position is
        added, without which the order of the patches would be lost.

        **One head.** With the normalised tokens as the rows of $X$, three learnt linear maps give
        the queries $Q$, the keys $K$ and the values $V$, each with $d = 16$ columns. Then
        attention is

        $$A = \operatorname{softmax}\!\left(\frac{Q K^{\top}}{T \sqrt{d}} + M\right),
        \qquad \text{mixed values} = A\,V.$$

        The soft-max acts on each row, as it did on class scores, so every token receives a weighted
        mean of the values. A sum of $d$ unrelated products grows like $\sqrt{d}$; dividing by that
        keeps the soft-max from starting out too sharp. The temperature $T$ was 1 in training, and
        the slider changes it in every head at once.

        **A layer** runs four heads side by side, adds a linear map of their mixes to each token,
        and then adds the output of a small network that sees that token alone. After two layers
        every token gives ten class scores, and a last soft-max acts on their mean.

        **The causal mask** is $M_{ij} = -\infty$ for $j > i$ and 0 elsewhere, which makes the
        weight on every later token exactly 0. Without the mask, $M = 0$.

        A large weight shows where information is fetched from. It does not prove that this patch
        decided the class.
    """,
    code=[attention.attend, attention.read],
    snippet=notes.join(
        digit.snippet(),
        f"""
        from mlviz.data.transformer import load_parameters
        from mlviz.figures.attention import {scene}_scene
        from mlviz.maths import attention

        parameters, temperature = load_parameters(), {position.get("temperature", 1.0)}
        reading = attention.read(parameters, image, temperature, causal={causal})
        layer, head, patch = {layer - 1}, {head - 1}, {position["patch"] - 1:.0f}  # counted from 0
        weights = reading.layers[layer].weights[head, patch]
        print(f"favourite: {{weights.argmax() + 1}}")
        print(f"spread: {{attention.spread(weights):.1f}}")
        {drawing}
        """,
    ),
    question=notes.Question(
        "A patch's query has the same dot product with all 16 keys. What does it receive?",
        {
            "Its own value": "A token has no special claim on itself: its key is one of the 16.",
            "The sum of the 16 values": "The weights add up to 1, so the result is a mean and "
            "never a sum.",
            "The mean of the 16 values": "Equal scores give equal weights of 1/16, at any "
            "temperature.",
        },
        right=2,
    ),
)
