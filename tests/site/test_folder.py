"""A build replaces only what an earlier build wrote."""

import pytest

from mlviz.errors import InputError
from mlviz.site import command
from mlviz.site.folder import MANIFEST, replacing


def write(folder, *names):
    with replacing(folder) as draft:
        for name in names:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_text("built")


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_a_second_build_replaces_the_first_and_keeps_what_was_added(tmp_path):
    write(tmp_path, "index.html", "data/old.js")
    (tmp_path / "CNAME").write_text("mine")
    write(tmp_path, "index.html", "data/new.js")
    assert files(tmp_path) == {"index.html": "built", "data/new.js": "built", "CNAME": "mine"}


def test_a_folder_of_somebody_elses_is_refused_before_any_work(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(SystemExit, match="mlviz did not make it"):
        command.run([str(tmp_path)])
    with pytest.raises(SystemExit, match="mlviz did not make it"):
        command.run([str(tmp_path / "thesis.tex")])
    assert files(tmp_path) == {"thesis.tex": "mine"}


def test_a_file_that_was_added_is_not_overwritten(tmp_path):
    write(tmp_path, "index.html")
    (tmp_path / "extra.html").write_text("mine")
    with pytest.raises(InputError, match="not from an earlier build"):
        write(tmp_path, "index.html", "extra.html")
    assert files(tmp_path) == {"index.html": "built", "extra.html": "mine"}


def test_a_manifest_cannot_name_a_file_outside_its_folder(tmp_path):
    site = tmp_path / "site"
    write(site, "index.html")
    (tmp_path / "notes.txt").write_text("mine")
    (site / MANIFEST).write_text("index.html\n../notes.txt")
    write(site, "index.html")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_build_that_fails_leaves_the_site_as_it_was(tmp_path):
    write(tmp_path, "index.html")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path) as draft:
        (draft / "index.html").write_text("half")
        raise KeyboardInterrupt
    assert files(tmp_path) == {"index.html": "built"}


@pytest.mark.parametrize("address", ["javascript:alert(1)", "example.org", "https://"])
def test_the_apps_address_must_be_a_web_address(tmp_path, address, capsys):
    with pytest.raises(SystemExit):
        command.run([str(tmp_path), "--app", address])
    assert "beginning with https://" in capsys.readouterr().err


def test_a_faulty_lecture_gets_its_line_and_writes_nothing(tmp_path):
    (tmp_path / "talk.md").write_text("## One\nview: /treshold\n")
    with pytest.raises(SystemExit, match=r"talk\.md: Line 2.*thresholds"):
        command.run([str(tmp_path / "site"), "--lecture", str(tmp_path / "talk.md")])
    assert not (tmp_path / "site").exists()
