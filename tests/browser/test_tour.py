"""A student on a tour. The steps are found by what they do, so their words may change."""

from playwright.sync_api import expect

from mlviz import lessons
from mlviz.course.catalogue import PAGES, neighbours
from tests.tours import solutions
from tests.visit import Visit

SLUG = "thresholds"
STEPS = list(lessons.load(SLUG).steps.values())


def arrives_at(ui, step):
    expect(ui.page.locator(".mlviz-tour[aria-busy=false]")).to_have_attribute("data-step", step)
    ui.page.wait_for_function("id => location.search.match(/tour=(\\w+)/)?.[1] === id", arg=step)
    ui.settle()


def test_a_goal_is_ticked_in_the_browser_and_the_words_follow(ui):
    step = next(step for step in STEPS if step.goal and step.stretch != step.id)
    before = STEPS[STEPS.index(step) - 1]
    page = Visit(SLUG, tour=step.id)
    position, axis = next(solutions(page)), page.animation.axes[0]
    ui.open(f"{SLUG}?tour={before.id}")
    ui.page.evaluate("WebSocket.prototype.send = () => {}")  # the server hears nothing more
    ui.button("Next").click()
    expect(ui.page.locator(".mlviz-step h2")).to_have_text(step.title)
    expect(ui.page.locator(".mlviz-step")).to_have_attribute("data-met", "false")
    ui.seek(axis.label, axis.frame(position[axis.key]))
    expect(ui.page.locator(".mlviz-step")).to_have_attribute("data-met", "true")
    live = ui.page.locator("[data-live]:not([data-live=threshold])").first
    assert live.text_content() == page.readouts(**position)[live.get_attribute("data-live")]
    term = ui.page.locator("[data-meaning]").first
    term.click()
    expect(ui.page.get_by_role("note")).to_have_text(term.get_attribute("data-meaning"))


def test_a_goal_is_not_met_while_the_player_moves_to_the_step(ui):
    """Step 2 moves two axes, and its goal holds while the second is still where step 1 left it."""
    ui.open("least_squares?tour=1")
    ui.button("Next").click()
    arrives_at(ui, "2")
    expect(ui.page.locator(".mlviz-step")).to_have_attribute("data-met", "false")


def test_a_prediction_is_judged_once_the_picture_has_played(ui):
    step = next(step for step in STEPS if step.answers and step.play)
    ui.open(f"{SLUG}?tour={step.id}")
    expect(ui.player).to_have_attribute("data-progress", "paused")
    right = [answer.is_right for answer in step.answers].index(True)
    ui.page.locator(".mlviz-answers > button").nth(right).click()
    expect(ui.page.locator(".mlviz-result")).to_contain_text("watch")
    ui.seek("Threshold", -1)
    expect(ui.page.locator(".mlviz-result")).to_contain_text("Right.")


def test_keys_history_the_lab_and_home_all_move_by_steps(ui):
    ui.open(f"{SLUG}?tour=1")
    ui.page.keyboard.press("PageDown")
    arrives_at(ui, "2")
    ui.seek("Threshold", 3)
    ui.wait_for_key("threshold")
    ui.page.go_back()
    arrives_at(ui, "1")
    ui.page.keyboard.press("PageDown")
    arrives_at(ui, "2")
    ui.page.get_by_role("button", name="Open the lab").click()
    expect(ui.page.get_by_role("tab").first).to_be_attached()
    assert ui.settle().query == {}
    expect(ui.page.get_by_test_id("stSidebar")).to_be_visible()
    ui.page.get_by_role("button", name="Take the tour").click()
    arrives_at(ui, "2")
    expect(ui.page.get_by_test_id("stSidebar")).to_be_hidden()
    ui.open("")
    ui.page.get_by_role("button", name="Continue with Thresholds, step 2").click()
    arrives_at(ui, "2")


def test_the_last_question_leads_to_the_next_lesson_while_presenting(ui):
    ui.open(f"{SLUG}?tour={STEPS[-1].id}&present=1")
    ui.page.keyboard.press("PageDown")
    _, after = neighbours(PAGES[SLUG])
    expect(ui.page.get_by_role("heading", level=1)).to_have_text(after.question)
    assert ui.settle().query["present"] == "1"


def test_an_answer_is_still_there_after_a_visit_to_the_lab(ui):
    step = next(step for step in STEPS if step.answers and not step.play)
    ui.open(f"{SLUG}?tour={step.id}")
    answer = ui.page.locator(".mlviz-answers > button").first
    answer.click()
    ui.page.get_by_role("button", name="Open the lab").click()
    ui.page.get_by_role("button", name="Take the tour").click()
    arrives_at(ui, step.id)
    expect(answer).to_have_attribute("aria-pressed", "true")


def test_a_right_answer_does_not_call_the_student_back_from_a_slow_lab(ui):
    steps = lessons.load("smoothness").steps
    ui.open("smoothness?tour=q1")
    right = [answer.is_right for answer in steps["q1"].answers].index(True)
    ui.page.locator(".mlviz-answers > button").nth(right).click()
    ui.page.wait_for_function("localStorage['mlviz-progress']?.includes('2')")
    ui.settle().button("Back").click()
    expect(ui.page.get_by_role("tab").first).to_be_attached(timeout=30_000)
    arrives_at(ui, next(step.id for step in steps.values() if step.is_lab))
    expect(ui.page.get_by_test_id("stSidebar")).to_be_visible()
    expect(ui.page.locator(".st-key-mlviz_instruction")).to_be_hidden()
