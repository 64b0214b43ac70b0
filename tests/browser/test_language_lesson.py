import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def text(ui):
    """What can be seen of the first passage."""
    ui.painted()
    return ui.page.locator(".mlviz-sheet").first.inner_text().replace("↵", "")


def test_the_tours_game_takes_the_same_guess_twice_and_keeps_the_score(ui):
    ui.open("language?tour=1")
    for played in range(1, 9):
        with ui.redraw():
            ui.page.get_by_role("radiogroup", name="Your guess").get_by_role("radio").first.click()
        assert ui.number("played") == played
    expect(ui.page.get_by_text("Some blanks were easy")).to_be_visible()
    ui.page.locator(".mlviz-next").click()
    expect(ui.scrubber("How sure you are")).to_be_visible()
    assert text(ui).endswith("their fury:")


def test_type_a_prompt_drag_the_temperature_and_pick_another_candidate(visitor):
    ui = visitor(reduced_motion="reduce").open("language?scene=write")
    box = ui.page.get_by_label("Or type your own prompt")
    with ui.redraw():
        box.fill("<i>My lord, ")
        box.press("Enter")
    expect(ui.page.get_by_text("left out: < >")).to_be_visible()
    assert text(ui)[:-1] == "iMy lord, "

    usual, bars = ui.number("top"), ui.pixels(0)
    ui.seek("Temperature", 2)
    assert ui.number("top") > usual and ui.pixels(0) != bars

    ui.seek("Character", 20)
    before = text(ui)
    with ui.redraw():
        ui.drag(0, (0.5, 6))
    ui.wait_for_key("kept")
    assert text(ui) != before and text(ui)[:30] == before[:30]
    ui.seek("Character", -1)
    ui.page.wait_for_url("**step=200**")
    whole = text(ui)
    ui.page.reload()
    assert text(ui.settle()) == whole
