"""A lecturer collects views, words them, and presents or downloads the lecture."""

import json

import pytest
from playwright.sync_api import expect

from mlviz import lessons
from mlviz.course.sections import MOST_STEPS
from mlviz.data.assets import APP_ROOT

pytestmark = pytest.mark.slow

ADD = "Add this view to my lecture"
RELEASED = json.loads((APP_ROOT / "tests/released/draft.json").read_text(encoding="utf-8"))


def collect(ui, path):
    menu = ui.open(path).share()
    menu.get_by_role("button", name=ADD).click()
    return menu.get_by_role("status")


def stored(ui, draft):
    ui.page.add_init_script(f"localStorage['mlviz-lecture-1'] ??= {json.dumps(json.dumps(draft))}")
    return ui


def editor(ui):
    expect(ui.open("lecture").button("Add a step of words alone")).to_be_visible()
    return ui


def card(ui, number):
    return ui.page.get_by_role("listitem", name=f"Step {number}", exact=True)


def headings(ui):
    return [box.input_value() for box in ui.page.get_by_label("Heading", exact=True).all()]


def downloaded(ui):
    with ui.page.expect_download() as download:
        ui.button("Download as a file").click()
    return lessons.read_lecture(download.value.path().read_bytes())


def test_views_are_collected_worded_reordered_kept_downloaded_and_presented(ui):
    expect(collect(ui, "gradient_descent?rate=3&step=40")).to_contain_text("step 1 of your lecture")
    loss = ui.text("loss")
    expect(collect(ui, "thresholds?tour=2")).to_contain_text("step 2 of your lecture")
    original = lessons.load("thresholds").steps["2"]

    editor(ui).page.get_by_label("Title").fill("Week 3")
    card(ui, 1).get_by_label("Heading").fill("Downhill")
    card(ui, 1).get_by_label("Words").press_sequentially("The current loss is {loss}.")
    card(ui, 1).get_by_label("Notes").fill("Go slowly.")
    ui.button("Add a step of words alone").click()
    ui.page.keyboard.type("Welcome")
    card(ui, 3).get_by_role("button", name="Move up").click()
    ui.page.keyboard.press("Enter")
    card(ui, 2).get_by_role("button", name="Remove").click()
    assert headings(ui) == ["Welcome", original.title]
    ui.button("Undo").click()
    assert headings(editor(ui)) == ["Welcome", "Downhill", original.title]

    lecture = downloaded(ui)
    welcome, downhill, toured = lecture.steps.values()
    assert (lecture.title, welcome.title, welcome.slug) == ("Week 3", "Welcome", "")
    assert (downhill.words, downhill.notes) == ("The current loss is {loss}.", "Go slowly.")
    assert downhill.query == {"rate": "3", "step": "40"}
    assert (toured.query, toured.show) == (original.query, original.show)

    ui.button("Present my lecture").click()
    expect(ui.page.locator(".mlviz-tour[aria-busy=false]")).to_contain_text("Welcome")
    ui.settle().page.keyboard.press("PageDown")
    expect(ui.page.locator(".mlviz-tour")).to_contain_text(f"The current loss is {loss}.")
    ui.settle().page.get_by_role("button", name="Close").click()
    card(ui, 1).get_by_label("Words").press_sequentially("Back at the desk")
    assert downloaded(ui).steps["1"].words == "Back at the desk"


def test_a_lecture_that_a_release_stored_is_still_there(ui):
    lecture = downloaded(editor(stored(ui, RELEASED)))
    assert lecture.title == RELEASED["title"]
    assert [(s.title, s.words, s.notes, list(s.show)) for s in lecture.steps.values()] == [
        (s["title"], s["words"], s["notes"], s["show"]) for s in RELEASED["steps"]
    ]


def test_words_that_look_like_the_files_own_marks_stay_in_their_step(ui):
    shown = {
        "## Not a step": "<p>## Not a step</p>",
        "# Nor a title": "<p># Nor a title</p>",
        "view: from the hill": "<p>view: from the hill</p>",
        "Notes: three": "<p>Notes: three</p>",
        "hint: <b>x</b>": "<p>hint: &lt;b&gt;x&lt;/b&gt;</p>",
        "a\vb 😀": "<p>a b 😀</p>",
        "```\n## x\nview: y": "<pre><code>## x\nview: y\n</code></pre>",
    }
    steps = [{"id": str(n), "words": text, "notes": f"A\n{text}"} for n, text in enumerate(shown)]
    lecture = downloaded(editor(stored(ui, {"steps": steps})))
    for step, (typed, html) in zip(lecture.steps.values(), shown.items(), strict=True):
        assert step.templates[step.words].page == html
        assert (step.title, step.notes) == (f"Step {step.id}", f"A\n{typed}".replace("\v", " "))


def test_a_fault_is_shown_in_its_step_each_time_and_the_words_stay(ui):
    words = card(editor(stored(ui, RELEASED)), 1).get_by_label("Words")
    words.fill("It misses {fnn} cancers.")
    for _ in range(2):
        ui.settle().button("Present my lecture").click()
        expect(card(ui, 1).get_by_role("alert")).to_contain_text("Did you mean “fn”?")
    expect(ui.page.get_by_text("Did you mean")).to_have_count(1)
    expect(words).to_have_value("It misses {fnn} cancers.")


def test_a_view_from_another_tab_appears_and_a_full_lecture_says_so(ui):
    steps = [{"id": str(n)} for n in range(MOST_STEPS - 1)]
    editor(stored(ui, {"steps": steps}))
    other = type(ui)(ui.page.context.new_page(), ui.url)
    collect(other, "thresholds")
    expect(card(ui, MOST_STEPS)).to_contain_text("Thresholds")
    expect(collect(other, "thresholds")).to_contain_text(f"at most {MOST_STEPS} steps")
    assert len(downloaded(ui).steps) == MOST_STEPS and not other.problems


def test_blocked_storage_is_explained(ui):
    ui.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    expect(collect(ui, "thresholds")).to_contain_text("This browser cannot store your lecture.")


@pytest.mark.parametrize("plan", lessons.shipped_lectures())
def test_home_offers_each_shipped_lecture(ui, plan):
    ui.open("").page.get_by_role("link", name=f"A lecture of {plan.replace('-', ' ')}").click()
    first = lessons.shipped_lectures()[plan].steps["1"]
    expect(ui.page.locator(".mlviz-tour")).to_contain_text(first.title)
