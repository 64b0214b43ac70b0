"""The command `mlviz site`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from mlviz import lessons
from mlviz.course import lecture
from mlviz.errors import AssetError, InputError
from mlviz.site import build


def run(arguments: Sequence[str]) -> None:
    parser = ArgumentParser("mlviz site", description="Writes the course as plain files.")
    parser.add_argument("folder", type=Path, help="a new folder, or one from an earlier build")
    parser.add_argument("--lecture", type=Path, metavar="FILE", help="write just this lecture")
    parser.add_argument(
        "--app", type=_address, default="", metavar="URL", help="where the app is hosted"
    )
    given = parser.parse_args(arguments)
    try:
        if given.lecture:
            handout = _lecture(given.lecture)
            build.handout(given.folder, handout, given.app, _report)
        else:
            build.course(given.folder, given.app, _report)
    except (InputError, AssetError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or given.folder} cannot be written ({error.strerror}).")
    except KeyboardInterrupt:
        sys.exit("The build was stopped.")
    _report(f"Open {given.folder / 'index.html'}, or copy the folder to any web host.")


def _lecture(file: Path) -> bytes:
    try:
        content = lecture.content_of(file)
        lessons.read_lecture(content)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    return content


def _address(text: str) -> str:
    parts = urlsplit(text)
    if text and (parts.scheme not in ("http", "https") or not parts.hostname):
        raise ArgumentTypeError("give the app's whole address, beginning with https://")
    return parts._replace(path=parts.path.rstrip("/"), query="", fragment="").geturl()


def _report(line: str) -> None:
    print(line, flush=True)
