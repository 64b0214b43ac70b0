"""Experiments and formulas, as they stand on the screen."""

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
WATCH_OUTCOME = """() => {
    const look = () => {
        const outcome = document.querySelector(".st-key-mlviz_outcome p");
        const { value, max } = document.querySelector(".mlviz-player input[type=range]");
        if (outcome?.checkVisibility({ visibilityProperty: true })) window.wasAtEnd = value === max;
        else requestAnimationFrame(look);
    };
    look();
}"""


def start_experiment(ui, number):
    with ui.redraw():
        ui.page.get_by_role("button", name="Predict, then look").nth(number).click()
    return ui.page.locator(".st-key-mlviz_outcome")


def test_an_experiment_plays_and_then_gives_its_outcome_above_the_picture(ui):
    ui.open("gradient_descent").page.evaluate(WATCH_OUTCOME)
    outcome = start_experiment(ui, 1)
    expect(outcome).to_be_visible()
    ui.painted()
    assert ui.page.evaluate("wasAtEnd")
    question = ui.page.locator(".st-key-mlviz_experiment p").first
    expect(question).to_contain_text("?")
    for part in (question, outcome, ui.player):
        expect(part).to_be_in_viewport(ratio=0.99)
    box = outcome.bounding_box()
    assert box["y"] + box["height"] <= ui.player.bounding_box()["y"]


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_where_motion_is_unwelcome_the_outcome_waits_for_the_slider(visitor, screen):
    ui = visitor(reduced_motion="reduce", **screen).open("gradient_descent")
    for number in (1, 2):
        outcome = start_experiment(ui, number)
        expect(ui.page.get_by_text("To see the answer")).to_be_in_viewport()
        assert ui.text("step") == "0" and ui.button("Play").is_visible()
        expect(outcome).to_be_hidden()
        ui.seek("Step", -1)
        expect(outcome).to_be_visible()
        expect(outcome).to_be_in_viewport(ratio=0.99)


def test_a_wide_formula_scrolls_on_a_phone(visitor):
    ui = visitor(**PHONE).open("learning")
    ui.page.get_by_role("tab", name="The maths").click()
    formulas = ui.page.locator(".st-key-mlviz_notes .katex-display")
    expect(formulas.first).to_be_visible()
    ui.settle().page.evaluate("document.fonts.ready")
    scrolled = formulas.evaluate_all(
        """formulas => formulas.map((formula) => {
            formula.scrollLeft = formula.scrollWidth;
            const parts = [...formula.querySelectorAll(".katex-html > *")];
            const right = Math.max(...parts.map((part) => part.getBoundingClientRect().right));
            return { by: formula.scrollLeft, right };
        })"""
    )
    assert any(formula["by"] > 0 for formula in scrolled)
    assert all(0 < formula["right"] <= 390 for formula in scrolled)
