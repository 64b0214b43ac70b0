"""The course, in teaching order. A lesson's slug is its file's stem and its URL."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    slug: str
    part: str
    title: str
    question: str
    uses_cloud: bool = False
    """Whether the student's current data set follows them into this lesson."""

    @property
    def path(self) -> str:
        return f"pages/{self.slug}.py"


_STORY, _LINEAR, _MODELS, _THEORY = "The main story", "Linear models", "Choosing a model", "Theory"

LESSONS = (
    Lesson("point_clouds", _STORY, "Point clouds", "Can a line tell two clouds apart?", True),
    Lesson("gradient_descent", _STORY, "Gradient descent", "How does a line learn?", True),
    Lesson("thresholds", _STORY, "Thresholds", "Which mistakes would you rather make?", True),
    Lesson("mnist_umap", _STORY, "The digit atlas", "What does a ConvNet do to MNIST?"),
    Lesson("convnet", _STORY, "Inside the ConvNet", "Where does the geometry come from?"),
    Lesson("least_squares", _LINEAR, "Least squares", "Which line fits best?", True),
    Lesson("optimizers", _LINEAR, "Optimizers", "What is the fastest way downhill?", True),
    Lesson("softmax", _LINEAR, "Soft-max", "What if there are more than two classes?"),
    Lesson("titanic", _LINEAR, "The Titanic", "How does a real table become a model?"),
    Lesson("generalization", _MODELS, "Generalization", "Will it work on new points?", True),
    Lesson("classifiers", _MODELS, "Classifiers", "How else can a boundary be drawn?", True),
    Lesson("clustering", _MODELS, "Clustering", "Can we find groups without labels?", True),
    Lesson("neural_network", _MODELS, "Neural network", "How does a network bend space?", True),
    Lesson("your_data", _MODELS, "Your data", "Does your own data have geometry?", True),
    Lesson("wavelets", _THEORY, "Wavelets", "How few numbers make a picture?"),
    Lesson("smoothness", _THEORY, "Smoothness", "How smooth is a data set?", True),
    Lesson("segmentation", _THEORY, "Segmentation", "Which pixels belong to the subject?"),
    Lesson("attention", _THEORY, "Attention", "Where does a transformer look?"),
)

HOME = Lesson("home", "", "Home", "The geometry of machine learning")
GLOSSARY = Lesson("glossary", "", "Glossary", "What do the words and symbols mean?")
PAGES = {page.slug: page for page in (HOME, GLOSSARY, *LESSONS)}


def neighbours(lesson: Lesson) -> tuple[Lesson, Lesson]:
    """The lessons before and after; the course begins and ends at Home."""
    course = (HOME, *LESSONS)
    index = course.index(lesson) if lesson in course else 0
    return course[index - 1], course[(index + 1) % len(course)]
