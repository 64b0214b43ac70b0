"""What does a ConvNet do to MNIST? Maps of the test images, before and after the network."""

from mlviz.course.lesson import Lesson
from mlviz.drawing import numerals
from mlviz.lessons.mnist_umap import findings, images, live, ready_maps, vector
from mlviz.maths import convnet, umap_layout
from mlviz.maths.maps import separability, trustworthiness

LESSON = Lesson(
    __file__,
    scenes=[*ready_maps.SCENES, vector.SCENE, live.SCENE],
    code=[convnet.forward, umap_layout.connect, umap_layout.lay_out, separability, trustworthiness],
    facts={
        "accuracy": lambda now: numerals.percent(images.accuracy(now.settings.name), 2),
        "crossed": lambda now: findings.mistaken_for_each_other(4, 9),
        "spread": lambda now: findings.relative_spread(1, 0),
        "hardest": lambda now: findings.most_troublesome("fashion"),
    },
    own_call="`mlviz.atlas(X, labels, images)`",
)
