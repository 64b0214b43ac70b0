from collections.abc import Callable

import numpy as np
import streamlit as st
from mlviz.ui.cache import cached

from mlviz.data import images
from mlviz.data.segmenter import load_recording
from mlviz.data.starter_strokes import STARTER_STROKES
from mlviz.drawing.marks import Shared
from mlviz.errors import InputError
from mlviz.figures.animation import Animation
from mlviz.figures.segmentation import brush_scene, hint_scene, training_scene
from mlviz.maths import logistic, segmentation, strokes
from mlviz.maths.strokes import Stroke
from mlviz.ui import brush, helper, notes, photo_picker, player, settings, shell

SCENES = {
    "paint": ("Cut it out", "Paint on the photo, play the descent, then drag the threshold."),
    "net": ("Train a net", "Press Play to watch a ConvNet learn to find garments, pixel by pixel."),
}
FEATURES = {
    "colour": "Colour",
    "place": "+ position",
    "likeness": "+ likeness",
    "edges": "+ edges",
}
IMAGES_A_SET, SETS = 3, 4


@cached
def prepared(photo: np.ndarray) -> tuple[Shared, np.ndarray]:
    """The photo for the browser, and the smaller copy that the model sees."""
    backdrop = Shared(photo)
    _ = backdrop.parcel  # made here, so that the cache knows what keeping it saves
    return backdrop, images.shrink(photo, segmentation.MODEL_SIZE)


@cached
def painted_scene(
    photo: np.ndarray, painted: tuple[Stroke, ...], features: str, seed: int, width: float
) -> Animation:
    backdrop, small = prepared(photo)
    labels = strokes.paint(painted, small.shape)
    try:
        learning = helper.run(segmentation.learn, small, labels, features, seed)
    except InputError as hint:
        return hint_scene(backdrop, labels, str(hint), width)
    return brush_scene(backdrop, labels, learning, width)


@cached
def net_scene(number: int) -> Animation:
    return training_scene(load_recording(slice(IMAGES_A_SET * (number - 1), IMAGES_A_SET * number)))


def cut_out_file() -> bytes:
    """Fits again on a click, which is cheaper than keeping every visitor's logits."""
    learning = segmentation.learn(small, strokes.paint(pen.strokes, small.shape), features, seed)
    logits = learning.logits[learning.steps.tolist().index(position["step"])]
    return images.png_bytes(segmentation.cut_out(picture.pixels, logits, position["threshold"]))


def outcome(text: str, **where: float) -> str:
    return text.format_map(animation.readouts(where))


shell.begin()
scene = shell.scenes(SCENES)

if scene == "paint":
    with st.sidebar:
        picture = photo_picker.controls(STARTER_STROKES)
        small = prepared(picture.pixels)[1]
        pen = brush.controls(picture, small.shape)
        download = st.container()
        features = settings.choice(
            "features",
            "What a pixel knows",
            FEATURES,
            "edges",
            help="Each choice adds features to those above it. “The maths” explains them.",
        )
        with st.expander("More"):
            seed = settings.seed()
    animation = painted_scene(picture.pixels, pen.strokes, features, seed, pen.width)
    position = player.show(animation, on=pen.handlers, follow=True)
    download.download_button(
        "Download the cut-out",
        cut_out_file,
        file_name="cut-out.png",
        mime="image/png",
        icon=":material/download:",
        on_click="ignore",
        disabled=not position,
    )
    listed = "".join(f"    Stroke({s.label}, {s.points}, {s.width}),\n" for s in pen.strokes)
    result = f"""
        learning = segmentation.learn(small, labels, "{features}", seed={seed})
        frame = learning.steps.tolist().index({position.get("step", 0):.0f})
        kept = segmentation.cut_out(small, learning.logits[frame], {position.get("threshold")})
        print(f"loss: {{learning.losses[frame]:.3f}}")
        print(f"kept: {{(kept[..., 3] > 0).mean():.1%}}")
        strokes_scene(photo, labels, learning)
    """
    snippet = notes.join(
        picture.code,
        """
        from mlviz.data.images import shrink
        from mlviz.figures.segmentation import strokes_scene
        from mlviz.maths import segmentation
        from mlviz.maths.strokes import Stroke, paint
        """,
        f"strokes = [\n{listed}]\nsmall = shrink(photo, segmentation.MODEL_SIZE)\n"
        "labels = paint(strokes, small.shape)",
        result if position else "# Paint strokes of both kinds to see the rest.",
    )
    code: list[Callable[..., object]] = [segmentation.learn, strokes.describe, logistic.gradient]
