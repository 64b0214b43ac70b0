import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def commit(ui):
    with ui.redraw():
        ui.player.get_by_text("Commit to").click()


def test_the_test_error_shows_only_for_a_model_that_was_committed_to(visitor):
    ui = visitor().open("generalization")
    ui.seek("Complexity", 5)
    assert ui.text("test_error") == "hidden"
    commit(ui)
    error = ui.number("test_error")
    assert 0 < error < 0.1
    friend = visitor().open(ui.page.evaluate("location.href").removeprefix(f"{ui.url}/"))
    assert friend.number("test_error") == error

    ui.seek("Complexity", -1)
    assert ui.text("test_error") == "hidden"
    commit(ui)
    assert ui.number("test_error") > error and "tested 2 models" in ui.text("peeked")
    with ui.redraw():
        ui.page.get_by_test_id("stSidebar").get_by_text("Decision tree").click()
    assert ui.text("test_error") == "hidden"


def test_the_cuts_of_the_split_are_dragged_and_other_scenes_follow(ui):
    ui.open("generalization?scene=split")
    ui.drag(0, (0.8, 0.5), (0.7, 0.5))
    ui.drag(0, (0.6, 0.5), (0.45, 0.5))
    counts = [ui.number(f"{part}_points") for part in ("training", "validation", "test")]
    assert counts == [450, 250, 300]
    ui.wait_for_key("validation")
    with ui.redraw():
        ui.page.get_by_text("Overfitting", exact=True).click()
    expect(ui.player).to_contain_text("on 250 points")


def test_folds_play_round_by_round(ui):
    ui.open("generalization?scene=folds")
    scores, pictures = [], set()
    for frame in range(5):
        ui.seek("Round", frame)
        scores.append(ui.number("accuracy"))
        pictures.add(ui.pixels(0))
    assert len(pictures) == 5 and abs(sum(scores) / 5 - ui.number("mean")) < 1e-3


def test_a_click_opens_a_model_and_a_button_takes_it_to_the_thresholds_page(ui):
    ui.open("classifiers")
    in_gallery = ui.text("tree")
    with ui.redraw():
        ui.drag(4, (0, 0))
    assert ui.query["model"] == "tree" and ui.text("accuracy") == in_gallery
    ui.seek("Depth", 0)
    assert ui.text("leaves") == "2"
    accuracy = ui.text("accuracy")
    ui.wait_for_key("depth")
    ui.page.get_by_role("button", name="Choose its threshold").click()
    expect(ui.readout("recall")).to_be_visible()
    assert ui.settle().text("accuracy") == accuracy


def test_the_neighbours_of_a_clicked_point_vote(ui):
    ui.open("classifiers?scene=model&model=neighbours")
    for place, votes, verdict in (
        ((-3, 2.5), "15 ● to 0 ▲", "Class 0"),
        ((3, -2.5), "0 ● to 15 ▲", "Class 1"),
    ):
        with ui.redraw():
            ui.drag(0, place)
        assert (ui.text("votes"), ui.text("verdict")) == (votes, verdict)


def test_the_tour_tests_the_model_that_its_step_has_moved_to(ui):
    ui.open("generalization?tour=4")
    ui.page.locator(".mlviz-next").click()
    expect(ui.player).to_contain_text("Commit to degree 3")
    commit(ui)
    expect(ui.page.locator(".mlviz-step")).to_have_attribute("data-met", "true")
    assert ui.number("test_error") > ui.number("validation_error")
