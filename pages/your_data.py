from mlviz.maths import table_models, tabular
from mlviz.ui import notes, player, shell, state
from mlviz.ui.scenes.your_data import controls, geometry, predictions, preview, umap_map

SCENES = {
    "geometry": ("Geometry", "Load a table. Then drag Mistakes to see where models fail."),
    "preview": ("Table", "Check what was understood."),
    "umap": ("UMAP", "Run UMAP, and look for islands."),
    "lessons": ("Lessons", "Take this cloud into a lesson."),
    "predict": ("Predict", "Load new rows, and download their predictions."),
}
SHOW = {
    "geometry": geometry.show,
    "preview": preview.show,
    "umap": umap_map.show,
    "lessons": geometry.show_for_lessons,
    "predict": predictions.show,
}


def experiment(title: str, question: str, table: str, outcome: str) -> notes.Experiment:
    # An experiment here is no reason to take the student's data out of the other lessons.
    values = {"table": table, "data": state.read("data", str, None)}
    return notes.Experiment(
        title, question, values, lambda: outcome.format_map(player.shown()["main"].readouts())
    )


shell.begin()
view = shell.scenes(SCENES)
snippet = SHOW[view](controls.choose())

notes.show(
    experiments=[
        experiment(
            "Thirteen measurements",
            "Each wine is one of three kinds, and has 13 chemical measurements. Will a forest "
            "tell the kinds apart better than a linear model?",
            "wine",
            "The forest does no better: it scores {forest}, and the linear model {linear}. The "
            "classes already lie apart, so a more flexible model has little to gain.",
        ),
        experiment(
            "Only the sepals",
            "Hide the petals of the irises. Can the sepals alone tell the three species apart?",
            "iris-4-n-3-0-1",
            "The sepals set setosa apart, but versicolor and virginica overlap, and no model can "
            "undo that. The linear model scores {linear} and the forest {forest}.",
        ),
        experiment(
            "A target that means nothing",
            "Can a model predict who survived the Titanic from the passenger's row number alone?",
            "titanic-1-n-1",
            "No. The baseline always answers “died” and scores {baseline}, while the forest "
            "scores {forest}. Always compare a score with the baseline.",
        ),
    ],
    maths=rf"""
        **From a table to points.** Each row becomes a point in a feature space. A missing number
        becomes its column's median, and each column of numbers is scaled to

        $$x' = \frac{{x - \bar x}}{{s}},$$

        so that no unit of measurement outweighs another. A column of text becomes one column of
        0s and 1s for each of its common values. The medians, means, deviations and values all
        come from the training set.

        **The picture.** PCA finds the two directions in which the points vary most: the leading
        eigenvectors of their covariance matrix. It never sees the classes. They may overlap in
        the picture and yet lie apart in the full space, which is where the models work.

        **The scores.** Cross-validation cuts the rows into $K = {table_models.FOLDS}$ folds with
        the same shares of the classes. Each fold is predicted by a model fitted to the others,
        which gives accuracies $a_1, \dots, a_K$. The page shows their mean and deviation,

        $$\bar a = \frac1K \sum_k a_k, \qquad s^2 = \frac{{1}}{{K - 1}} \sum_k (a_k - \bar a)^2,$$

        and the balanced accuracy, which is the mean recall of the classes. The models are
        logistic regression, {table_models.NEIGHBOURS} nearest neighbours and a forest of
        {table_models.TREES} trees. Quoting the best of three flatters it a little.

        All of it is computed live, on at most about {tabular.MOST_ROWS:,} rows.
    """,
    code=[tabular.preprocessing, table_models.compare],
    snippet=snippet,
    question=notes.Question(
        "The classes overlap in the PCA picture, yet the linear model scores 98%. How can that be?",
        {
            "The model has overfitted": "Each row is scored by a model that never saw it, so "
            "overfitting would lower this score, not raise it.",
            "The classes lie apart along a direction that PCA left out": "PCA keeps the directions "
            "of most variance, and these need not be the ones that separate the classes.",
            "The boundary is curved": "A linear model has flat boundaries only, in any number of "
            "dimensions.",
        },
        right=1,
    ),
)
