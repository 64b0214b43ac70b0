"""Share gives the view on the screen, and fits a projector."""

from urllib.parse import parse_qsl, urlsplit

import segno
from playwright.sync_api import expect

from mlviz.course.links import as_text

# Both in one task, so that no report of the new position can leave before the click.
SEEK_AND_SHARE = """(scrubber, frame) => {
    scrubber.value = frame;
    for (const kind of ["input", "change"]) scrubber.dispatchEvent(new Event(kind));
    document.querySelector(".st-key-mlviz_share button").click();
}"""
WATCH_LINKS = """() => {
    window.linksSeen = new Set();
    const look = () => {
        const link = document.querySelector(".mlviz-link code");
        if (link?.checkVisibility()) linksSeen.add(link.textContent);
        requestAnimationFrame(look);
    };
    look();
}"""


def shared_link(menu):
    link = menu.locator("code").inner_text()
    code = segno.make_qr(link).png_data_uri(scale=8, border=3)
    assert menu.get_by_alt_text("QR code").get_attribute("src") == code
    return link


def saved_file(ui, menu, visitor, folder):
    with ui.page.expect_download() as download:
        menu.get_by_role("button", name="Save as HTML").click()
    download.value.save_as(folder / "scene.html")
    saved = visitor(folder.as_uri(), offline=True)
    saved.page.goto(f"{saved.url}/scene.html")
    expect(saved.player).to_have_attribute("aria-busy", "false")
    return saved


def test_share_pauses_a_playing_picture_and_gives_that_step(ui, visitor, tmp_path):
    ui.open("gradient_descent")
    for _ in range(3):
        ui.page.locator(".mlviz-speed").click()
    ui.button("Play").click()
    expect(ui.readout("step")).not_to_have_text("0")
    menu = ui.share()
    step = ui.number("step")
    assert 0 < step < 500 and ui.button("Play").is_visible()
    assert dict(parse_qsl(urlsplit(shared_link(menu)).query)) == {"step": as_text(step)}
    assert saved_file(ui, menu, visitor, tmp_path).number("step") == step == ui.number("step")


def test_share_never_shows_the_position_before(ui):
    ui.open("gradient_descent")
    menu = ui.page.get_by_test_id("stPopoverBody")
    for step in (37, 80):
        ui.page.evaluate(WATCH_LINKS)
        ui.scrubber("Step").evaluate(SEEK_AND_SHARE, step)
        expect(menu.locator("code")).to_be_visible()
        link = f"{ui.url}/gradient_descent?step={step}"
        assert shared_link(menu) == link
        ui.painted()
        assert ui.page.evaluate("[...linksSeen]") == [link]
        ui.page.keyboard.press("Escape")
        expect(menu).to_be_hidden()


def test_a_presenter_sees_the_whole_menu_and_shares_a_page_with_settings(ui):
    # Browsers offer navigator.clipboard on localhost, but not to a room over plain http.
    ui.page.add_init_script("delete Navigator.prototype.clipboard")
    menu = ui.open("thresholds?gap=2&present=1").share()
    link = shared_link(menu)
    assert link == f"{ui.url}/thresholds?gap=2"
    for part in (menu.get_by_alt_text("QR code"), menu.get_by_role("button", name="Save as HTML")):
        expect(part).to_be_in_viewport(ratio=1)
    assert menu.evaluate("menu => menu.scrollHeight <= menu.clientHeight")

    menu.get_by_role("button", name="Copy the link").click()
    ui.page.goto("about:blank")
    ui.page.set_content("<textarea></textarea>")
    ui.page.locator("textarea").press("ControlOrMeta+V")
    expect(ui.page.locator("textarea")).to_have_value(link)
