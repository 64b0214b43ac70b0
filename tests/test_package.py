import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from streamlit.testing.v1 import AppTest

from mlviz import _python
from mlviz.__main__ import main
from mlviz.data.assets import APP_ROOT


def test_requirements_pin_every_dependency_of_pyproject():
    lines = (APP_ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line[:1].isalnum()]
    versions = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    project = tomllib.loads((APP_ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier
    assert "torch" not in versions


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, mlviz; print({'numpy', 'streamlit'} & set(sys.modules))"
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=APP_ROOT, capture_output=True, text=True
    )
    assert result.stdout.strip() == "set()"


def test_the_readme_and_pyproject_state_the_same_pythons():
    (_, oldest), (_, newest) = _python.OLDEST, _python.NEWEST
    project = tomllib.loads((APP_ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">=3.{oldest},<3.{newest + 1}"
    assert f"Python 3.{oldest} to 3.{newest}" in (APP_ROOT / "README.md").read_text("utf-8")


@pytest.mark.parametrize("minor", [10, 15])
def test_an_unsupported_python_gets_one_sentence(minor, monkeypatch):
    sentence = f"mlviz needs Python 3.11 to 3.14, and this is Python 3.{minor}."
    monkeypatch.setattr(_python, "sys", SimpleNamespace(version_info=(3, minor, 0)))
    with pytest.raises(SystemExit) as stopped:
        main()
    app = AppTest.from_file(str(APP_ROOT / "app.py"), default_timeout=300).run()
    assert [stopped.value.code] == [error.value for error in app.error] == [sentence]
