"""What one visitor has set and brought, from lesson to lesson.

Settings are kept as the text that stands in a link, so a link, an experiment and a widget all go
the same way. Keys belong to their lesson, except those of the current data set. A tour has settings
of its own, so it neither depends on the student's nor disturbs them.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from mlviz.course import cache, links, tour
from mlviz.course.catalogue import HOME, LECTURE, Page
from mlviz.course.form import Form
from mlviz.course.kinds import Stored
from mlviz.course.lecture import PLAN, Lecture
from mlviz.course.lesson import Gesture, Lesson
from mlviz.course.links import CLOUD_KEYS, MEMORY, Change
from mlviz.course.render import View, read_position, render
from mlviz.course.tour import Step

T = TypeVar("T")

_VISIT, _CLOUD, _TOUR = "visit", "cloud", "tour"
_HOST_KEYS = frozenset({"present", "frame"})


@dataclass
class Visitor:
    page: Page = HOME
    step: Step | None = None
    view: View | None = None
    lecture: Lecture | None = None
    """The one that `step` belongs to, on the page of lectures."""
    plan: str = ""
    """That lecture's name in a link."""
    uploads: dict[str, Any] = field(default_factory=dict)
    results: cache.Store | None = None
    """A cache of their own, once they have uploaded something."""
    experiment: str | None = None
    revision: int = 0
    """Rises when the player must go to the stored position rather than keep its own."""
    announce: bool = False
    """Whether the player should come into view."""
    autoplay: bool = False
    _scopes: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    _link_keys: set[str] = field(default_factory=set)
    """The keys that the page in view has asked for. Only these go into its link."""
    _links: dict[str, dict[str, str]] = field(default_factory=dict)
    """By page, the link that it last had."""
    _work_keys: set[str] = field(default_factory=lambda: {"drawn"})
    """Keys that hold something the student made, which no experiment resets."""

    @property
    def is_guided(self) -> bool:
        """True on a tour, until it comes to the lab."""
        return self.step is not None and not self.step.is_lab

    @property
    def slug(self) -> str:
        """Of the lesson in view. In a lecture that is the step's, and empty for words alone."""
        return self.step.slug if self.lecture and self.step else self.page.slug

    def arrives_at(self, page: Page) -> bool:
        return page != self.page or page.slug not in self._links

    def enter(
        self, page: Page, url: Mapping[str, str], went_back: bool = False, step: Step | None = None
    ) -> None:
        """Begins to show a page. `step` is the one that the URL names.

        The URL counts only on arrival, or after the browser's Back.
        """
        arrived = self.arrives_at(page)
        if arrived:
            if not links.has_chosen_cloud(self._scopes[_VISIT] | self._scopes[_CLOUD]):
                self._scopes[_CLOUD].clear()
            self.page, self.view, self.experiment, self.announce = page, None, None, False
            self.step = self.lecture = None
        if went_back or (arrived and url):
            self.step = step
            self._take_up(url)
            self.experiment, self.announce = None, False
            self.revision += 1
        self._link_keys = set()

    def attend(self, lecture: Lecture | None, plan: str, url: Mapping[str, str]) -> None:
        """Opens a lecture at the step that the URL names, or at its first. None closes it."""
        step = lecture.steps.get(url.get(tour.KEY, ""), lecture.steps["1"]) if lecture else None
        self.enter(LECTURE, url, True, step)
        self.lecture, self.plan, self.view = lecture, plan, None

    def go_to(self, step: Step | None) -> None:
        """None is the plain lab."""
        before, self.step = self.step, step
        if step and before and step.stretch == before.stretch:
            self.write(step.at)
            return
        self._scopes.pop(self._tour_scope, None)
        self.view, self.experiment, self.announce = None, None, False
        self.revision += 1

    def look(self, lesson: Lesson, extras: Mapping[str, Any] | None = None) -> View:
        """Renders the lesson with this visitor's settings. `extras` join the uploads."""
        query = self.query()
        view = render(lesson, query, {**self.uploads, **(extras or {})})
        if self.query() != query or self.slug != lesson.slug:
            return view  # a newer run has overtaken this one, and its changes must stand
        if self.view:
            self._link_keys -= self.view.form.asked.keys()
        self.view = view
        self.write(dict.fromkeys(query) | view.form.query | {tour.KEY: None})
        self._link_keys |= view.form.asked.keys()
        for key, setting in view.form.asked.items():
            if isinstance(setting, Stored) and setting.is_work:
                self._work_keys.add(key)
        return view

    def read(self, key: str, allowed: Collection[str] | None = None) -> str | None:
        """A key that belongs to no lesson's settings. It joins the link, unless it is nonsense."""
        self._link_keys.add(key)
        if allowed is not None and self.query().get(key) not in allowed:
            self.write({key: None})
        return self.query().get(key)

    def apply(self, change: Change) -> None:
        values, plays = change.values, change.plays
        if change.experiment:
            if not (self.view and change.experiment in self.view.lesson.experiments):
                return  # a late click on a page that has been left
            values = self.view.opening(change.experiment)
            plays = self.view.lesson.experiments[change.experiment].plays
            self._reset()
        self.write(values)
        self.experiment = change.experiment
        if change.rewinds or change.experiment:
            self.revision += 1
            self.announce, self.autoplay = plays or bool(change.experiment), plays

    def move_to(self, position: Mapping[str, float]) -> None:
        """Stores where the player has stopped."""
        if self.view is None or self.view.animation is None:
            return
        self.announce = False
        for axis in self.view.animation.axes:
            frame = axis.frame(position.get(axis.key))
            is_usual = frame == axis.frame() and not (self.step and axis.key in self.step.query)
            self.write({axis.key: None if is_usual else _tidy(axis.value(frame))})

    def frames(self) -> list[int]:
        """Where the player last stopped, as a frame on each live axis."""
        axes = self.view.animation.axes if self.view and self.view.animation else ()
        form = Form(self.query(), {})
        return [axis.frame(read_position(form, axis)) for axis in axes]

    def gesture(self, handle: str, gesture: Gesture) -> None:
        """Raises InputError for a gesture that deserves a word of advice."""
        if (view := self.latest()) and (change := view.respond(handle, gesture)):
            self.apply(change)

    def latest(self) -> View | None:
        """The last view, with all that has changed since but without a new picture."""
        return self.view and self.view.moved(self.query())

    def find(self, kind: type[T], **fields: str) -> T | None:
        """The item of the latest view that has these fields, such as a button by its label."""
        view = self.latest()
        found = view.items(kind) if view else []
        return next((item for item in found if fields.items() <= vars(item).items()), None)

    def bring(self, slot: str, upload: object, change: Change) -> None:
        self.keep_private()
        self.uploads[slot] = upload
        self.apply(change)

    def keep_private(self) -> None:
        """From their first file on, a visitor's results are kept apart."""
        self.results = self.results or cache.private_store()

    def query(self) -> dict[str, str]:
        """Every text that the page may ask for."""
        place = {tour.KEY: self.step.id} if self.step else {}
        if self.step and self.is_guided:
            hosts = {key: text for key, text in self._scopes[_VISIT].items() if key in _HOST_KEYS}
            return {**self.step.query, **self._scopes[self._tour_scope], **hosts, **place}
        cloud = self._scopes[_CLOUD] if self.page.uses_cloud else {}
        return self._scopes[_VISIT] | cloud | self._scopes[self.page.slug] | place

    def link(self) -> dict[str, str]:
        """The query that restores the page in view. A later URL replaces just these keys."""
        query = self.query()
        link = {key: query[key] for key in sorted(self._link_keys & query.keys())}
        slug = self.page.slug
        self._links[slug] = self._links.get(slug, {}) if self.is_guided else link
        plan = {PLAN: self.plan} if self.lecture else {}
        return plan | self.step.link(link) if self.step else link

    def write(self, values: Mapping[str, object]) -> None:
        """Stores values; None returns a key to its default."""
        for key, value in values.items():
            texts = self._scopes[self.scope(key)]
            if value is None:
                texts.pop(key, None)
            else:
                texts[key] = links.as_text(value)

    def scope(self, key: str) -> str:
        if self.is_guided and key not in _HOST_KEYS:
            return self._tour_scope
        if key in _HOST_KEYS or key.startswith(MEMORY):
            return _VISIT
        return _CLOUD if self.page.uses_cloud and key in CLOUD_KEYS else self.page.slug

    def snapshot(self) -> dict[str, Any]:
        """Every lesson's settings, as JSON for `restore`."""
        self.link()
        link_keys = {slug: list(link) for slug, link in self._links.items()}
        return {"scopes": self._scopes, "link_keys": link_keys, "revision": self.revision}

    def restore(self, saved: Mapping[str, Any], url: Mapping[str, str]) -> None:
        """Takes up another's snapshot, and then the URL, which may be newer. Uploads are lost."""
        self._scopes = defaultdict(dict, {name: dict(t) for name, t in saved["scopes"].items()})
        self._links = {slug: dict.fromkeys(keys, "") for slug, keys in saved["link_keys"].items()}
        self.revision = saved["revision"]
        self._take_up(url)
        for name, texts in self._scopes.items():
            self._scopes[name] = links.without_uploads(texts)

    @property
    def _tour_scope(self) -> str:
        return f"{self.page.slug}_{_TOUR}"

    def _take_up(self, url: Mapping[str, str]) -> None:
        self._scopes.pop(self._tour_scope, None)
        before = _HOST_KEYS if self.is_guided else self._links.get(self.page.slug, {})
        asked_for = {key: text for key, text in url.items() if not key.startswith(MEMORY)}
        self.write(dict.fromkeys(before) | asked_for | {tour.KEY: None})

    def _reset(self) -> None:
        for scope in {self.page.slug, self.scope("shape")}:
            texts = self._scopes[scope]
            self._scopes[scope] = {key: texts[key] for key in texts.keys() & self._work_keys}
        if self.page.uses_cloud and "drawn" in self._scopes[_CLOUD]:
            self.write({"edits": False})


def _tidy(value: float) -> float:
    """Without the rounding dust of a computed grid, which would clutter a link."""
    short = float(f"{value:.6g}")
    return short if abs(short - value) <= 1e-14 * abs(value) else value
