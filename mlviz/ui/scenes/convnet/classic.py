"""Classic classifiers on pixels and on the ConvNet's features."""

from mlviz.data import atlas
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.classic_or_deep import classic_scene
from mlviz.maths.convnet import LAYERS
from mlviz.ui import player
from mlviz.ui.cache import cached
from mlviz.ui.image_sets import resident as images
from mlviz.ui.scenes.convnet import resident


@cached
def _scene(name: str) -> Animation:
    labels, trained = images(name).labels[1::2], resident.history(name)[-1]
    own = float((trained.predictions[1::2] == labels).mean())
    maps = trained.layouts[[LAYERS.index(space) for space in atlas.SPACES], 1::2]
    return classic_scene(atlas.CLASSIFIERS, atlas.classic_accuracies(name), own, maps, labels)


def show(name: str) -> str:
    """Draws the scene and gives its snippet."""
    player.show(_scene(name))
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
