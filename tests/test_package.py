import subprocess
import sys
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from mlviz.data._assets import APP_ROOT


def test_requirements_pin_every_dependency_of_pyproject():
    lines = (APP_ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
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
