"""Opens a page with Streamlit's AppTest, which runs no JavaScript."""

from unittest.mock import patch

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from mlviz.course import links
from mlviz.course.catalogue import PAGES
from mlviz.data.assets import APP_ROOT
from tests.readouts import as_number


class AppVisit:
    """For tests of the Streamlit host. Every run asserts that the page raised no exception."""

    def __init__(self, slug, **query):
        self.app = AppTest.from_file(str(APP_ROOT / "app.py"), default_timeout=300)
        self.go(slug, **query)

    def go(self, slug, **query):
        self.app.switch_page(PAGES[slug].path)
        self.app.query_params.clear()
        self.app.query_params.update({key: links.as_text(value) for key, value in query.items()})
        return self.run()

    def run(self):
        # AppTest forgets st.navigation between runs, which would make each one a cold deep link.
        with patch.object(PagesManager, "is_pages_directory_enabled", False):
            self.app.run()
        assert not self.app.exception, [(e.message, e.stack_trace) for e in self.app.exception]
        return self

    @property
    def visitor(self):
        return self.app.session_state["mlviz_state"]

    @property
    def animation(self):
        return self.visitor.view and self.visitor.view.animation

    @property
    def link(self):
        return self.visitor.link()

    def readouts(self, **position):
        """Where the player stands, or with some axes elsewhere."""
        return self.visitor.view.readouts(**position)

    def number(self, name, **position):
        return as_number(self.readouts(**position)[name])

    @property
    def warnings(self):
        """The page's messages, without Markdown's escapes."""
        return " ".join(w.value for w in self.app.warning).replace("\\", "").replace("\u2060", "")

    def widget(self, key):
        """The widget of a query key."""
        scope = self.visitor.scope(key)
        return next(node for node in self.app._tree if getattr(node, "key", "") == f"{scope}:{key}")

    def set(self, **values):
        for key, value in values.items():
            self.widget(key).set_value(value)
        return self.run()

    def click(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    @property
    def experiments(self):
        keys = (button.key or "" for button in self.app.button)
        return [key.partition(":")[2] for key in keys if key.startswith("experiment:")]

    def experiment(self, title):
        """Starts an experiment, and gives the outcome that the page then states."""
        self.app.button(key=f"experiment:{title}").click()
        return self.run().app.get_by_key("mlviz_outcome").success[0].value

    def tab(self, name):
        self.app.session_state["mlviz_tab"] = name
        return self.run()
