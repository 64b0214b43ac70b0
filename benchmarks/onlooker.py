"""A real browser in a class under load: is what it gets complete, and of its newest settings?"""

import time
from dataclasses import dataclass
from itertools import cycle
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from mlviz import lessons
from mlviz.course.render import render
from mlviz.headless import TIMEOUT_MS, Server, chromium, settle

_SLUGS = ("point_clouds", "least_squares", "softmax", "clustering")
_CHANGES, _PAUSE_SECONDS = 3, 3


@dataclass(frozen=True)
class Sight:
    slug: str
    query: dict[str, str]
    scene: str | None
    is_whole: bool

    def is_right(self) -> bool:
        animation = render(lessons.load(self.slug), self.query).animation
        return self.is_whole and bool(animation and animation.parcels[0].digest == self.scene)


def look_on(server: Server, until: float) -> list[Sight]:
    sights = []
    with chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        player = page.locator(".mlviz-player")
        slider = page.get_by_test_id("stSidebar").get_by_role("slider", disabled=False).first
        for slug in cycle(_SLUGS):
            if time.monotonic() > until:
                break
            page.goto(f"{server.url}/{slug}?seed=999")
            for change in range(_CHANGES):
                settle(page)
                before = page.url
                slider.press("ArrowRight" if change % 2 else "ArrowLeft")
                expect(page).not_to_have_url(before, timeout=TIMEOUT_MS)
                time.sleep(_PAUSE_SECONDS)
                settle(page)
                parts = player.locator("canvas"), page.get_by_role("tab"), slider
                is_whole = all(part.count() for part in parts)
                query = dict(parse_qsl(urlsplit(page.url).query))
                sights.append(Sight(slug, query, player.get_attribute("data-scene"), is_whole))
    return sights
