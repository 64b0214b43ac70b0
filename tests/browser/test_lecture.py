"""A lecturer with a clicker and a second screen."""

import json
import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlviz import lessons
from mlviz.course import script
from mlviz.data.assets import APP_ROOT
from mlviz.drawing import bundle, lectern
from mlviz.headless import serve
from tests.browser.line import Line
from tests.browser.test_recovery import SESSION_SECONDS, loads, offline
from tests.browser.test_tour import arrives_at

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[1] / "released" / "lecture.md"


def upload(ui, content):
    file = {"name": "talk.md", "mimeType": "text/markdown", "buffer": content}
    ui.page.locator("input[type=file]").set_input_files(file)


def open_notes(ui):
    with ui.page.expect_popup() as opening:
        ui.button("Notes").click()
    opening.value.on("pageerror", lambda error: ui.problems.append(str(error)))
    return opening.value


def test_a_clicker_goes_through_a_lecture_on_the_full_screen_with_no_reload(ui):
    lecture = lessons.lecture_in(SAMPLE)
    upload(ui.open("lecture"), SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    arrives_at(ui, "1")
    reloads = loads(ui)
    ui.page.get_by_role("button", name="Present").click()
    expect(ui.button("Exit")).to_be_visible()
    for key, steps in [("PageDown", "23455"), ("PageUp", "43211")]:
        for step in steps:
            ui.page.keyboard.press(key)
            arrives_at(ui, step)
            expect(ui.page.locator(".mlviz-step h2")).to_have_text(lecture.steps[step].title)
            expect(ui.player).to_be_visible(visible=bool(lecture.steps[step].slug))
    assert ui.page.evaluate("document.fullscreenElement !== null") and not reloads
    assert "two minutes" not in ui.page.locator("body").inner_text()

    for _ in range(3):
        ui.page.keyboard.press("PageDown", delay=60)
    arrives_at(ui, "4")
    assert ui.text("loss") == lecture.view("4").readouts()["loss"]
    link = ui.share().locator("code").inner_text()
    assert link.startswith(f"{ui.url}/gradient_descent?") and "rate=30" in link
    assert "tour" not in link and ui.page.evaluate("localStorage['mlviz-place']") is None


def test_the_speakers_window_follows_leads_and_outlives_a_reload(ui):
    upload(ui.open("lecture"), SAMPLE.read_bytes())
    arrives_at(ui, "1")
    notes = open_notes(ui)
    expect(notes.get_by_role("main")).to_contain_text("Keep this to two minutes.")
    expect(notes.get_by_role("timer")).not_to_have_text("00:00")
    notes.get_by_role("button", name="Pause", exact=True).click()
    time = notes.get_by_role("timer").inner_text()

    notes.keyboard.press("PageDown")
    arrives_at(ui, "2")
    ui.seek("Threshold", 0)
    expect(notes.get_by_role("main")).to_contain_text("The recall is now 100.0%.")
    notes.get_by_role("combobox").select_option("4")
    arrives_at(ui, "4")

    ui.page.reload()
    arrives_at(ui, "4")
    ui.page.keyboard.press("PageDown")
    arrives_at(ui, "5")
    expect(notes.get_by_text("This is the last step.")).to_be_visible()
    expect(notes.get_by_role("timer")).to_have_text(time)
    ui.page.go_back()
    arrives_at(ui, "4")
    notes.get_by_role("button", name="leap up and down").click()
    expect(ui.page.locator(".mlviz-result")).to_contain_text("Right.")
    ui.page.get_by_role("button", name="Close").click()
    expect(notes.get_by_text("The lecture is not open.")).to_be_visible()


def test_html_stays_text_and_nobody_else_gets_the_lecture(ui, visitor):
    tags = "<script>document.title = 'ran'</script> <img src=x.png> ![a](x.png) $\\href{x}{y}$"
    upload(ui.open("lecture"), f"# {tags}\n## {tags}\n{tags}\n\nnotes: {tags}".encode())
    arrives_at(ui, "1")
    notes = open_notes(ui)
    parts = [ui.page.locator(name) for name in ("h1", ".mlviz-step h2", ".mlviz-words")]
    for part in [*parts, notes.locator("h1"), notes.locator("main > div")]:
        expect(part).to_contain_text("<img src=x.png>")
        expect(part.locator("script, img, a, [href]")).to_have_count(0)
    other = visitor().open("lecture?plan=upload&tour=1")
    expect(other.page.get_by_text("Upload it again.")).to_be_visible()


def test_a_few_words_stand_above_a_whole_lab_and_many_shrink_to_fit(ui):
    many = "Some words that go on. " * 45
    upload(ui.open("lecture"), f"## Few\nview: /thresholds\nWords.\n## Many\n{many}".encode())
    arrives_at(ui, "1")
    assert ui.player.bounding_box()["width"] > 1300
    ui.page.keyboard.press("PageDown")
    arrives_at(ui, "2")
    ui.painted()
    words = ui.page.locator(".mlviz-words").bounding_box()
    assert words["y"] + words["height"] <= 768
    assert words["x"] + words["width"] < ui.player.bounding_box()["x"]


def test_the_command_opens_its_file_and_an_upload_outlives_the_session(visitor, tmp_path):
    command = [sys.executable, "-m", "mlviz", "lecture", str(SAMPLE)]
    environment = {
        "PYTHONPATH": str(APP_ROOT),
        "MLVIZ_LIVE_UMAP": "0",
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS),
    }
    with (
        serve(command=command, folder=tmp_path, environment=environment) as server,
        closing(Line(server.url)) as line,
    ):
        ui = visitor(line.url).open("")
        arrives_at(ui, "1")
        expect(ui.page.get_by_role("heading", level=1)).to_have_text("Lines and their mistakes")
        ui.page.get_by_role("button", name="Close").click()
        upload(ui, b"# Mine\n## One\n## Two\nview: /thresholds\n## Three\nview: none")
        expect(ui.page.get_by_role("heading", level=1)).to_have_text("Mine")
        arrives_at(ui, "1")
        reloads = loads(ui)
        with offline(ui, line):
            ui.page.keyboard.press("PageDown")
        arrives_at(ui, "2")
        expect(ui.player).to_be_visible()
        ui.page.keyboard.press("PageDown")
        arrives_at(ui, "3")
        assert not reloads
        ui.page.goto("about:blank")


def test_the_speakers_window_needs_no_server(visitor, tmp_path):
    lecture = lessons.read_lecture(b"## One\nnotes: First.\n## Two\nnotes: Second.")
    steps = json.dumps(script.script(lecture.view("1"))["steps"])
    (tmp_path / "index.html").write_text(
        f"""<!doctype html><meta charset=utf-8><body>
        <script type=module>
        const {{ Tour }} = {bundle.linked(bundle.PLAYER / "tour.js")};
        const tour = new Tour({{ player: () => null, report() {{}}, opened() {{}} }}, new Map());
        document.body.append(tour.root);
        tour.show({steps}, "1");
        </script><script type=module>{lectern.script()}</script>""",
        encoding="utf-8",
    )
    ui = visitor(tmp_path.as_uri())
    ui.page.goto(f"{ui.url}/index.html")
    notes = open_notes(ui)
    expect(notes.get_by_role("main")).to_contain_text("First.")
    notes.keyboard.press("PageDown")
    expect(ui.page.get_by_role("heading")).to_have_text("Two")
    expect(notes.get_by_role("main")).to_contain_text("Second.")
    ui.page.reload()
    ui.button("Notes").click()
    ui.page.wait_for_timeout(1000)
    expect(ui.page.context.pages[-1].get_by_role("main")).to_contain_text("First.")
