import doctest
import re
import shutil
import subprocess
import sys

import pytest

import farkle_pi as package
from farkle_pi.support.faults import FaultCode
from tests.helpers import ROOT
from tools import tables

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *(p for part in ("docs", "hardware", "models") for p in sorted(ROOT.glob(f"{part}/*.md"))),
]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"\$ \.venv/bin/farkle-pi (.*)\n((?:[^$`].*\n)+)", MANUAL)
)
def test_the_examples_print_what_the_manual_shows(farkle_pi, monkeypatch, command, shown):
    monkeypatch.chdir(ROOT)
    assert doctest.OutputChecker().check_output(
        shown, farkle_pi(*command.split()).out, doctest.ELLIPSIS
    )


def test_the_example_script_and_rules_file_work(farkle_pi, tmp_path, pictures):
    shutil.copy(pictures / "01.jpg", tmp_path)
    for kind in ("script", "toml"):
        (tmp_path / f"example.{kind}").write_text(
            re.search(f"```{kind}\n(.*?)```", MANUAL, re.S)[1]
        )
    assert farkle_pi("replay", tmp_path / "example.script").status == 0
    assert package.Rules.load(tmp_path / "example.toml").target == 5000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles
            ], link


def test_the_library_page_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile("docs/library.md", module_relative=False)
    assert tried > 5
    assert not failed


def test_the_tables_of_keys_and_presets_are_those_of_the_code():
    for page, table in tables.by_page():
        assert table in (ROOT / "docs" / page).read_text("utf-8"), "run python -m tools"


def test_every_fault_code_has_a_meaning_and_a_remedy():
    page = (ROOT / "docs/faults.md").read_text("utf-8")
    explained = re.findall(r"^\| `([A-Z ]+)` \|[ \d]+\| [^|]+ \| [^|]+ \|$", page, re.M)
    assert sorted(explained) == sorted(FaultCode)


def test_the_manual_names_every_export():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    assert all(f"`{name}" in page and getattr(package, name) for name in package.__all__)


def test_neither_the_library_nor_the_first_screen_loads_what_is_slow():
    code = "import sys, farkle_pi.cli, farkle_pi.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded & {"typer", "cv2", "numpy", "starlette"} == {"typer"}
