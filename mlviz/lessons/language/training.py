"""The transformer's training, replayed from what was saved on the way."""

from mlviz.course.cache import cached
from mlviz.course.items import Text
from mlviz.course.lesson import Moment, NoSettings, Scene
from mlviz.data import shakespeare
from mlviz.figures.animation import Animation
from mlviz.figures.language.training import training_scene
from mlviz.lessons.language import models

_REMARK = (
    "This is a recording. At each step, the model saw 32 random pieces of the training text, of 64 "
    "characters each. t-SNE has laid out the map. A character is next to its own kind if the "
    "vector that is most like its own has the same colour."
)


@cached
def draw(s: NoSettings) -> Animation:
    history, plays = shakespeare.load_history(), models.plays()
    start = len(shakespeare.SAMPLE_PROMPT)
    real_words = plays.real_words(history["samples"][0, :start], history["samples"][:, start:])
    return training_scene(history, shakespeare.load_maps(), plays.pair_loss, real_words)


def snippet(now: Moment[NoSettings]) -> str:
    return f"""
        from mlviz.data import shakespeare
        from mlviz.maths import characters

        history = shakespeare.load_history()  # recorded by: python -m mlviz.build language
        checkpoint = history["steps"].tolist().index({now.position["trained"]:.0f})
        print(f"loss: {{history['losses'][checkpoint]:.2f}}")
        characters.decode(history["samples"][checkpoint])
        """


SCENE = Scene(
    "training",
    "Training",
    "Press play. Gradient descent lowers the log loss, and noise turns into words.",
    NoSettings,
    draw,
    snippet,
    sidebar=lambda now: [Text(_REMARK)],
)