else:
    with st.sidebar:
        sets = {number: str(number) for number in range(1, SETS + 1)}
        number = settings.choice("images", "Held-out images", sets, style="buttons")
        st.caption(
            "These images are **synthetic**: dyed Fashion-MNIST garments (Zalando Research) pasted "
            "over the bundled photos, so every pixel's truth is known. The training was recorded "
            "beforehand, and frames between two recorded steps are interpolation."
        )
    animation = net_scene(number)
    position = player.show(animation)
    snippet = f"""
        from mlviz.data.segmenter import load_recording
        from mlviz.figures.segmentation import training_scene
        from mlviz.maths.segmentation import iou

        recording = load_recording(slice({IMAGES_A_SET * (number - 1)}, {IMAGES_A_SET * number}))
        frame = recording.steps.tolist().index({position["trained"]:.0f})
        print(f"iou: {{iou(recording.counts[frame]):.2f}}")
        print(f"loss: {{recording.losses[frame]:.3f}}")
        training_scene(recording)
    """
    code = [segmentation.iou, segmentation.pixel_losses, logistic.log_loss]

notes.show(
    experiments=[
        notes.Experiment(
            "Colour alone",
            "Her collar is black, and so is the stand behind her. Can a model that sees only a "
            "pixel's colour keep one and drop the other?",
            {"features": "colour", "mine": False},
            lambda: outcome(
                "No, the cut-out keeps both, because equal colours must get equal scores. The "
                "loss stalls at {loss}. Choose **+ edges** under “What a pixel knows”, and it "
                "falls almost to zero."
            ),
        ),
        notes.Experiment(
            "Sure, or only leaning?",
            "After four steps the model already leans the right way on most pixels. What is left "
            "if you keep only those with a probability of 0.9 or more?",
            {"step": 4, "threshold": 0.9, "mine": False},
            lambda: outcome(
                "Almost nothing is left: {kept} of the pixels. Her shape shows in pale orange, "
                "but the model is not sure of it yet. Play the steps, and she appears in the "
                "cut-out.",
                step=4,
                threshold=0.9,
            ),
        ),
        notes.Experiment(
            "Accuracy flatters",
            "Early in its training the net calls nearly every pixel background. What share of "
            "the pixels does it get right?",
            {"scene": "net", "trained": 24},
            lambda: outcome(
                "It gets {accuracy} right, because most pixels are background. Yet it misses "
                "nearly all of each garment, shown blue in the mask. IoU scores only the overlap "
                "with the garment, and is just {iou}.",
                trained=24,
            ),
        ),
    ],
    maths=r"""
        Every pixel is a point $x$ in a feature space, and removing the background is logistic
        regression on those points: $\Pr(\text{keep} \mid x) = \sigma(\langle \beta, x \rangle +
        \beta_0)$. Your strokes are the training set. Gradient descent, computed live, lowers the
        log loss on equally many painted pixels of each kind. The model then scores all the others.

        **The features do the work.** A hyperplane through colours cannot separate much. So a pixel
        also gets its position; its likeness $e^{-\lVert u - u_j \rVert^2 / 2}$, in colour and
        position $u$, to some painted pixels $u_j$; and one number that says which kind of stroke
        is nearer along paths that pay for crossing edges. That last number is perfect on the
        strokes themselves, so a low loss there does not prove that the outline is right.

        **A ConvNet learns its features.** Its last layer is the same logistic regression at every
        pixel. With true masks $y$, the loss is averaged over $N$ images and their $P$ pixels:

        $$L = -\frac{1}{NP} \sum_{n=1}^{N} \sum_{p=1}^{P} \Big( y_{np} \log \sigma(z_{np})
        + (1 - y_{np}) \log\big(1 - \sigma(z_{np})\big) \Big).$$

        **Judging a mask.** Each pixel falls in one cell of the confusion matrix. The IoU, or
        intersection over union, compares the predicted region $A$ with the true one $B$:

        $$\text{IoU} = \frac{|A \cap B|}{|A \cup B|} = \frac{TP}{TP + FP + FN}.$$
    """,
    code=code,
    snippet=snippet,
    question=notes.Question(
        "A bird covers 5% of a photo. A model calls every pixel background. How does it score?",
        {
            "Accuracy 95%, IoU 0.95": "IoU leaves out the true negatives, and they are all that "
            "this model gets right.",
            "Accuracy 95%, IoU 0": "It is right on all the background, but its mask shares no "
            "pixel with the bird: TP = 0.",
            "Accuracy 5%, IoU 0": "Accuracy counts the background too, which is 95% of the photo.",
        },
        right=1,
    ),
)
