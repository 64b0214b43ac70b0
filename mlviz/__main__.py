"""The `mlviz` command. Any arguments but a subcommand's go to Streamlit, in this process.

Each function imports what it needs: on an unsupported Python an import would hide the complaint.
"""

import os
import signal
import sys

from mlviz import _python


def main() -> None:
    if complaint := _python.complaint():
        sys.exit(complaint)
    subcommands = {"lecture": _lecture, "site": _site}
    try:
        if sys.argv[1:] and sys.argv[1] in subcommands:
            subcommands[sys.argv[1]](*sys.argv[2:])
        else:
            _serve(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(*flags: str) -> None:
    from mlviz.ui.workers import stopping, umap_setup

    stopping.on_signals()

    from streamlit.web import bootstrap, cli

    from mlviz.data.assets import APP_ROOT

    def once_listening(server: object) -> None:
        if not umap_setup.why_off():
            umap_setup.compilation()

    # Streamlit calls this when it has its port and has read its secrets, and would replace our
    # signal handlers there. It has no public hook for either.
    bootstrap._set_up_signal_handler = once_listening
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    cli.main(["run", str(APP_ROOT / "app.py"), *flags], prog_name="mlviz")


def _lecture(*arguments: str) -> None:
    from argparse import ArgumentParser
    from pathlib import Path

    from mlviz import lessons
    from mlviz.course import lecture
    from mlviz.errors import InputError

    parser = ArgumentParser("mlviz lecture", description="Checks a lecture, and presents it.")
    parser.add_argument("file", type=Path, help="the lecture, in Markdown")
    parser.add_argument("flags", nargs="...", help="for Streamlit, such as --server.port 8600")
    given = parser.parse_args(arguments)
    print(f"Checking each step of {given.file}...", flush=True)
    try:
        lessons.lecture_in(given.file)
    except InputError as error:
        sys.exit(f"{given.file}: {error}")
    os.environ[lecture.FILE_VARIABLE] = str(given.file.resolve())
    _serve(*given.flags)


def _site(*arguments: str) -> None:
    from mlviz.site import command

    # As Ctrl-C does, so that the build ends its processes and removes its draft.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    command.run(arguments)


if __name__ == "__main__":
    main()
