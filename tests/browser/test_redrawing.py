"""A changed setting runs only part of the page, and a full server says so and queues."""

import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from mlviz.data.assets import APP_ROOT
from mlviz.headless import serve
from mlviz.ui.looking import BUSY
from tests.own_tables import awkward, csv


def shown(ui):
    parts = (ui.page.get_by_test_id(part) for part in ("stSidebarUserContent", "stMain"))
    return ui.player.get_attribute("data-scene"), *(part.inner_text() for part in parts)


def type_seed(ui, seed):
    box = ui.page.get_by_role("spinbutton", name="Seed")
    if not box.is_visible():
        ui.page.get_by_text("More settings").click()
    box.fill(str(seed))
    box.press("Enter")


def listen(ui):
    heard = []
    ui.page.on("websocket", lambda line: line.on("framereceived", lambda sent: heard.append(sent)))
    return heard


def test_a_changed_number_sends_the_picture_and_none_of_the_page_around_it(ui):
    heard = listen(ui)
    ui.open("point_clouds")
    around = (b"Predict, then look", b"Next: ", b"Seed")
    assert all(words in b"".join(heard) for words in around)
    heard.clear()
    with ui.redraw():
        type_seed(ui, 7)
    assert not any(words in b"".join(heard) for words in around)
    assert ui.query["seed"] == "7"
    expect(ui.button("Predict, then look")).to_be_visible()


@pytest.mark.slow
def test_a_stroke_leaves_the_page_around_the_picture_alone(ui, visitor):
    heard = listen(ui)
    ui.open("segmentation")
    for row in (20, 40):
        heard.clear()
        with ui.redraw():
            ui.drag(0, (20, row), (60, row))
    assert b"Next: " not in b"".join(heard)
    ui.wait_for_key("strokes_astronaut")
    assert shown(ui) == shown(visitor().open(f"segmentation?{urlencode(ui.query)}"))


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["gradient_descent", "least_squares", "neural_network", "convnet"])
def test_after_many_changes_the_page_is_the_one_that_its_link_opens(visitor, slug):
    ui = visitor(reduced_motion="reduce").open(slug)
    sidebar = ui.page.get_by_test_id("stSidebar")
    menus, sliders = (sidebar.get_by_role(role, disabled=False) for role in ("combobox", "slider"))
    if menus.count():
        menus.first.click()
        with ui.redraw():
            ui.page.get_by_role("option", selected=False).first.click()
    for index in range(sliders.count()):
        before = ui.page.url
        slider = sliders.nth(index)
        is_at_end = slider.evaluate("(input) => input.value === input.max")
        slider.press("ArrowLeft" if is_at_end else "ArrowRight")
        expect(ui.page).not_to_have_url(before)
        ui.settle()
    assert ui.query
    assert shown(ui) == shown(
        visitor(reduced_motion="reduce").open(f"{slug}?{urlencode(ui.query)}")
    )


@pytest.fixture
def busy(tmp_path):
    script = Path(shutil.copy(Path(__file__).with_name("busy_app.py"), tmp_path))
    (tmp_path / "pages").symlink_to(APP_ROOT / "pages")  # links are relative to the script
    with serve(script=script, environment={"MLVIZ_WATCH": str(tmp_path)}) as server:
        yield server


@pytest.mark.slow
def test_a_full_server_says_so_keeps_the_picture_and_draws_only_the_newest_change(
    visitor, busy, tmp_path
):
    ui = visitor(busy.url).open("point_clouds?seed=1")
    scene, place = ui.player.get_attribute("data-scene"), ui.player.bounding_box()
    (tmp_path / "full").touch()
    for seed in (2, 3, 4):
        type_seed(ui, seed)
        expect(ui.page.get_by_text(BUSY)).to_be_in_viewport()
    expect(ui.canvas(0)).to_be_in_viewport()
    assert (ui.player.get_attribute("data-scene"), ui.player.bounding_box()) == (scene, place)
    with ui.redraw():
        (tmp_path / "full").unlink()
    expect(ui.page.get_by_text(BUSY)).to_be_hidden()
    assert ui.query["seed"] == "4"
    assert set((tmp_path / "rendered").read_text().split()) == {"1", "4"}


@pytest.mark.slow
def test_a_full_server_says_so_in_a_tour_too(visitor, busy, tmp_path):
    ui = visitor(busy.url).open("point_clouds?tour=1")
    (tmp_path / "full").touch()
    ui.page.keyboard.press("PageDown")
    expect(ui.page.get_by_text(BUSY)).to_be_in_viewport()
    (tmp_path / "full").unlink()
    expect(ui.page.get_by_text(BUSY)).to_be_hidden()


def bring(ui, name, rows=120, content=None):
    file = {"name": name, "mimeType": "text/csv", "buffer": content or csv(awkward(rows))}
    ui.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)


@pytest.mark.slow
def test_uploads_show_their_places_in_the_queue_and_hold_up_no_setting(visitor, busy, tmp_path):
    first, second = (visitor(busy.url).open("your_data") for _ in range(2))
    (tmp_path / "queue").touch()
    for ui, place in ((first, "next"), (second, "number 2")):
        before = ui.canvas(0).bounding_box()
        bring(ui, f"{place}.csv")
        expect(ui.page.get_by_text(f"you are {place} in the queue")).to_be_in_viewport()
        assert ui.canvas(0).bounding_box() == before
    classmate = visitor(busy.url).open("point_clouds")
    with classmate.redraw():
        type_seed(classmate, 5)
    (tmp_path / "queue").unlink()
    for ui, place in ((first, "next"), (second, "number 2")):
        expect(ui.page.get_by_text(f"{place}.csv: 120 rows")).to_be_visible()
        expect(ui.page.get_by_text("in the queue")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("rows", [200, 9000], ids=["when it is read", "as it arrives"])
def test_a_table_that_does_not_fit_is_refused_and_the_one_before_stays(
    visitor, busy, tmp_path, rows
):
    ui, _classmate = (visitor(busy.url).open("your_data") for _ in range(2))
    with ui.redraw():
        bring(ui, "first.csv")
    (tmp_path / "memory").touch()
    bring(ui, "second.csv", rows)
    expect(ui.page.get_by_text("second.csv: The server does not have enough")).to_be_in_viewport()
    expect(ui.page.get_by_text("first.csv: 120 rows")).to_be_visible()
    (tmp_path / "memory").unlink()
    bring(ui, "second.csv", rows)
    expect(ui.page.get_by_text(f"second.csv: {rows:,} rows")).to_be_visible()


@pytest.mark.slow
def test_a_large_file_that_waits_in_the_browser_shows_its_place(visitor, busy, tmp_path):
    first, second, third = (visitor(busy.url).open("your_data") for _ in range(3))
    (tmp_path / "queue").touch()
    bring(first, "small.csv")
    expect(first.page.get_by_text("you are next in the queue")).to_be_visible()
    large = b"x,kind,remark\n" + b"".join(b"%d,%d,%2200d\n" % (i, i % 2, 0) for i in range(2000))
    for ui, place in ((second, 2), (third, 3)):
        bring(ui, "large.csv", content=large)
        sidebar = ui.page.get_by_test_id("stSidebar")
        expect(sidebar.get_by_text(f"you are number {place} in the queue")).to_be_in_viewport()
    (tmp_path / "queue").unlink()
    for ui in (second, third):
        expect(ui.page.get_by_text("large.csv: 2,000 rows")).to_be_visible()
        expect(ui.page.get_by_text("in the queue")).to_be_hidden()
