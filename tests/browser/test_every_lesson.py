"""Every scene fits the screen, moves, and is accessible."""

import pytest
from playwright.sync_api import expect

from mlviz.data._assets import APP_ROOT
from mlviz.ui.lessons import LESSONS

AXE = APP_ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run(".mlviz-player")).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
SPILLS = """() => [...document.querySelectorAll(".mlviz-stat, .mlviz-column, .mlviz-axis")]
    .filter((e) => e.scrollWidth > e.clientWidth + 2 || e.scrollHeight > e.clientHeight + 4)
    .map((e) => `${e.className}: ${e.innerText.slice(0, 60)}`)"""
PICTURE = """root => root.querySelector(".mlviz-column").innerText
    + [...root.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL())"""

each_lesson = pytest.mark.parametrize("slug", [lesson.slug for lesson in LESSONS])


def each_scene(ui, slug):
    ui.open(slug)
    yield slug
    for button in ui.page.locator(".st-key-mlviz_scenes button").all()[1:]:
        with ui.redraw():
            button.click()
        yield f"{slug}: {button.inner_text()}"


@each_lesson
def test_every_scene_fits_a_projector_moves_and_stacks_on_a_phone(ui, slug):
    for scene in each_scene(ui, slug):
        expect(ui.player, scene).to_be_in_viewport(ratio=0.99, timeout=10_000)
        assert ui.page.evaluate(SPILLS) == [], scene
        for scrubber in ui.player.locator("input[type=range]").all():
            pictures = set()
            for frame in ("0", scrubber.get_attribute("max")):
                scrubber.fill(frame)
                ui.painted()
                pictures.add(ui.player.evaluate(PICTURE))
            assert len(pictures) == 2, scene
    ui.page.set_viewport_size({"width": 390, "height": 844})
    ui.open(slug)
    assert ui.player.evaluate("root => root.scrollWidth") <= 390
    assert ui.page.evaluate(SPILLS) == []


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run npm ci")
@each_lesson
def test_axe_finds_nothing_serious_in_either_theme(visitor, slug):
    dark = visitor(color_scheme="dark")
    for scene in each_scene(dark, slug):
        dark.page.evaluate(AXE.read_text())
        assert dark.page.evaluate(SERIOUS) == [], scene
    light = visitor().open(slug)
    light.page.evaluate(AXE.read_text())
    assert light.page.evaluate(SERIOUS) == []
