"""Drives the app as a student would."""

import json
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from mlviz.headless import TIMEOUT_MS, settle
from tests.readouts import as_number

expect.set_options(timeout=TIMEOUT_MS)


class Driver:
    """A script error or a request to another host fails the test that it happens in."""

    def __init__(self, page, url):
        self.page, self.url, self.problems = page, url, []
        self.window = page
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))
        page.on("request", self._check_request)

    def _check_request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.problems.append(f"request to {request.url}")

    def open(self, path):
        self.page.goto(f"{self.url}/{path}")
        return self.settle()

    def open_framed(self, path):
        """Opens a page that holds the app in an iframe. From then on, `page` is that frame."""
        self.window.goto(f"{self.url}/{path}")
        self.page = self.window.wait_for_selector("iframe").content_frame()
        return self.settle()

    def share(self):
        """Opens Share, and gives the menu as soon as it shows a link."""
        self.page.get_by_role("button", name="Share").click()
        menu = self.page.get_by_test_id("stPopoverBody")
        expect(menu.locator("code")).to_be_visible()
        return menu

    def leave_tour(self):
        """Waits for a tour's first step, and goes from there to the lab."""
        expect(self.page.locator(".mlviz-tour[aria-busy=false]")).to_have_attribute(
            "data-step", "1"
        )
        self.settle().page.get_by_role("button", name="Open the lab").click()
        expect(self.page.get_by_role("tab").first).to_be_attached()
        return self.settle()

    def settle(self):
        settle(self.page)
        assert self.page.get_by_test_id("stException").all_inner_texts() == []
        return self

    @property
    def player(self):
        return self.page.locator(".mlviz-player").first

    @contextmanager
    def redraw(self):
        """Waits, after the block, for the server's answer to be drawn."""
        before = self.player.get_attribute("data-scene")
        yield
        expect(self.player).not_to_have_attribute("data-scene", before)
        self.settle()

    def readout(self, name):
        return self.page.locator(f'[data-readout="{name}"]').first

    def text(self, name):
        self.painted()
        return self.readout(name).inner_text()

    def number(self, name):
        return as_number(self.text(name))

    def painted(self):
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def scrubber(self, label):
        return self.page.locator(f'.mlviz-player input[type=range][aria-label="{label}"]').first

    def seek(self, label, frame):
        """Moves a scrubber to a frame; negative frames count from the end."""
        frames = int(self.scrubber(label).get_attribute("max")) + 1
        self.scrubber(label).fill(str(frame % frames))
        self.painted()

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def wait_for_key(self, key):
        self.page.wait_for_function("key => new URLSearchParams(location.search).has(key)", arg=key)

    def canvas(self, panel):
        """The canvas of the page's nth plot."""
        return self.page.locator(".mlviz-stage > canvas").nth(panel)

    def place(self, panel, x, y):
        """The screen position of a data point on linear axes."""
        canvas = self.canvas(panel)
        canvas.scroll_into_view_if_needed()
        view, box = json.loads(canvas.get_attribute("data-view")), canvas.bounding_box()
        return screen_position(view, box, x, y)

    def drag(self, panel, *points, release=True):
        """Presses at the first data point and moves through the rest; one point is a click."""
        first, *rest = [self.place(panel, *point) for point in points]
        self.window.mouse.move(*first)
        self.window.mouse.down()
        for place in rest:
            self.window.mouse.move(*place, steps=3)
        if release:
            self.window.mouse.up()
        self.painted()

    def pixels(self, panel):
        self.painted()
        return self.canvas(panel).evaluate("canvas => canvas.toDataURL()")


def screen_position(view, box, x, y):
    """Where a data point is, given its canvas's `data-view` and bounding box."""
    (x0, x1), (y0, y1) = view["ranges"]
    return (
        box["x"] + view["left"] + view["width"] * (x - x0) / (x1 - x0),
        box["y"] + view["top"] + view["height"] * (y1 - y) / (y1 - y0),
    )
