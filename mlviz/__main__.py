"""The `mlviz` command: runs the app in this process, and passes Streamlit's flags through."""

import os
import sys

from mlviz import _python


def main() -> None:
    if complaint := _python.complaint():
        sys.exit(complaint)
    # On an unsupported Python these imports may fail, and would hide the complaint.
    from streamlit.web import cli

    from mlviz.data.assets import APP_ROOT

    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    cli.main(["run", str(APP_ROOT / "app.py"), *sys.argv[1:]], prog_name="mlviz")


if __name__ == "__main__":
    main()
