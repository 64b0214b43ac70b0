import streamlit as st
from mlviz.ui.image_sets import TITLES

from mlviz.maths import convnet, handwriting, shuffling
from mlviz.ui import notes, settings, shell
from mlviz.ui.scenes.convnet import classic, draw, findings, layers, mistakes, shuffle

SCENES = {
    "draw": ("Draw", "Draw a digit on the black pad, then press play."),
    "layers": ("Layer by layer", "Press play. Then wind the training back."),
    "mistakes": ("Mistakes", "Click a cell to see its images."),
    "classic": ("Classic or deep", "Which counts more: the model or the space?"),
    "shuffle": ("Shuffle", "Press play. Which map will notice?"),
}
OF_EITHER_SET = {"layers": layers, "mistakes": mistakes, "classic": classic, "shuffle": shuffle}

shell.begin()
scene = shell.scenes(SCENES)
if scene == "draw":
    snippet = draw.show()
else:
    with st.sidebar:
        name = settings.choice("data", "Images", TITLES, style="buttons")
    snippet = OF_EITHER_SET[scene].show(name)

notes.show(
    experiments=[
        notes.Experiment(
            "No training at all",
            "Give the network random weights. Do its layers still sort the digits?",
            {"scene": "layers", "training": 0},
            findings.untrained,
            play=True,
        ),
        notes.Experiment(
            "A change of mind",
            "By its pixels, this digit lies among the wrong class. Can the layers move it to its "
            "own class?",
            {"digit": findings.rescued_digit()},
            findings.rescue,
            play=True,
        ),
        notes.Experiment(
            "Shuffled pixels",
            "Shuffle the pixels of every image in the same way. Which suffers more: a vote of "
            "the nearest images (10-NN), or the ConvNet?",
            {"scene": "shuffle"},
            findings.shuffled,
            play=True,
        ),
    ],
    maths=r"""
        **A block** slides small filters over its input. Filter $c$ takes an inner product with the
        3 × 3 patch round every place $(i, j)$, across all input channels $d$:

        $$z_{c,i,j} = b_c + \sum_{d} \sum_{u, v = -1}^{1} w_{c,d,u,v}\; x_{d,\,i+u,\,j+v}.$$

        This convolution is the linear score $w \cdot x + b$ of logistic regression, used again at
        every place with the same weights. Max-pooling keeps the largest of each 2 × 2 square, so a
        small shift matters less, and ReLU, $\max(0, z)$, makes the block non-linear.

        **The whole network** is three blocks and a dense hidden layer, which together are a change
        of coordinates $\varphi$, and then a linear model with a soft-max:

        $$\Pr(k \mid x) = \operatorname{softmax}\big(W \varphi(x) + b\big)_k, \qquad
        \varphi : [0, 1]^{784} \to \mathbb{R}^{64}.$$

        Training lowers the log loss of that linear model by gradient descent on all the weights.
        Nothing asks for clusters. They appear because a linear model does well only where the
        classes lie apart.

        **Judging a layer.** Soft-max regression and a vote of the 10 nearest neighbours are fitted
        to the 5,000 even-numbered test images and scored on the 5,000 odd-numbered ones, in all of
        the layer's dimensions. The UMAP maps only illustrate: trust their neighbours, not their
        sizes or gaps.

        **Why shuffling breaks it.** A permutation $\pi$ only reorders the terms of a sum:

        $$\sum_i \big(x_{\pi(i)} - x'_{\pi(i)}\big)^2 = \sum_i (x_i - x'_i)^2.$$

        So whatever is built on distances cannot tell that the pixels moved, which also means that
        it never knew which pixels touch. A filter does use that knowledge. It is the ConvNet's
        advantage on images, and the shuffle takes it away.

        **Your drawing** is cropped, scaled to fit 20 × 20 pixels and moved until its centre of mass
        is in the middle of 28 × 28. On each map it is placed among the test digits that are nearest
        to it in that layer.
    """,
    code=[convnet.forward, convnet.convolve, handwriting.as_mnist, shuffling.permutation],
    snippet=snippet,
    question=notes.Question(
        "Logistic regression does far better on the hidden layer than on the pixels. Why?",
        {
            "The hidden layer holds more information": "It is computed from the pixels, so it can "
            "only hold less. What changes is how that information is laid out.",
            "The layers have moved the classes apart": "The model is the same. Training built a "
            "space in which flat boundaries are enough.",
            "Any 64 numbers are easier than 784": "With random weights the hidden layer has 64 "
            "numbers too, and does worse than the pixels. Wind the training back and see.",
        },
        right=1,
    ),
)
