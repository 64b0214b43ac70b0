import streamlit as st
from mlviz.ui.cache import cached

from mlviz.figures.animation import Animation
from mlviz.figures.thresholds import threshold_scene
from mlviz.maths import metrics, scored
from mlviz.ui import notes, player, score_sources, settings, shell, table_choice, titanic_model
from mlviz.ui.scenes.classifiers.source import any_classifier
from mlviz.ui.scenes.your_data import outside_scores

SOURCES = {
    "cloud": ("The current data", score_sources.current_data),
    "rare": ("Rare events", score_sources.rare_events),
    "cancer": ("Breast cancer", score_sources.breast_cancer),
    "titanic": ("The Titanic", titanic_model.source),
    "classifier": ("Another classifier", any_classifier),
    "table": ("Your own model's scores", outside_scores.source),
}
PRICES = (0, 1, 2, 5, 10, 20, 50, 100, 1000)


@cached
def scene(source: score_sources.Source, recall: float, price_fp: int, price_fn: int) -> Animation:
    return threshold_scene(scored.sweep(source.score(), recall, price_fp, price_fn))


def at_goal(index: int) -> dict[str, str]:
    return animation.readouts({"threshold": animation.axes[0].stops[index][1]})


shell.begin()
shell.instruct("Drag the purple threshold, and watch one kind of mistake turn into the other.")
with st.sidebar:
    labels = {key: label for key, (label, _) in SOURCES.items()}
    origin = settings.choice("source", "Scores from", labels, style="radio")
# Messages about the data go above the picture, where a closed sidebar cannot hide them.
if origin == "table":
    outside_scores.messages()
elif origin in ("cloud", "classifier"):
    table_choice.read("data")
with st.sidebar:
    source = SOURCES[origin][1]()
    recall = settings.number("recall", "Required recall", 0.0, 1.0, 0.95, 0.01, format="percent")
    price_fp = settings.ladder("price_fp", "Price of a false positive", PRICES, 1)
    price_fn = settings.ladder("price_fn", "Price of a false negative", PRICES, 5)

animation = scene(source, recall, price_fp, price_fn)
position = player.show(animation)
now, halfway, with_recall, cheapest = (
    animation.readouts(position),
    animation.readouts({"threshold": 0.5}),
    at_goal(1),
    at_goal(2),
)

notes.show(
    experiments=[
        notes.Experiment(
            "Rare events",
            "Only 100 of 100,000 points are positive. What accuracy do you get by always "
            "answering “negative”?",
            {"source": "rare"},
            lambda: (
                f"You get {halfway['negative_accuracy']}, and find no positive at all. The "
                f"model's {halfway['model_accuracy']} looks much the same, yet it finds "
                f"{halfway['recall']} of them. The plot leaves out most negatives, so read the "
                "counts in the table."
            ),
        ),
        notes.Experiment(
            "Miss no tumour",
            "A screening test must find 99% of the malignant tumours. How many false alarms will "
            "that cause?",
            {"source": "cancer", "recall": 0.99},
            f"Press **Recall ≥ 99%**, and the false alarms (FP) go from {halfway['fp']} to "
            f"{with_recall['fp']}. Precision, the share of alarms that are right, falls from "
            f"{halfway['precision']} to {with_recall['precision']}.",
        ),
        notes.Experiment(
            "Mistakes with prices",
            "A miss costs 20 times as much as a false alarm. Which way should the threshold move?",
            {"price_fn": 20},
            "The threshold should move down. Press **Least cost**: the misses (FN) go from "
            f"{halfway['fn']} to {cheapest['fn']}, and the false alarms (FP) from {halfway['fp']} "
            f"to {cheapest['fp']}.",
        ),
    ],
    maths=rf"""
        A model gives each point a score, and we predict positive when the score is at least the
        threshold $t$. For logistic regression $\sigma(z) \ge t$ means
        $z \ge \log\frac{{t}}{{1 - t}}$, so the threshold slides the hyperplane without turning it.

        The confusion matrix counts the four outcomes. A false positive is a Type I error and a
        false negative a Type II error. **Predicted classes are in rows, with positive first.**
        scikit-learn has actual classes in rows, with negative first: its matrix is
        `cm.T[::-1, ::-1]` of this one.

        With $P = TP + FN$ positives and $N = TN + FP$ negatives:

        | Metric | Formula | Now |
        | --- | --- | --- |
        | Recall | $TP / P$ | {now["recall"]} |
        | Precision | $TP / (TP + FP)$ | {now["precision"]} |
        | Accuracy | $(TP + TN) / (P + N)$ | {now["accuracy"]} |
        | F1 | $2TP / (2TP + FP + FN)$ | {now["f1"]} |
        | Specificity | $TN / N$ | {now["specificity"]} |
        | Balanced accuracy | $(TP / P + TN / N) / 2$ | {now["balanced_accuracy"]} |
        | False positive rate | $FP / N$ | {now["false_positive_rate"]} |
        | False negative rate | $FN / P$ | {now["false_negative_rate"]} |

        The ROC curve and the precision-recall curve show all thresholds at once; the dashed lines
        are a model that guesses. The histogram's heights are on a square-root scale.

        If the scores are true probabilities, the expected cost is least at
        $t = c_{{FP}} / (c_{{FP}} + c_{{FN}})$. The three buttons instead search every threshold on
        the points in view, which flatters the result a little. In real work, choose the threshold
        on a validation set. All counts are live, and include points that are not drawn.
    """,
    code=[metrics.confusion, metrics.curve],
    snippet=notes.join(
        source.code,
        f"""
        from mlviz.figures.thresholds import threshold_scene
        from mlviz.maths import metrics

        counts = metrics.confusion(scores.y, scores.scores, threshold={position["threshold"]})
        print(f"tp: {{counts.tp}}\\nfp: {{counts.fp}}\\nfn: {{counts.fn}}\\ntn: {{counts.tn}}")
        threshold_scene(scored.sweep(scores, {recall}, {price_fp}, {price_fn}))
        """,
    ),
    question=notes.Question(
        "You lower the threshold. Which of these can never happen?",
        {
            "Precision rises": "It usually falls, but it rises whenever the next point taken in is "
            "a positive. That is why its curve is jagged.",
            "Recall falls": "A lower threshold keeps every predicted positive and may add more, so "
            "TP cannot shrink.",
            "Accuracy rises": "It rises whenever more positives than negatives are taken in.",
        },
        right=1,
    ),
)
