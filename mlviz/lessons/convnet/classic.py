"""Classic classifiers on pixels and on the ConvNet's features."""

from mlviz.course.cache import cached
from mlviz.course.inputs.image_sets import image_set
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.data import atlas
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.classic_or_deep import classic_scene
from mlviz.lessons.convnet import bundled
from mlviz.lessons.convnet.bundled import Images
from mlviz.maths.convnet import LAYERS

_REMARK = Text(
    "You have met logistic regression. An SVM, a random forest and gradient boosting can all draw "
    "curved boundaries. The lesson on classifiers shows how."
)


@cached
def draw(s: Images) -> Animation:
    labels, trained = image_set(s.name).labels[1::2], bundled.history(s.name)[-1]
    own = float((trained.predictions[1::2] == labels).mean())
    maps = trained.layouts[[LAYERS.index(space) for space in atlas.SPACES], 1::2]
    return classic_scene(atlas.CLASSIFIERS, atlas.classic_accuracies(s.name), own, maps, labels)


def snippet(now: Moment[Images]) -> str:
    name = now.settings.name
    return f"""
        from sklearn.svm import SVC

        from mlviz.data import image_sets
        from mlviz.maths import convnet

        data, network = image_sets.load("{name}"), image_sets.network("{name}")
        for space, layer in [("pixels", "pixels"), ("features", "hidden")]:
            X, y = convnet.features(network, data.images, layer), data.labels
            model = SVC(kernel="rbf", C=10).fit(X[::2], y[::2])
            print(f"svm_{{space}}: {{model.score(X[1::2], y[1::2]):.1%}}")
    """


SCENE = Scene(
    "classic",
    "Classic or deep",
    "Compare four models on pixels and on the ConvNet's features.",
    Images,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls(), _REMARK],
)
