"""Reading a lecture: files as people save them, faults, limits, and what must stay text."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlviz import lessons
from mlviz.course import lecture, script
from mlviz.data.assets import APP_ROOT
from mlviz.errors import InputError

SAMPLE = (Path(__file__).parents[1] / "released" / "lecture.md").read_text("utf-8")
CANCER = "## A step\nview: /thresholds?source=cancer\n"


def read(text):
    return lecture.read(text if isinstance(text, bytes) else text.encode(), lessons.load)


def shown(text, step="1"):
    steps = script.script(lessons.read_lecture(text.encode()).view(step))["steps"]
    return steps[int(step) - 1]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(encoding, newline):
    text = SAMPLE.replace("healthy", "“healthy” café")
    saved = read(text.replace("\n", newline).encode(encoding))
    assert (saved.title, saved.steps) == (read(text).title, read(text).steps)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", "Что такое хороший тест?"),
        ("cp1255", "מהי בדיקה טובה?"),
        ("cp932", "良い検査とは"),
    ],
)
def test_a_lecture_in_another_language_of_windows_keeps_its_letters(encoding, words):
    saved = read(f"## {words}\nview: /thresholds\n{words}\n\n".encode(encoding) * 5)
    assert saved.steps["5"].title == words


def test_spaces_that_were_copied_from_a_web_page_are_spaces():
    copied = read(SAMPLE.replace(" ", "\xa0"))
    assert (copied.title, copied.steps) == (read(SAMPLE).title, read(SAMPLE).steps)


@pytest.mark.parametrize("words", ["η", "naïve", "5 × 3", "שלום", "学习", "🙂"])
def test_one_rare_letter_in_a_long_file_stays_what_it_is(words):
    assert read(f"{SAMPLE}{'More words. ' * 9000}{words}").steps["5"].words.endswith(words)


@pytest.mark.parametrize(
    "link",
    [
        "thresholds?source=cancer&threshold=0.4",
        "http://localhost:8501/thresholds?source=cancer&threshold=0.4",
        "https://example.org/course/thresholds/index.html?source=cancer&threshold=0.4#top",
        "<https://example.org/~/+/thresholds?present=1&source=cancer&threshold=0.4&utm_source=a>",
        "[a link](http://example.org/thresholds/?source=cancer&amp;threshold=0.4)",
        "https://example.org/thresholds?source=cancer&threshold=0.4&frame=1&embed=true",
    ],
)
def test_a_pasted_link_gives_its_lesson_and_its_settings(link):
    step = read(f"## A step\nview: {link}").steps["1"]
    assert (step.slug, step.query) == ("thresholds", {"source": "cancer", "threshold": "0.4"})


def test_a_link_to_a_tours_step_shows_what_that_step_shows():
    original = lessons.load("thresholds").steps["2"]
    step = read("## A step\nview: http://localhost:8501/thresholds?tour=2\nMy words.").steps["1"]
    assert (step.query, step.show, step.words) == (original.query, original.show, "My words.")


def test_the_examples_in_the_manual_and_on_the_page_have_no_fault():
    manual = (APP_ROOT / "docs/teaching.md").read_text("utf-8")
    for example in [re.findall(r"```markdown\n(.*?)```", manual, re.S)[0], lecture.EXAMPLE]:
        assert lessons.read_lecture(example.encode()).view("2").readouts()["fn"] == "8"


FAULTS = [
    ("Only words.", 1, "## A heading"),
    ("# Title\nview: /thresholds\n## A step", 2, "above it"),
    ("## A step\n\n# Another title", 3, "Begin a step with ##"),
    ("##A step", 1, "a space"),
    ("## A step\nveiw: /thresholds", 2, "Write view"),
    ("## A step\nview: /treshold", 2, "Did you mean “thresholds”"),
    ("## A step\nview: http://localhost:8501/", 2, "names no lesson"),
    ("## A step\nview: /thresholds?tour=99", 2, "Choose from 1, 2"),
    ("## A step\nview: /thresholds?cancer", 2, "name=value"),
    ("## A step\nshow: scores", 2, "needs a picture"),
    ("## A step\n\nIt misses {fn}.", 3, "Give the step a view"),
    ("## A step\n\n$\\frac{a}$", 3, "\\frac{a}{b}"),
    ("## A step\n\n$\\alpah$", 3, "spelling"),
    ("## A step\nOne.\n\nTwo $x^2 and more.", 4, "no partner"),
    ("## A step\n```\ncode", 2, "Close it"),
    ("## A step\nWhich?\n- [ ] This\n- [ ] That", 3, "- [x]"),
    (f"{CANCER}view: /learning", 3, "on line 2"),
    (f"{CANCER}goal: recall is high", 3, "recall >= 98%"),
    (f"{CANCER}at: threshold=high", 3, "Give a number"),
    # These need the picture.
    ("## A step\nview: /thresholds?sorce=cancer", 2, "Did you mean “source”"),
    ("## A step\nview: /thresholds?source=cats", 2, "Its values are"),
    ("## A step\nview: /thresholds?threshold=7", 2, "from 0 to 1"),
    ("## A step\nview: /your_data?table=own-1", 2, "of your own"),
    (f"{CANCER}show: scorez", 3, "Did you mean “scores”"),
    (f"{CANCER}hide: unicorn", 3, "Choose from"),
    (f"{CANCER}controls: sourse", 3, "Did you mean “source”"),
    (f"{CANCER}play: step", 3, "Choose from threshold"),
    (f"{CANCER}goal: recal >= 98%", 3, "Did you mean “recall”"),
    (f"{CANCER}## The next\nat: threshold=2", 4, "from 0 to 1"),
    (f"{CANCER}Words.\n\nIt misses {{fnn}}.", 5, "Did you mean “fn”"),
    (f"{CANCER}Words.\nnotes: Say\n  that it misses {{fnn}}.", 5, "Did you mean “fn”"),
    (f"{CANCER}It misses {{fn", 3, "Write {fn}"),
    (f"{CANCER}{{settings.__class__}}", 3, "Choose from"),
]


@pytest.mark.parametrize(("text", "line", "remedy"), FAULTS)
def test_a_fault_gets_its_line_and_its_remedy(text, line, remedy):
    with pytest.raises(InputError, match=rf"^Line {line}: .*{re.escape(remedy)}"):
        lessons.read_lecture(text.replace("\n", "\r\n").encode("utf-8-sig"))


@pytest.mark.parametrize(
    "content", [b"%PDF-1.7", b"PK\x03\x04", b"{\\rtf1", b"\x89PNG\r\n\x1a\n\0"]
)
def test_another_kind_of_file_is_told_how_to_be_saved(content):
    with pytest.raises(InputError, match="plain text"):
        read(content)


def test_the_limits_are_met_before_any_lesson_is_loaded():
    step = "## A step\nview: /thresholds?tour=1\n"
    full = f"## A step\n{'word ' * 2**18}".encode()[: 2**20]
    assert len(read(step * 300).steps) == 300 and len(read(full).steps) == 1
    with pytest.raises(InputError, match=r"^Line 601: .*300 steps"):
        lecture.read((step * 301).encode(), load=None)
    with pytest.raises(InputError, match="1 MB"):
        lecture.read(full + b" ", load=None)


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.text += data


ACTIVE = {"a", "img", "script", "iframe", "style", "link", "svg", "href", "src", "onerror", "b"}


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("<script>document.title = 1</script>", "<script>document.title = 1</script>"),
        ("<img src=x onerror=f()> <b>bold</b>", "<img src=x onerror=f()> <b>bold</b>"),
        ("<iframe src='https://example.org'></iframe>", "<iframe src='https://example.org'>"),
        ("![a cat](https://example.org/cat.png)", "![a cat](…)"),
        ("[a page](https://example.org)", "a page"),
        ("<https://example.org>", "<https://example.org>"),
        ("$\\href{https://example.org}{x}$", "\\href{https://example.org}{x}"),
        ("$\\style{background:url(https://example.org)}{x}$", "\\style"),
        ("$\\text{<img src=x onerror=f()>}$", "<img"),
        ("$\\text{&lt;b&gt;}$", "<b>"),
        ("```html\n  <script>f()</script>\n  ```", "<script>f()</script>"),
    ],
)
def test_html_and_addresses_stay_text_in_every_part_of_a_step(words, text):
    step = shown(f"## A step\n{words}\n\nnotes:\n  {words}")
    parts = [step["words"], step["notes"]]
    if "\n" not in words:
        step = shown(f"## A step\nWhich?\n- [x] {words}\n  {words}\n\n> {words}")
        parts += [step["outcome"], step["answers"][0]["text"], step["answers"][0]["reason"]]
    for part in map(Tags, parts):
        assert not part.names & ACTIVE and text in part.text


PIECES = [
    *SAMPLE.splitlines(keepends=True),
    *["\n", "## ", "$", "$$", "{", "}", "\\", "`", "```\n", "> ", "<b>", "[", "](", ")", "|", "&"],
    *["view: ", "at: ", "goal: ", "notes: ", "?", "=", "^", "_", "\\now{fn}", "{fn at ", "\ue000"],
]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_gives_inert_steps_or_a_message_with_a_line(pieces):
    try:
        steps = read("## A step\n" + "".join(pieces)).steps.values()
    except InputError as error:
        assert re.match(r"Line \d+: ", str(error))
        return
    for template in (each for step in steps for each in step.templates.values()):
        assert not Tags(template.fill(lambda _: 1)).names & ACTIVE
