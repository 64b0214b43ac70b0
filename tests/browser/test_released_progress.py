from playwright.sync_api import expect

from mlviz.course.catalogue import LESSONS
from mlviz.data.assets import APP_ROOT


def test_progress_that_a_release_stored_still_counts(ui):
    stored = (APP_ROOT / "tests/released/progress.json").read_text().strip()
    ui.page.add_init_script(f"localStorage['mlviz-progress'] ??= {stored!r}")
    ui.open("")
    expect(ui.page.get_by_text(f"3 of {len(LESSONS)} lessons opened, 1 done")).to_be_visible()


def test_a_stored_place_on_a_tour_is_offered_again(ui):
    stored = (APP_ROOT / "tests/released/place.json").read_text().strip()
    ui.page.add_init_script(f"localStorage['mlviz-place'] ??= {stored!r}")
    ui.open("")
    expect(ui.page.get_by_role("button", name="Continue with Thresholds, step 3")).to_be_visible()
