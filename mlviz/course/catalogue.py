"""The course, in teaching order. A lesson's slug names its folder, its page and its URL."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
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
_GENERATION = "Generation"

LESSONS = (
    Page("learning", _STORY, "Learning", "What does it mean for a machine to learn?"),
    Page("point_clouds", _STORY, "Point clouds", "Can a line tell two clouds apart?", True),
    Page("gradient_descent", _STORY, "Gradient descent", "How does a line learn?", True),
    Page("thresholds", _STORY, "Thresholds", "Which mistakes would you rather make?", True),
    Page("mnist_umap", _STORY, "The digit atlas", "What does a ConvNet do to MNIST?"),
    Page("convnet", _STORY, "Inside the ConvNet", "Where does the geometry come from?"),
    Page("least_squares", _LINEAR, "Least squares", "Which line fits best?", True),
    Page("optimizers", _LINEAR, "Optimizers", "What is the fastest way downhill?", True),
    Page("softmax", _LINEAR, "Soft-max", "What if there are more than two classes?"),
    Page("titanic", _LINEAR, "The Titanic", "How does a real table become a model?"),
    Page("generalization", _MODELS, "Generalization", "Will it work on new points?", True),
    Page("classifiers", _MODELS, "Classifiers", "How else can a boundary be drawn?", True),
    Page("clustering", _MODELS, "Clustering", "Can we find groups without labels?", True),
    Page("neural_network", _MODELS, "Neural network", "How does a network bend space?", True),
    Page("your_data", _MODELS, "Your data", "Does your own data have geometry?", True),
    Page("wavelets", _THEORY, "Wavelets", "How few numbers make a picture?"),
    Page("smoothness", _THEORY, "Smoothness", "How smooth is a data set?", True),
    Page("segmentation", _THEORY, "Segmentation", "Which pixels belong to the subject?"),
    Page("attention", _THEORY, "Attention", "Where does a transformer look?"),
    Page("language", _GENERATION, "Language model", "How does a machine write?"),
    Page("diffusion", _GENERATION, "Diffusion", "How does noise become a picture?", True),
)

HOME = Page("home", "", "Home", "The geometry of machine learning")
IDEA = (
    "A computer can learn from examples, and here you can watch it happen. We draw each example "
    "as a dot. Learning is easy when dots with the same answer lie close together. When they are "
    "mixed up, a neural network can learn to move them apart. Each lesson guides you step by "
    "step, and school algebra is all that you need to begin."
)
GLOSSARY = Page("glossary", "", "Glossary", "What do the words and symbols mean?")
LECTURE = Page("lecture", "", "Lectures", "Give a lecture")
PAGES = {page.slug: page for page in (HOME, GLOSSARY, LECTURE, *LESSONS)}


def neighbours(lesson: Page) -> tuple[Page, Page]:
    """The lessons before and after; the course begins and ends at Home."""
    course = (HOME, *LESSONS)
    index = course.index(lesson) if lesson in course else 0
    return course[index - 1], course[(index + 1) % len(course)]
