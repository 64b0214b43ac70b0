"""Rebuilds assets. Each public module of this package is a builder with a `build(inputs)`."""

import argparse
import importlib
import pkgutil
from pathlib import Path

import mlviz.build
from mlviz.errors import InputError


def main() -> None:
    modules = pkgutil.iter_modules(mlviz.build.__path__)
    builders = [module.name for module in modules if not module.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m mlviz.build", description="Rebuild assets.")
    parser.add_argument("names", nargs="+", choices=builders, metavar="NAME", help="%(choices)s")
    parser.add_argument(
        "--inputs",
        type=Path,
        default=Path("inputs"),
        help="folder of raw data, laid out as docs/data.md says (default: %(default)s)",
    )
    arguments = parser.parse_args()
    for name in arguments.names:
        try:
            importlib.import_module(f"mlviz.build.{name}").build(arguments.inputs)
        except FileNotFoundError as error:
            parser.error(f"{error.filename} is missing. Name the raw data's folder with --inputs.")
        except ModuleNotFoundError as error:
            parser.error(f'{name} needs {error.name}. Run: pip install ".[dev,train]"')
        except InputError as error:
            parser.error(str(error))


if __name__ == "__main__":
    main()
