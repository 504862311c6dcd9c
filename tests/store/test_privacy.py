import os
import shutil

import pytest

from farkle_pi.store.backups import back_up
from farkle_pi.store.folders import writing
from farkle_pi.store.settings_recovery import open_settings
from tests.helpers import ROOT
from tests.store.test_backups import start

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")


def mode(path):
    return path.stat().st_mode & 0o7777


@pytest.fixture
def umask():
    usual = os.umask(0o022)
    yield os.umask
    os.umask(usual)


@pytest.mark.parametrize(("mask", "wanted"), [(0, 0o660), (0o007, 0o660), (0o022, 0o640)])
def test_a_new_file_is_closed_to_others_from_its_first_byte(tmp_path, umask, mask, wanted):
    umask(mask)
    path = tmp_path / "fixes/fix.jpg"
    with writing(path) as draft:
        assert mode(draft) == wanted
    assert (mode(path), mode(path.parent) & 0o007) == (wanted, 0)


@pytest.mark.parametrize(("before", "after"), [(0o600, 0o600), (0o664, 0o660), (0o444, 0o440)])
def test_a_replaced_file_keeps_what_its_owner_chose_for_the_group(tmp_path, umask, before, after):
    path = tmp_path / "settings.toml"
    path.touch()
    path.chmod(before)
    with writing(path) as draft:
        draft.write_text("hints = true")
    assert mode(path) == after


def test_a_start_closes_what_a_release_left_open_and_the_group_keeps_its_access(data_dir, umask):
    shutil.copytree(ROOT / "fixtures/formats/fdade77/data", data_dir)
    for name in ("phones.json", "mine.txt"):
        (data_dir / name).touch()
    for path in data_dir.rglob("*"):
        path.chmod(0o2775 if path.is_dir() else 0o664)
    start(data_dir)
    open_settings(data_dir)
    back_up(data_dir)
    for pattern in ("settings*", "phones*", "game*", "fixes/*", "recordings/*", "backups/*"):
        assert {mode(path) for path in data_dir.glob(pattern)} == {0o660}, pattern
    assert (mode(data_dir / "fixes"), mode(data_dir / "mine.txt")) == (0o2770, 0o664)
