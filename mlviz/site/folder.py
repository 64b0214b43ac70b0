"""Puts a finished site into its folder, and replaces only files that an earlier build wrote."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mlviz.errors import InputError

MANIFEST = ".mlviz-site"


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives a draft to write in, so that a build which fails leaves the folder as it was."""
    earlier = _earlier_files(folder)
    with TemporaryDirectory(prefix="mlviz-site-") as temporary:
        draft = Path(temporary)
        yield draft
        names = _files(draft)
        for name in sorted((_files(folder) - earlier) & names):
            raise InputError(f"{folder / name} is not from an earlier build. Move it away first.")
        folder.mkdir(parents=True, exist_ok=True)
        # Both lists at first, so that the next build can finish a move that was cut short.
        _write_manifest(folder, earlier | names)
        for name in earlier - names:
            (folder / name).unlink()
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(draft / name, folder / name)
        _write_manifest(folder, names)


def _earlier_files(folder: Path) -> set[str]:
    if (folder / MANIFEST).is_file():
        return _files(folder) & set((folder / MANIFEST).read_text(encoding="utf-8").splitlines())
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder} is already there, and mlviz did not make it. Name a new or empty folder."
        )
    return set()


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _write_manifest(folder: Path, names: set[str]) -> None:
    (folder / MANIFEST).write_text("\n".join(sorted(names)), encoding="utf-8", newline="\n")
