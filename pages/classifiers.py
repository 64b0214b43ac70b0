from mlviz.maths import classifiers
from mlviz.maths.model_kinds import KINDS
from mlviz.ui import notes, player, shell, state
from mlviz.ui.scenes.classifiers import lift, models

SCENES = {
    "gallery": ("Side by side", "Drag the capacity. Click a picture to see how its model thinks."),
    "model": ("One model", "Drag the model's main setting, and watch the boundary answer."),
    "lift": (
        "A new feature",
        "Drag the lift: flat rings rise into a bowl. Drag the bowl to turn it.",
    ),
}
SHOW = {"gallery": models.show_gallery, "model": models.show_model, "lift": lift.show}


def at(**position: float) -> dict[str, str]:
    return player.shown()["main"].readouts(position)


shell.begin()
scene = shell.scenes(SCENES)
snippet = SHOW[scene]()
opened = KINDS[state.link().get("model", "rbf_svm")]

notes.show(
    experiments=[
        notes.Experiment(
            "Spirals",
            "Two arms wind round each other. Which models can follow them?",
            {"shape": "spirals", "level": 4},
            lambda: (
                "All six models that can bend follow the arms; the three that are made of trees "
                f"do it with square corners. Only logistic regression ({at(level=4)['logistic']}) "
                f"and the linear SVM ({at(level=4)['linear_svm']}) fail, because their boundary "
                "is always a straight line."
            ),
        ),
        notes.Experiment(
            "One neighbour",
            "One label in five is wrong. Is it best to copy the label of the single nearest "
            "training point?",
            {"scene": "model", "model": "neighbours", "shape": "moons", "noise": 0.2, "k": 1},
            lambda: (
                "No. Each wrong label gets an island of its own, and the test accuracy is only "
                f"{at(k=1)['accuracy']}. Drag k to 25: the neighbours outvote the wrong labels, "
                f"and it rises to {at(k=25)['accuracy']}."
            ),
        ),
        notes.Experiment(
            "Who holds the line?",
            "An SVM's line rests on the points in its margin, called support vectors. As "
            "mistakes cost more, will there be more of them or fewer?",
            {"scene": "model", "model": "linear_svm", "gap": 5, "c": 0.01},
            lambda: (
                "There are fewer. As the cost C goes from 0.01 to 20, the margin between the "
                f"purple lines narrows from {at(c=0.01)['margin']} to {at(c=20)['margin']}. The "
                f"support vectors fall from {at(c=0.01)['support']} to {at(c=20)['support']}."
            ),
            play=True,
        ),
    ],
    maths=r"""
        Every model here scales each feature by the mean and deviation of the training set, gives
        a point a score from 0 to 1, and predicts class 1 when that is at least 0.5.

        **Logistic regression** scores $\sigma(\langle \beta, x \rangle + \beta_0)$, so its boundary
        is a hyperplane. A small $C$ is a strong penalty on $\lVert \beta \rVert^2$. With
        **polynomial features** it is the same model on $x_1, x_2, x_1^2, x_1 x_2, \dots$: flat in
        that space, and curved in ours. The lift shows this with one new feature. The plane
        $a x_1 + b x_2 + c\,(x_1^2 + x_2^2) + d = 0$ is a circle when seen from above.

        **A support vector machine** wants a wide empty margin, from $f = -1$ to $f = 1$. With
        labels $y_i = \pm 1$ it minimises

        $$\tfrac12 \lVert \beta \rVert^2 + C \sum_i \max\big(0,\, 1 - y_i f(x_i)\big).$$

        Only points on or past their margin have a say: the support vectors. The **RBF** kernel
        puts a bump on each, $f(x) = b + \sum_i a_i e^{-\gamma \lVert x - x_i \rVert^2}$, and a
        large $\gamma$ makes the bumps narrow. Here it has $C = 10$.

        **A decision tree** asks whether one feature is at most some value. It picks the question
        that most lowers the Gini impurity $2p(1 - p)$, where $p$ is the share of class 1 in a
        rectangle, and then asks again on each side.

        **Nearest neighbours** fits nothing. The $k$ nearest training points vote.

        **A random forest** averages deep trees, each grown on a resample of the points and with a
        random choice of feature at each question. More trees make it steadier, not more flexible.
        **Gradient boosting** adds small trees, each fitted to the errors $y_i - h(x_i)$ of the sum
        so far. That is gradient descent on the log loss, and too many steps can overfit.

        Every setting on a slider is fitted live; frames between two settings are interpolated.
        Picking the best test accuracy here would flatter it. For that, use a validation set.
    """,
    code={
        "gallery": [classifiers.compare, classifiers.study],
        "model": [opened.fit, classifiers.study],
        "lift": [classifiers.lift],
    }[scene],  # type: ignore[arg-type]
    snippet=snippet,
    question=notes.Question(
        "You delete a training point that is far on its own side of an SVM's margin. Then what?",
        {
            "The boundary moves towards that class": "That would happen in logistic regression, a "
            "little, because there every point pulls. The SVM's loss is exactly 0 for this point.",
            "The margin gets wider": "Only points on or inside the margin hold it in.",
            "Nothing changes": "It is not a support vector, so it adds nothing to the loss. With "
            "the features scaled as before, the fit is the same.",
        },
        right=2,
    ),
)
