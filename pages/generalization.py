from mlviz.maths import data_quality, generalization
from mlviz.ui import notes, player, shell
from mlviz.ui.scenes.generalization import fitting, judging, parts

SCENES = {
    "complexity": ("Overfitting", "Press play. Then commit to one model."),
    "split": ("The split", "Drag the two cuts in the bar."),
    "stopping": ("Early stopping", "Press play, and watch the losses part."),
    "folds": ("Cross-validation", "Press play: the points take turns."),
    "data": ("Better data", "Drag until the strong model wins."),
}
SHOW = {
    "complexity": fitting.show_complexity,
    "split": parts.show,
    "stopping": fitting.show_stopping,
    "folds": judging.show_folds,
    "data": judging.show_contest,
}


def at(**position: float) -> dict[str, str]:
    return player.shown()["main"].readouts(position)


shell.begin()
scene = shell.scenes(SCENES)
snippet = SHOW[scene]()

notes.show(
    experiments=[
        notes.Experiment(
            "Learning by heart",
            "One label in five is wrong. How low can a deep tree push each error?",
            {"model": "tree", "shape": "moons", "noise": 0.2, "validation": 30},
            lambda: (
                f"At depth 20 the training error is {at(complexity=20)['training_error']}, but "
                f"the validation error is {at(complexity=20)['validation_error']}. It has learnt "
                f"the wrong labels too. New points prefer {at()['best']}."
            ),
            play=True,
        ),
        notes.Experiment(
            "The luck of the split",
            "With only 100 points, how much does a score depend on which are held out?",
            {"scene": "folds", "folds": 10, "size": 100, **parts.MOONS},
            lambda: (
                f"A great deal. The rounds average {at()['mean']}, with a standard deviation of "
                f"{at()['deviation']}. A single split would have given you just one of them."
            ),
            play=True,
        ),
        notes.Experiment(
            "Half of the world",
            "The strong model sees only the left half of the moons. Can it still beat a line?",
            {"scene": "data", "flaw": "partial", "covered": 50, **parts.MOONS},
            lambda: (
                f"No: {at(covered=50)['strong']} against the line's {at()['simple']}. It has to "
                f"guess where it has seen nothing. With all the data it gets "
                f"{at(covered=100)['strong']}."
            ),
        ),
    ],
    maths=r"""
        We want a small error on points that are yet to come. The error on the training set says
        little about that, because the model was chosen to make it small. So we hold points back.
        The validation set chooses between models, which uses it up too. The test set is opened
        once, at the end. Even the scaling of the features is fitted on training points alone.

        An accuracy $p$ measured on $n$ points has a standard error of $\sqrt{p(1 - p)/n}$. That is
        why a validation curve is bumpy, and why small differences on it mean nothing.

        **Complexity.** A stiff model misses the pattern, and both errors are high: underfitting.
        A flexible one also fits the accidents of its sample, so the training error falls while
        the validation error rises: overfitting.

        **Training time** is a kind of complexity. With $L_t$ the validation loss after step $t$,
        early stopping remembers the best step so far, $t^* = \arg\min_{s \le t} L_s$. It stops when
        $t - t^*$ reaches the patience, and keeps the model of step $t^*$.

        **Taking turns.** In $k$-fold cross-validation the points outside the test set are dealt
        into $k$ folds, and each fold is held out exactly once. Repeated random splits are a
        different thing: some points are held out twice and others never. Either way we report

        $$\bar a = \frac1k \sum_j a_j, \qquad s^2 = \frac{1}{k - 1} \sum_j (a_j - \bar a)^2.$$

        The rounds share training points, so $s^2 / k$ tends to understate the variance of the mean.

        **Data first.** A learning curve plots accuracy against the number of training points.
        While it still climbs, more data will help. No model can know a region that it has never
        seen, or the truth behind labels that are close to random. Each curve here comes from one
        draw of the points, and every model on it is fitted live.
    """,
    code={
        "complexity": [generalization.complexity, generalization.deal],
        "split": [generalization.deal],
        "stopping": [generalization.stopping_rule, generalization.stop_early],
        "folds": [generalization.cross_validate],
        "data": [data_quality.contest, data_quality.scarce],
    }[scene],  # type: ignore[arg-type]
    snippet=snippet,
    question=notes.Question(
        "You try 100 models on the test set and report the best score. What is wrong with it?",
        {
            "It is probably too good": "The winner was partly lucky on those very points. The "
            "test set has become a validation set, and you need fresh points to judge the model.",
            "It is probably too poor": "Taking the best of many noisy scores errs upwards.",
            "Nothing: no model was trained on it": "Choosing is a kind of training. The test "
            "points decided which model you kept.",
        },
        right=0,
    ),
)
