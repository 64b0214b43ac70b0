"""Does your own data have geometry? A student's table as points, with models and their scores."""

from mlviz.course.lesson import Lesson
from mlviz.lessons.your_data import folds, geometry, onward, predictions, preview, scaling, umap_map
from mlviz.maths import table_models, tabular

LESSON = Lesson(
    __file__,
    scenes=[
        geometry.SCENE,
        preview.SCENE,
        umap_map.SCENE,
        onward.SCENE,
        predictions.SCENE,
        scaling.SCENE,
        folds.SCENE,
    ],
    code=[tabular.preprocessing, table_models.compare],
    facts={
        "folds": lambda now: table_models.FOLDS,
        "neighbour_count": lambda now: table_models.NEIGHBOURS,
        "tree_count": lambda now: table_models.FEWER_TREES,
        "more_trees": lambda now: table_models.TREES,
        "rare_share": lambda now: f"{table_models.RARE_SHARE:.0%}",
        "most_rows": lambda now: tabular.MOST_ROWS,
    },
    own_call="`mlviz.boundary(model, X, y)` on any fitted scikit-learn classifier",
)
