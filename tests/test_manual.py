import doctest
import re
import subprocess
import sys

import pytest

import farkle_pi as package
from tests.helpers import ROOT
from tools import tables

README = (ROOT / "README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"\$ \.venv/bin/farkle-pi (.*)\n((?:[^$`].*\n)+)", README)
)
def test_the_readmes_examples_print_what_it_shows(farkle_pi, monkeypatch, command, shown):
    monkeypatch.chdir(ROOT)
    assert doctest.OutputChecker().check_output(
        shown, farkle_pi(*command.split()).out, doctest.ELLIPSIS
    )


def test_the_library_page_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile("docs/library.md", module_relative=False)
    assert tried > 5
    assert not failed


def test_the_tables_of_keys_and_presets_are_those_of_the_code():
    for page, table in tables.by_page():
        assert table in (ROOT / "docs" / page).read_text("utf-8"), "run python -m tools"


def test_the_manual_names_every_export():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    assert all(f"`{name}" in page and getattr(package, name) for name in package.__all__)


def test_neither_the_library_nor_the_first_screen_loads_opencv():
    code = "import sys, farkle_pi.cli, farkle_pi.app; print('cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
