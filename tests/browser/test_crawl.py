"""Every scene, experiment and tab reads well, fits the screen, moves, and is accessible."""

import pytest

from mlviz.data.assets import APP_ROOT
from mlviz.lessons import has_tour
from tests.browser.crawler import AXE, Crawler
from tests.browser.driver import Driver

# The released addresses, written out so that the crawl knows the app only as a visitor does.
LESSONS = (
    *("learning", "point_clouds", "gradient_descent", "thresholds", "mnist_umap", "convnet"),
    *("least_squares", "optimizers", "softmax", "titanic"),
    *("generalization", "classifiers", "clustering", "neural_network", "your_data"),
    *("wavelets", "smoothness", "segmentation", "attention"),
    *("language", "diffusion"),
)
# One theme for each device, so that axe sees every scene in both.
DEVICES = {
    "laptop": {"viewport": {"width": 1366, "height": 768}, "color_scheme": "dark"},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
ALWAYS = {("learning", "laptop"), ("thresholds", "phone")}
VISITS = [
    pytest.param(slug, device, marks=[] if (slug, device) in ALWAYS else pytest.mark.slow)
    for slug in LESSONS
    for device in DEVICES
]


@pytest.fixture(scope="module")
def devices(browser):
    """The lessons share a browser profile for each device, so Streamlit's code is fetched once."""
    # With reduced motion an experiment waits to be played, so each run sees the same frames.
    profiles = {
        name: browser.new_context(reduced_motion="reduce", **options)
        for name, options in DEVICES.items()
    }
    yield profiles
    for profile in profiles.values():
        profile.close()


@pytest.fixture
def crawler(devices, server, device):
    with devices[device].new_page() as page:
        yield Crawler(Driver(page, server.url), device, must_fit=device == "laptop")


def fail_on(faults):
    if faults:
        pytest.fail("\n".join(f"{view}: {fault}" for fault, view in faults.items()), pytrace=False)


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run npm ci")
@pytest.mark.parametrize(("slug", "device"), VISITS)
def test_nothing_in_a_lesson_is_wrong(crawler, slug):
    fail_on(crawler.crawl(slug))


@pytest.mark.slow
@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("slug", [slug for slug in LESSONS if has_tour(slug)])
def test_nothing_in_a_tour_is_wrong(crawler, slug):
    fail_on(crawler.take_tour(slug))


@pytest.mark.parametrize("device", DEVICES)
def test_home_reads_well_and_offers_the_lessons_that_are_crawled(crawler):
    fail_on(crawler.read(""))
    links = crawler.page.get_by_test_id("stMain").get_by_test_id("stPageLink-NavLink")
    offered = links.evaluate_all("links => links.map((link) => link.pathname.slice(1))")
    assert sorted(offered) == sorted([*LESSONS, *["lecture"] * 3])


@pytest.mark.slow
@pytest.mark.parametrize("device", DEVICES)
def test_the_glossary_reads_well(crawler):
    fail_on(crawler.read("glossary"))


@pytest.mark.slow
@pytest.mark.parametrize("device", DEVICES)
def test_a_collected_lecture_reads_well(crawler):
    stored = (APP_ROOT / "tests/released/draft.json").read_text(encoding="utf-8")
    crawler.page.add_init_script(f"localStorage['mlviz-lecture-1'] = {stored!r}")
    fail_on(crawler.read("lecture"))
    assert crawler.page.get_by_label("Heading", exact=True).count() == 2
