"""A student's visit, through `render`: no Streamlit and no browser."""

from mlviz import lessons
from mlviz.course import cache, items, links
from mlviz.course.catalogue import PAGES
from mlviz.course.inputs import photo, table
from mlviz.course.lesson import Gesture
from mlviz.course.visitor import Visitor
from tests.readouts import as_number


class Visit:
    def __init__(self, slug, **query):
        self.visitor = Visitor()
        self.go(slug, **query)

    def go(self, slug, **query):
        self.lesson = lessons.load(slug)
        url = {key: links.as_text(value) for key, value in query.items() if value is not None}
        self.visitor.enter(PAGES[slug], url, bool(url), self.lesson.steps.get(url.get("tour")))
        return self.look()

    def look(self):
        self.visitor.link()  # as a run's end does, so that what follows is no arrival
        self.visitor.enter(self.visitor.page, {})
        with cache.hosted(cache.Host(self.visitor.results)):
            self.view = self.visitor.look(self.lesson)
        self.link = self.visitor.link()
        return self

    @property
    def animation(self):
        return self.view.animation

    def readouts(self, **position):
        """Where the player stands, or with some axes elsewhere."""
        return self.view.readouts(**position)

    def number(self, name, **position):
        return as_number(self.readouts(**position)[name])

    def texts(self, style):
        """The page's texts of one style, without Markdown's escapes."""
        found = (text.markdown for text in self.view.items(items.Text) if text.style == style)
        return " ".join(found).replace("\\", "").replace("\u2060", "")

    @property
    def warnings(self):
        return self.texts("warning")

    @property
    def controls(self):
        return {control.name: control for control in self.view.items(items.Control)}

    def set(self, **values):
        for name, value in values.items():
            self.visitor.apply(self.controls[name].store(value))
        return self.look()

    def click(self, label):
        button = self.visitor.find(items.Button, label=label)
        assert not button.disabled
        self.visitor.apply(button.change)
        return self.look()

    def follow(self, label):
        link = self.visitor.find(items.Link, label=label)
        return self.go(link.slug, **link.query)

    def move(self, **position):
        self.visitor.move_to({**self.view.now.position, **position})
        return self.look()

    def gesture(self, handle, points, picked=()):
        self.visitor.gesture(handle, Gesture.of(points, picked))
        return self.look()

    def download(self, label):
        with cache.hosted(cache.Host(self.visitor.results)):
            return self.visitor.find(items.Download, label=label).make()

    def upload(self, slot, name, content, format=None):
        """Raises InputError where the page would refuse the file."""
        uploaders = self.view.items(items.TableUpload | items.PhotoUpload)
        uploader = next(item for item in uploaders if item.slot == slot)
        if isinstance(uploader, items.PhotoUpload):
            self.visitor.bring(slot, photo.load(name, content), uploader.change)
        else:
            loaded = table.load(name, content, format)
            self.visitor.bring(slot, loaded, uploader.accept(loaded))
        return self.look()

    @property
    def experiments(self):
        return list(self.lesson.experiments)

    def experiment(self, title):
        """Starts an experiment, and gives the outcome that the page then states."""
        self.visitor.apply(links.Change(experiment=title))
        return self.look().view.outcome(title)


def scenes(slug):
    """A visit to each scene of a lesson."""
    _, *others = lessons.load(slug).scenes
    return [Visit(slug), *(Visit(slug, scene=scene.key) for scene in others)]
