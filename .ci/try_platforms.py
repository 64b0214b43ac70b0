"""Checks that every pin has a wheel on each platform and Python that the README states.

It downloads a few gigabytes. Words narrow it: `make platforms ARGS="macOS 3.14"`.
"""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

from mlviz._python import NEWEST, OLDEST


def glibc(machine: str) -> list[str]:
    """pip takes a macOS tag to include the older ones, but not a Linux tag."""
    return [f"manylinux_2_{minor}_{machine}" for minor in range(28, 4, -1)] + [
        f"manylinux2014_{machine}"
    ]


# Each has its sys_platform, its platform_machine and its wheel tags.
PLATFORMS = {
    "Linux on x86-64": ("linux", "x86_64", glibc("x86_64")),
    "Linux on ARM": ("linux", "aarch64", glibc("aarch64")),
    "macOS on Apple silicon": ("darwin", "arm64", ["macosx_13_0_arm64"]),
    "macOS on Intel": ("darwin", "x86_64", ["macosx_13_0_x86_64"]),
    "Windows on x86-64": ("win32", "AMD64", ["win_amd64"]),
}
PYTHONS = [f"3.{minor}" for minor in range(OLDEST[1], NEWEST[1] + 1)]


def pins(system: str, machine: str, python: str) -> list[str]:
    """pip would judge the markers by this computer, whatever --platform says."""
    lines = (Path(__file__).parents[1] / "requirements.txt").read_text().splitlines()
    target = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    wanted = [Requirement(line) for line in lines if line[:1].isalnum()]
    return [f"{r.name}{r.specifier}" for r in wanted if not r.marker or r.marker.evaluate(target)]


def has_wheels(platform: str, python: str, folder: str) -> bool:
    system, machine, tags = PLATFORMS[platform]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--only-binary", ":all:", "--dest", folder, "--python-version", python]
    command += [f"--platform={tag}" for tag in tags]
    return subprocess.run([*command, *pins(system, machine, python)]).returncode == 0


def main(words: list[str]) -> bool:
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for platform, python in product(PLATFORMS, PYTHONS):
            name = f"{platform}, Python {python}"
            if all(word in name for word in words):
                results.append(has_wheels(platform, python, folder))
                print(f"{name}: {'ok' if results[-1] else 'a wheel is missing'}", flush=True)
    return bool(results) and all(results)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
