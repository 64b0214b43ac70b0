"""Drives the static site, and reads what a build holds."""

import base64
import json
import re
import zlib
from urllib.parse import urlencode

from tests.browser.driver import Driver

SETTLED = "document.body.dataset.mode && !document.querySelector('[aria-busy=true]')"
# As the browser's Back arrives, which saves a page load for each view.
ARRIVE = f"""async (search) => {{
    history.replaceState(null, "", search);
    delete document.querySelector(".picture").dataset.view;
    dispatchEvent(new PopStateEvent("popstate"));
    do await new Promise(requestAnimationFrame);
    while (!(document.querySelector(".picture").dataset.view && {SETTLED}));
    await new Promise(requestAnimationFrame);
    const shown = [...document.querySelectorAll(".picture:not([hidden]) [data-readout]")];
    const readouts = Object.fromEntries(shown.map((e) => [e.dataset.readout, e.textContent]));
    return document.querySelector(".notice") ? null : readouts;
}}"""


class SiteDriver(Driver):
    def open(self, path):
        lesson, mark, query = path.partition("?")
        self.page.goto(f"{self.url}/{lesson}/index.html{mark}{query}".replace("//index", "/index"))
        return self.settle()

    def settle(self):
        self.painted()
        self.page.wait_for_function(SETTLED)
        return self

    def readouts_at(self, query):
        """None where the site says that it needs the app."""
        return self.page.evaluate(ARRIVE, f"?{urlencode(query)}")

    def control(self, name):
        return self.page.locator(f'.control[data-name="{name}"]')

    @property
    def notice(self):
        return self.page.locator(".notice")

    @property
    def step(self):
        return self.settle().page.locator(".side .mlviz-tour").get_attribute("data-step")


def blob(site, digest):
    packed = (site / "data" / f"{digest}.js").read_text().split('"')[3]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def built_views(site, path):
    """The step, or "" in the lab, and the data of each view of a page."""
    page = (site / path / "index.html").read_text(encoding="utf-8")
    groups = blob(site, json.loads(re.search(r"const mlvizPage = (.*);\n", page)[1])["index"])
    return [(g["stretch"], blob(site, view["files"][0])) for g in groups for view in g["views"]]


def options_of(items):
    for item in items:
        yield from item.get("options", ())
        yield from options_of(item.get("items", ()))
