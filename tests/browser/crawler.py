"""Walks through a lesson by its visible controls, and notes what is wrong with each view."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

from mlviz.data.assets import APP_ROOT
from mlviz.headless import SETTLED

INSPECTION = Path(__file__).with_name("inspection.js")
AXE = APP_ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () =>
    (await axe.run(".mlviz-player, .mlviz-tour", { resultTypes: ["violations"] }))
    .violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `axe: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
ANSWERED = f"""before => inspection.answered(before)
    && (document.querySelector("[data-testid=stException]") || ({SETTLED})())"""
SCENES = ".st-key-mlviz_scenes button"
EXPERIMENT = "Predict, then look"
# On a deep link Streamlit first asks whether the lesson's path is the app's root, and gets a 404.
ROOT_PROBE = re.compile(r"//[^/]+/\w+/_stcore/(health|host-config)$")


class Crawler:
    """`faults` maps each fault to the first view that showed it."""

    def __init__(self, ui, device, must_fit):
        self.ui, self.page, self.device, self.must_fit = ui, ui.page, device, must_fit
        self.faults = {}
        self.view = ""
        self.page.add_init_script(path=INSPECTION)
        self.page.on("console", self._hear)

    def crawl(self, slug):
        self._open(slug)
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        scenes = [f"{slug} {label}" for label in self.page.locator(SCENES).all_inner_texts()]
        scenes = list(enumerate(scenes or [slug]))
        self._look_at_tabs(slug)
        for index, self.view in scenes:
            self._choose_scene(index)
            self._look_at_picture(must_move=self.must_fit)
            self._note(self.page.evaluate(SERIOUS))
        with self._presenting():
            for index, scene in reversed(scenes):
                self.view = f"{scene}, presented"
                self._choose_scene(index)
                self._look_at_picture()
        # Experiments come last, since they change the settings that the scenes open with.
        self._look_at_experiments(slug)
        self._note(self.ui.problems)
        return self.faults

    def take_tour(self, slug):
        """Looks at each step as it opens, once it is answered, and in Present mode."""
        self._open(f"{slug}?tour=1")
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        while True:
            self.view = f"{slug} step {self._tour.get_attribute('data-step')}"
            self._look()
            self._answer()
            self._look_at_picture()
            self._note(self.page.evaluate(SERIOUS))
            if self._onward.inner_text() == "Next lesson":
                break
            self._step(self._onward)
        if self.must_fit:
            self._present_tour_backwards(slug)
        self._note(self.ui.problems)
        return self.faults

    @property
    def _tour(self):
        return self.page.locator(".mlviz-tour")

    @property
    def _onward(self):
        return self._tour.locator(".mlviz-next")

    def _step(self, button):
        before = self._tour.get_attribute("data-step")
        self._press(button)
        self.page.locator(f'.mlviz-tour[aria-busy=false]:not([data-step="{before}"])').wait_for()
        self._wait_for_answer()

    def _answer(self):
        """Gives an answer, and takes the picture to its end, where a prediction is judged."""
        self.view += ", tried"
        answers = self._tour.locator(".mlviz-answers > button")
        if answers.count():
            answers.first.click()
            for scrubber in self.ui.player.locator("input[type=range]:visible").all():
                if self._tour.get_by_text("Now watch the picture").count():
                    scrubber.fill(scrubber.get_attribute("max"))
                    self.ui.painted()

    def _present_tour_backwards(self, slug):
        back = self._tour.locator("nav > button:enabled", has_text="Back")
        with self._presenting():
            while back.count():
                self._step(back)
                self.view = f"{slug} step {self._tour.get_attribute('data-step')}, presented"
                self._look()

    def read(self, path):
        """For a page of text alone."""
        self._open(path)
        self._look()
        self._note(self.ui.problems)
        return self.faults

    def _open(self, path):
        self.view = path or "home"
        self.page.goto(f"{self.ui.url}/{path}")
        self._wait_for_answer()

    def _wait_for_answer(self, messages_before=0):
        self.page.wait_for_function(ANSWERED, arg=messages_before, polling=40)
        assert self.page.get_by_test_id("stException").all_inner_texts() == [], self.view

    def _look_at_tabs(self, slug):
        """Ends on the maths, which is then read anew along with each scene."""
        _, maths, *others = self.page.get_by_role("tab").all()
        for tab in [*others, maths]:
            self.view = f"{slug}, {tab.inner_text()}"
            self._press(tab, then=self.page.locator("[role=tabpanel] p:visible").first)
            self._look()

    def _choose_scene(self, index):
        buttons = self.page.locator(SCENES)
        if buttons.count() and buttons.nth(index).get_attribute("aria-checked") != "true":
            with self.ui.redraw():
                self._press(buttons.nth(index))

    def _look_at_experiments(self, slug):
        buttons = self._button(EXPERIMENT)
        self._press(self.page.get_by_role("tab").first, then=buttons.first)
        for number, button in enumerate(buttons.all(), start=1):
            self.view = f"{slug} experiment {number}"
            self._press(button)
            self._look_at_picture()
            self.view += ", presented"
            with self._presenting():
                self._look_at_picture()

    @contextmanager
    def _presenting(self):
        self._press(self._button("Present"), then=self._button("Exit"))
        yield
        self._press(self._button("Exit"), then=self._button("Present"))

    def _button(self, label):
        return self.page.locator(f'button:has(p:text-is("{label}")):visible')

    def _press(self, control, then=None):
        """Waits for the server's answer, and for the element `then` if one is given."""
        before = self.page.evaluate("inspection.messages()")
        control.click()
        if then:
            then.wait_for()
        self.page.mouse.move(0, 0)  # or a tooltip would cover the page
        self._wait_for_answer(before)

    def _look(self):
        faults = self._faults_now()
        if set(faults) - set(self.faults):
            # Only what lasts is a fault: the page may have been between two layouts.
            self.page.wait_for_timeout(300)
            self._wait_for_answer()
            self._note(self._faults_now())
        if folder := os.environ.get("MLVIZ_SCREENSHOTS"):
            name = re.sub(r"\W+", "-", f"{self.view} {self.device}")
            self.page.screenshot(path=Path(folder) / f"{name}.png")

    def _faults_now(self):
        self.ui.painted()
        return self.page.evaluate("fit => inspection.faults(fit)", self.must_fit)

    def _look_at_picture(self, must_move=False):
        self._look()
        if not self.ui.player.count():
            self._note(["no picture"])
        call = "options => inspection.faultsAtTheEnds(...options)"
        self._note(self.page.evaluate(call, [self.must_fit, must_move]), ", at a scrubber's end")

    def _hear(self, message):
        if message.type == "error" and not ROOT_PROBE.search(message.location["url"]):
            self._note([f"console error: {message.text} {message.location['url']}"])

    def _note(self, faults, when=""):
        for fault in faults:
            self.faults.setdefault(fault, self.view + when)
