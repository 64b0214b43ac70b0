import numpy as np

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


def round_scores() -> list[str]:
    """From the worst to the best."""
    rounds = np.asarray(player.shown()["main"].axes[0].values)
    scores = [at(round=number)["accuracy"] for number in rounds]
    return sorted(scores, key=lambda score: float(score.rstrip("%")))


shell.begin()
scene = shell.scenes(SCENES)
snippet = SHOW[scene]()

notes.show(
    experiments=[
        notes.Experiment(
            "Learning by heart",
            "One label in five is wrong. A deep tree can get every training point right. Will it "
            "do as well on the validation points, which it has not seen?",
            {"model": "tree", "shape": "moons", "noise": 0.2, "validation": 30},
            lambda: (
                f"No. At depth 20 the training error is {at(complexity=20)['training_error']}, "
                f"but the validation error is {at(complexity=20)['validation_error']}, because "
                "the tree draws boxes round the wrong labels. The validation error is least at "
                f"{at()['best']}."
            ),
            play=True,
        ),
        notes.Experiment(
            "The luck of the split",
            "Each round holds out 8 of 80 points, and scores the model on those. How much does "
            "the score depend on which 8 they are?",
            {"scene": "folds", "folds": 10, "size": 100, **parts.MOONS},
            lambda: (
                f"It depends a great deal. The ten rounds score from {round_scores()[0]} to "
                f"{round_scores()[-1]}, with a mean of {at()['mean']}. A single split would have "
                "shown you just one of these scores."
            ),
            play=True,
        ),
        notes.Experiment(
            "Half of the world",
            "A strong model learns from only the left half of the moons, and a straight line "
            "learns from all of them. Does the strong model still win?",
            {"scene": "data", "flaw": "partial", "covered": 50, **parts.MOONS},
            lambda: (
                f"No, it gets {at(covered=50)['strong']} and the line gets {at()['simple']}. It "
                "has seen nothing on the right, so it guesses blue there. Given the whole width, "
                f"it gets {at(covered=100)['strong']}."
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
