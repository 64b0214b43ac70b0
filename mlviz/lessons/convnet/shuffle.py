"""One fixed shuffle of the pixels, applied a tenth at a time."""

from dataclasses import fields

from mlviz.course.cache import resident
from mlviz.course.inputs.image_sets import image_set
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, Scene
from mlviz.data import assets, atlas
from mlviz.figures.animation import Animation
from mlviz.figures.convnet.shuffled_pixels import shuffle_scene
from mlviz.lessons.convnet.bundled import Images
from mlviz.maths.shuffling import Shuffled

COUNT = 1000
_REMARK = Text(
    f"This scene uses the first {COUNT:,} test images. Each is judged by a vote of its 10 nearest "
    "neighbours. With so few to choose from, the vote scores less here than in Layer by layer. "
    "The ConvNet is not trained again."
)


# There is only one for each set of images, so it is kept for good.
@resident
def draw(s: Images) -> Animation:
    data, layouts = image_set(s.name), atlas.layer_maps(s.name).layouts
    # Measuring takes seconds, so mlviz.build.shuffles has done it.
    stored = assets.read_arrays(f"{s.name}/shuffles.npz")
    columns = (stored[field.name] for field in fields(Shuffled))
    steps = [Shuffled(*step) for step in zip(*columns, strict=True)]
    places, labels = layouts[0, :COUNT], data.labels[:COUNT]
    return shuffle_scene(data.images[:2], stored["orders"], steps, places, labels, data.class_names)


def snippet(now: Moment[Images]) -> str:
    name = now.settings.name
    return f"""
        from mlviz.data import image_sets
        from mlviz.maths import shuffling

        data, network = image_sets.load("{name}"), image_sets.network("{name}")
        order = shuffling.permutation({now.position["shuffled"] / 100:g})
        result = shuffling.measure(network, data.images[:{COUNT}], data.labels[:{COUNT}], order)
        print(f"accuracy: {{result.convnet:.1%}}")
        print(f"knn: {{result.knn:.1%}}")
        print(f"distance_change: {{result.distance_change:g}}")
    """


SCENE = Scene(
    "shuffle",
    "Shuffle",
    "Press play to shuffle the pixels, and watch the two accuracies.",
    Images,
    draw,
    snippet,
    sidebar=lambda now: [*now.controls(), _REMARK],
)
